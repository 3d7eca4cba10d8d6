import { useState } from 'preact/hooks';
import { text } from '../../../shared/base';
import { COLORS } from '../../../shared/games/gomoku/board';
import { type GomokuState, openingUnderWay } from '../../../shared/games/gomoku/gomoku';
import type { OpeningState } from '../../../shared/games/gomoku/opening/machine';
import { branchFor, offerProblem, shapeAfter, zoneOf } from '../../../shared/games/gomoku/opening/machine';
import { choiceOf, countOf, offerOf } from '../../../shared/games/gomoku/opening/steps';
import { OPENING_WORDS, requestWords, waitingWords } from '../../../shared/games/gomoku/opening/words';
import { legalPoints, type Position } from '../../../shared/games/gomoku/position';
import { openingOf } from '../../../shared/games/gomoku/tree/opening-names';
import { say, sentences, t } from '../../base/language';
import { Button, toast } from '../../ui';
import type { GomokuScene } from './paint';
import { moveName, pointsOf } from './scene';

/** The fifth moves that the player has marked, and not yet offered. */
interface OfferDraft {
  points: string[];
  /** How many must be offered. */
  count: number;
  toggle(point: string): void;
  clear(): void;
}

const ALL_MARKED = text(
  'All the offers are marked. Pick one of them again to take it away.',
  '打点已满。再点一次某个打点可将它取消。',
);

/** null unless fifth moves may be offered in this state. The marks belong to one `turn`. */
export function useOfferDraft(state: GomokuState, turn: string): OfferDraft | null {
  const [marked, setMarked] = useState({ turn, points: [] as string[] });
  const opening = openingUnderWay(state);
  const count = opening && branchFor(opening, 'offer')?.count;
  if (!count) return null;
  const points = marked.turn === turn ? marked.points : [];
  const set = (next: string[]): void => setMarked({ turn, points: next });
  function toggle(point: string): void {
    const reason = points.length === count ? ALL_MARKED : offerProblem(state.position, points, point);
    if (points.includes(point)) set(points.filter((other) => other !== point));
    else if (reason) toast(reason);
    else set([...points, point]);
  }
  return { points, count, toggle, clear: () => set([]) };
}

/** The points that are symmetric to a marked one, and so may not be offered with it. */
function symmetricPoints(position: Position, marked: string[]): string[] {
  const shapes = new Set(marked.map((move) => shapeAfter(position, move)));
  return legalPoints(position).filter((move) => !marked.includes(move) && shapes.has(shapeAfter(position, move)));
}

/** What an opening adds to the board. `marked` are the fifth moves that the player is about to offer. */
export function openingScene(opening: OpeningState, position: Position, marked: string[]): Partial<GomokuScene> {
  if (marked.length === 0) return { zone: zoneOf(opening), offers: pointsOf(position, opening.offers) };
  return { offers: pointsOf(position, marked), forbidden: pointsOf(position, symmetricPoints(position, marked)) };
}

const USUAL_COUNT = 2;

type SendMove = (text: string) => void;

function CountButtons({ most, move }: { most: number; move: SendMove }) {
  const [count, setCount] = useState(USUAL_COUNT);
  return (
    <div class="actions">
      <Button look="step" longLabel={t('Fewer', '减少')} disabled={count === 1} onClick={() => setCount(count - 1)}>
        −
      </Button>
      <Button look="primary" label={moveName(countOf(count))} onClick={() => move(countOf(count))} />
      <Button look="step" longLabel={t('More', '增加')} disabled={count === most} onClick={() => setCount(count + 1)}>
        +
      </Button>
    </div>
  );
}

function OfferButtons({ draft: { points, count, clear }, move }: { draft: OfferDraft; move: SendMove }) {
  const isFull = points.length === count;
  return (
    <div class="actions">
      <Button look="step" label={t('Unmark', '重选')} disabled={points.length === 0} onClick={clear} />
      <Button look="primary" disabled={!isFull} onClick={() => move(offerOf(points))}>
        {isFull
          ? t(count === 1 ? 'Offer it' : `Offer these ${count}`, '确认打点')
          : t(`${points.length} of ${count} marked`, `已标 ${points.length} / ${count}`)}
      </Button>
    </div>
  );
}

interface OpeningPromptProps {
  opening: OpeningState;
  position: Position;
  /** The name of the player who is awaited, unless that is the one at this screen. */
  waitsFor: string | null;
  /** What was just done, if the board does not show it. */
  lastStep: string | null;
  draft: OfferDraft | null;
  /** null while no move can be sent. */
  move: SendMove | null;
}

function Answers({ opening, draft, move }: Pick<OpeningPromptProps, 'opening' | 'draft'> & { move: SendMove }) {
  const [step] = opening.steps;
  if (step.kind === 'count') return <CountButtons most={step.most} move={move} />;
  if (draft && (step.kind === 'offer' || draft.points.length > 0)) return <OfferButtons draft={draft} move={move} />;
  if (step.kind !== 'swap') return null;
  return (
    <div class="actions">
      {COLORS.map((color) => (
        <Button key={color} look="primary" label={moveName(choiceOf(color))} onClick={() => move(choiceOf(color))} />
      ))}
    </div>
  );
}

/** Says what the opening's next step is, with buttons for the steps that are not a click on the board. */
export function OpeningPrompt({ opening, position, waitsFor, lastStep, draft, move }: OpeningPromptProps) {
  const words = waitsFor === null ? requestWords(opening, position) : waitingWords(opening, position, waitsFor);
  const howToOffer = draft && waitsFor === null ? t('Mark them on the board.', '请在棋盘上标出。') : null;
  const pattern = position.rule === 'renju' ? openingOf(position) : null;
  return (
    <section class={`card prompt opening-prompt ${waitsFor === null ? 'attention' : ''}`} aria-live="polite">
      <h2>
        {say(OPENING_WORDS[opening.name].value)}
        {pattern && <span class="note regular">{` · ${say(pattern.name)}`}</span>}
      </h2>
      <p class="note">{sentences(lastStep, say(words), howToOffer)}</p>
      {move && <Answers opening={opening} draft={draft} move={move} />}
    </section>
  );
}
