import { useMemo } from 'preact/hooks';
import { PASS } from '../../../shared/games/gomoku/board';
import { type GomokuState, gomoku, mayPass, openingUnderWay } from '../../../shared/games/gomoku/gomoku';
import { branchFor } from '../../../shared/games/gomoku/opening/machine';
import { keepOf, parseMove, pointsIn } from '../../../shared/games/gomoku/opening/steps';
import { threateningStones } from '../../../shared/games/gomoku/threats';
import { say, t } from '../../base/language';
import { Button } from '../../ui/controls';
import { toast } from '../../ui/Toasts';
import { useMoveEffects } from '../effects';
import type { PlayProps } from '../screens';
import { PlaceButton, useAim } from './aim';
import { Board } from './Board';
import { OpeningPrompt } from './OpeningPrompt';
import { useOfferDraft } from './offer-draft';
import { openingScene } from './opening-scene';
import { moveName, pointsOf, sceneOf } from './scene';
import { lastStepWords } from './step-words';

export function Play({ session, table, state, lookingBack, mayMove, pending, move, layout }: PlayProps<GomokuState>) {
  const { position } = state;
  const { moves, toMove } = position;
  const turn = `${table.id} ${table.revision}`;
  const opening = openingUnderWay(state);
  const isLive = !table.over && !lookingBack;
  const draft = useOfferDraft(state, turn);
  const marked = isLive ? (draft?.points ?? []) : [];
  const undoes = lookingBack ? 0 : (table.offer?.undoes ?? 0);
  const hint = lookingBack ? null : session.hint;
  const { settings, first, players } = table.header;
  const marksThreats = 'handicap' in settings && settings.handicap?.marks && table.seat === first && !table.over;
  const scene = useMemo(() => {
    const sent = pending && !lookingBack ? parseMove(pending) : null;
    const placed = pointsOf(position, sent && 'point' in sent ? [sent.point] : []);
    return {
      ...sceneOf(position, lookingBack),
      ...(opening && openingScene(opening, position, marked)),
      ...(!isLive && { zone: undefined }),
      ringed: pointsOf(position, moves.slice(moves.length - undoes)),
      threats: marksThreats ? threateningStones(position, 'white') : [],
      ghosts: placed.map((point) => ({ point, color: toMove, opacity: 0.85 })),
      hints: pointsOf(position, pointsIn(parseMove(hint ?? ''))),
    };
  }, [state, marked.join(), pending, lookingBack, isLive, undoes, hint, marksThreats]);

  const last = table.steps.at(-1);
  const stepWords = lookingBack ? null : lastStepWords(table, state);
  const mover = gomoku.sides[toMove === 'black' ? 'white' : 'black'];
  const lastWords = last && moveName(last.text);
  const placedStone = last && last.text === moves.at(-1);
  useMoveEffects(table, 'stone', stepWords ?? (placedStone ? `${say(mover)} ${lastWords}` : (lastWords ?? '')));

  const keeps = state.stage === 'keep';
  const mayPlace = mayMove && (!opening || keeps || branchFor(opening, 'stone') !== null);
  const mayMark = mayMove && draft !== null;
  // A mark is taken away by another touch, and so needs no aiming.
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
    // While an opening asks for something else, its buttons need the room.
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
