import { useMemo } from 'preact/hooks';
import { isYou } from '../../../shared/client/narration';
import { PASS } from '../../../shared/games/gomoku/board';
import { type GomokuState, gomoku, mayPass, openingUnderWay } from '../../../shared/games/gomoku/gomoku';
import { branchFor } from '../../../shared/games/gomoku/opening/machine';
import { keepOf, parseMove, pointsIn } from '../../../shared/games/gomoku/opening/steps';
import type { GomokuSettings } from '../../../shared/games/gomoku/settings';
import { threateningStones } from '../../../shared/games/gomoku/threats';
import type { Seat } from '../../../shared/games/seat';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { locale, say, t } from '../../base/language';
import { Button, toast } from '../../ui';
import type { GameScreens, PlayProps } from '../screens';
import { HintCard, useHint, useMoveEffects } from '../table';
import { Board, PlaceButton, useAim } from './Board';
import { useDebrief } from './debrief';
import { ClockOptions, Options } from './Options';
import { OpeningPrompt, openingScene, useOfferDraft } from './opening';
import { Rules } from './Rules';
import { moveName, pointsOf, sceneOf } from './scene';
import { lossScene } from './turning-point';

function chooserName(table: TableView, seat: Seat): string {
  if (MODE_RULES[table.header.mode].oneScreen) return t(`Player ${seat + 1}`, `玩家 ${seat + 1} `);
  const { name } = table.header.players[seat];
  return isYou(table, seat) ? t('You', '你') : t(name, `${name} `);
}

/** Describes the last step if the board does not show what it was: a pass, a choice of colour or of an offer. */
function lastStepWords(table: TableView, state: GomokuState): string | null {
  const step = table.steps.at(-1);
  if (!step || table.over) return null;
  const move = parseMove(step.text);
  const side = say(gomoku.sides[gomoku.sideOf(state, step.seat)]);
  if (step.text === PASS)
    return t(`${side} passed. Another pass now draws the game.`, `${side}停一手，再停一手即和棋。`);
  const who = chooserName(table, step.seat);
  const next = state.stage === 'play' ? t(' White moves next.', '接下来轮到白方。') : '';
  if (move.kind === 'swap') return t(`${who} took ${side}.`, `${who}选了${side}。`) + next;
  if (move.kind !== 'keep') return null;
  const point = move.point.toUpperCase();
  return t(`${who} kept ${point} as Black’s fifth move.`, `${who}选留了 ${point} 作为黑方第五手。`) + next;
}

function Play(props: PlayProps<GomokuState>) {
  const { table, state, lookingBack, mayMove, pending, move, layout } = props;
  const { position } = state;
  const { moves, toMove } = position;
  const turn = `${table.id} ${table.revision}`;
  const opening = openingUnderWay(state);
  const isLive = !table.over && !lookingBack;
  const draft = useOfferDraft(state, turn);
  const marked = isLive ? (draft?.points ?? []) : [];
  const undoes = lookingBack ? 0 : (table.offer?.undoes ?? 0);
  const hint = useHint(lookingBack);
  const { first, players } = table.header;
  const settings = table.header.settings as GomokuSettings;
  const [turningPoint, debrief] = useDebrief(props, settings);
  const blamed = turningPoint?.ply === moves.length ? turningPoint : null;
  const marksThreats = settings.handicap?.marks && table.seat === first && !table.over;
  const scene = useMemo(() => {
    if (blamed) return lossScene(blamed, position);
    const sent = pending && !lookingBack ? parseMove(pending) : null;
    const placed = pointsOf(position, sent && 'point' in sent ? [sent.point] : []);
    return {
      ...sceneOf(position, lookingBack),
      ...(opening && openingScene(opening, position, marked)),
      ...(!isLive && { zone: undefined }),
      ringed: pointsOf(position, moves.slice(moves.length - undoes)),
      threats: marksThreats ? threateningStones(position, 'white') : [],
      ghosts: placed.map((point) => ({ point, color: toMove, opacity: 0.85 })),
      hints: pointsOf(position, pointsIn(parseMove(hint))),
    };
  }, [state, marked.join(), pending, lookingBack, isLive, undoes, hint, marksThreats, blamed, locale()]);
  const { rule } = settings;
  const played = settings.from ? 'free' : settings.opening;
  const rules = useMemo(() => <Rules rule={rule} opening={played} />, [rule, played, locale()]);

  const last = table.steps.at(-1);
  const stepWords = lookingBack ? null : lastStepWords(table, state);
  const mover = gomoku.sides[toMove === 'black' ? 'white' : 'black'];
  const lastWords = last && moveName(last.text);
  const placedStone = last && last.text === moves.at(-1);
  useMoveEffects(table, 'stone', stepWords ?? (placedStone ? `${say(mover)} ${lastWords}` : (lastWords ?? '')));

  const keeps = state.stage === 'keep';
  const mayPlace = mayMove && (!opening || keeps || branchFor(opening, 'stone') !== null);
  const mayMark = mayMove && draft !== null;
  // Marking an offer needs no aiming, because a second touch removes the mark.
  const aim = useAim(mayPlace, turn);

  function onPick(point: string): void {
    const text = keeps ? keepOf(point) : point;
    const tried = gomoku.apply(state, { seat: table.seat ?? 0, text });
    if (tried.ok) move(text);
    else toast(tried.problem);
  }

  return layout({
    aspectRatio: 1,
    board: (
      <Board
        scene={scene}
        colorToPlay={mayPlace || mayMark ? toMove : null}
        onlyOffers={keeps}
        aim={aim}
        onPick={draft?.toggle ?? onPick}
      />
    ),
    // The Place button is left out when the opening's next step is not a stone, to make room for that step's buttons.
    confirm: (mayPlace || !mayMove) && <PlaceButton board={position} aim={aim} keeps={keeps} onPick={onPick} />,
    panel: (
      <>
        {opening && isLive && table.turn !== null && (
          <OpeningPrompt
            key={turn}
            opening={opening}
            position={position}
            waitsFor={table.turn === table.seat ? null : players[table.turn].name}
            lastStep={stepWords}
            draft={draft}
            move={mayMove ? move : null}
          />
        )}
        {stepWords && !opening && <p class="card prompt">{stepWords}</p>}
        {hint && <HintCard move={moveName(hint)} />}
      </>
    ),
    debrief,
    tabs: [{ id: 'rules', label: t('Rules', '规则'), content: rules }],
    actions: position.rule === 'renju' && (
      <Button label={t('Pass', '停一手')} disabled={!mayMove || !mayPass(state)} onClick={() => move(PASS)} />
    ),
  });
}

export const gomokuScreens: GameScreens<GomokuSettings, GomokuState> = {
  Options,
  ClockOptions,
  Play,
  moveName,
  isStudied: true,
};
