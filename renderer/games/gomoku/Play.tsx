import { useMemo } from 'preact/hooks';
import { isYou } from '../../../shared/client/narration';
import { COLORS, PASS, parsePoint } from '../../../shared/games/gomoku/board';
import {
  choiceOf,
  type GomokuState,
  gomoku,
  mayChoose,
  mayPass,
  type Stage,
} from '../../../shared/games/gomoku/gomoku';
import { threateningStones } from '../../../shared/games/gomoku/threats';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { say, t } from '../../base/language';
import { Button } from '../../ui/controls';
import { toast } from '../../ui/Toasts';
import { useMoveEffects } from '../effects';
import type { PlayProps } from '../screens';
import { PlaceButton, useAim } from './aim';
import { Board } from './Board';
import { moveName, pointsOf, sceneOf } from './scene';

function swap2Words(stage: Stage, mine: boolean, stones: number): string {
  if (stage === 'three') {
    return mine
      ? t(
          `Place two black stones and a white one (${stones} of 3 placed). Keep it even: your opponent then picks a colour.`,
          `请摆两黑一白共三子（已摆 ${stones} 子）。局面要均衡：随后由对方选择颜色。`,
        )
      : t('The opener is placing two black stones and a white one.', '开局方正在摆两黑一白共三子。');
  }
  if (!mine) return t('The colours are being chosen.', '正在选择颜色。');
  if (stage === 'add')
    return t('Now add a black stone. Your opponent then picks a colour.', '再摆一颗黑子，随后由对方选择颜色。');
  return stage === 'choose'
    ? t(
        'Pick a colour; White moves next. Or add a white and a black stone on the board, and hand the choice back.',
        '请选择颜色，接下来轮到白方。也可以在棋盘上再摆一白一黑，把选择权交还对方。',
      )
    : t('Two stones were added. Pick your colour; White moves next.', '对方加摆了两子。请选择颜色，接下来轮到白方。');
}

function Swap2Prompt({ state, mayMove, move }: Pick<PlayProps<GomokuState>, 'state' | 'mayMove' | 'move'>) {
  return (
    <section class={`card prompt ${mayMove ? 'attention' : ''}`} aria-live="polite">
      <h2>{t('Swap2 opening', 'Swap2 开局')}</h2>
      <p class="note">{swap2Words(state.stage, mayMove, state.position.moves.length)}</p>
      {mayMove && mayChoose(state) && (
        <div class="buttons">
          {COLORS.map((color) => (
            <Button key={color} look="primary" onClick={() => move(choiceOf(color))}>
              {moveName(choiceOf(color))}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}

/** Describes the last step if it was a pass or a choice of colour, neither of which shows on the board. */
function stonelessStepWords(table: TableView, state: GomokuState): string | null {
  const step = table.steps.at(-1);
  const chosen = COLORS.find((color) => choiceOf(color) === step?.text);
  const placesNoStone = chosen !== undefined || step?.text === PASS;
  if (!step || table.over || !placesNoStone) return null;
  const side = say(gomoku.sides[gomoku.sideOf(state, step.seat)]);
  if (!chosen) return t(`${side} passed. Another pass now draws the game.`, `${side}停一手，再停一手即和棋。`);
  if (MODE_RULES[table.header.mode].oneScreen)
    return t(`The chooser took ${side}. White moves next.`, `已选择${side}，接下来轮到白方。`);
  const { name } = table.header.players[step.seat];
  const who = isYou(table, step.seat) ? t('You', '你') : t(name, `${name} `);
  return t(`${who} took ${side}. White moves next.`, `${who}选了${side}，轮到白方。`);
}

export function Play({ session, table, state, lookingBack, mayMove, pending, move, layout }: PlayProps<GomokuState>) {
  const { position } = state;
  const { size, moves, toMove } = position;
  const undoes = lookingBack ? 0 : (table.offer?.undoes ?? 0);
  const hint = lookingBack ? null : parsePoint(size, session.hint ?? '');
  const { settings, first } = table.header;
  const marksThreats = 'handicap' in settings && settings.handicap?.marks && table.seat === first && !table.over;
  const scene = useMemo(() => {
    const ghosts = pointsOf(position, pending && !lookingBack ? [pending] : []).map((point) => ({
      point,
      color: toMove,
      opacity: 0.85,
    }));
    return {
      ...sceneOf(position, lookingBack),
      ringed: pointsOf(position, moves.slice(moves.length - undoes)),
      threats: marksThreats ? threateningStones(position, 'white') : [],
      ghosts,
      hint,
    };
  }, [position, pending, lookingBack, undoes, hint, marksThreats]);

  const last = moves.at(-1);
  const mover = gomoku.sides[toMove === 'black' ? 'white' : 'black'];
  const stepWords = lookingBack ? null : stonelessStepWords(table, state);
  useMoveEffects(table, 'stone', stepWords ?? (last ? `${say(mover)} ${moveName(last)}` : ''));

  const mayPlace = mayMove && state.stage !== 'settle';
  const aim = useAim(mayPlace, `${table.id} ${table.steps.length}`);

  function onPick(point: string): void {
    const tried = gomoku.apply(state, { seat: table.seat ?? 0, text: point });
    if (tried.ok) move(point);
    else toast(tried.problem);
  }

  return layout({
    aspectRatio: 1,
    board: <Board scene={scene} colorToPlay={mayPlace ? toMove : null} aim={aim} onPick={onPick} />,
    confirm: <PlaceButton board={position} aim={aim} onPick={onPick} />,
    panel: (
      <>
        {state.stage !== 'play' && !table.over && !lookingBack && (
          <Swap2Prompt state={state} mayMove={mayMove} move={move} />
        )}
        {stepWords && <p class="card prompt">{stepWords}</p>}
        {session.hint && session.hint !== 'thinking' && (
          <p class="card prompt attention" role="status">
            {t('Hint: ', '提示：') + moveName(session.hint)}
          </p>
        )}
      </>
    ),
    actions: position.rule === 'renju' && (
      <Button disabled={!mayMove || !mayPass(state)} onClick={() => move(PASS)}>
        {t('Pass', '停一手')}
      </Button>
    ),
  });
}
