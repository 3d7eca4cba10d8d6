import { useState } from 'preact/hooks';
import { COLORS } from '../../../shared/games/gomoku/board';
import type { OpeningState } from '../../../shared/games/gomoku/opening/machine';
import { choiceOf, countOf, offerOf } from '../../../shared/games/gomoku/opening/steps';
import { OPENING_WORDS, requestWords, waitingWords } from '../../../shared/games/gomoku/opening/words';
import type { Position } from '../../../shared/games/gomoku/position';
import { openingOf } from '../../../shared/games/gomoku/tree/opening-names';
import { say, t } from '../../base/language';
import { Button } from '../../ui/controls';
import type { OfferDraft } from './offer-draft';
import { moveName } from './scene';

const USUAL_COUNT = 2;

type Send = (text: string) => void;

function CountButtons({ most, move }: { most: number; move: Send }) {
  const [count, setCount] = useState(USUAL_COUNT);
  return (
    <div class="actions">
      <Button look="step" label={t('Fewer', '减少')} disabled={count === 1} onClick={() => setCount(count - 1)}>
        −
      </Button>
      <Button look="primary" onClick={() => move(countOf(count))}>
        {moveName(countOf(count))}
      </Button>
      <Button look="step" label={t('More', '增加')} disabled={count === most} onClick={() => setCount(count + 1)}>
        +
      </Button>
    </div>
  );
}

function OfferButtons({ draft: { points, count, clear }, move }: { draft: OfferDraft; move: Send }) {
  const isFull = points.length === count;
  return (
    <div class="actions">
      <Button look="step" disabled={points.length === 0} onClick={clear}>
        {t('Unmark', '重选')}
      </Button>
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
  move: Send | null;
}

function Answers({ opening, draft, move }: Pick<OpeningPromptProps, 'opening' | 'draft'> & { move: Send }) {
  const [step] = opening.steps;
  if (step.kind === 'count') return <CountButtons most={step.most} move={move} />;
  if (draft && (step.kind === 'offer' || draft.points.length > 0)) return <OfferButtons draft={draft} move={move} />;
  if (step.kind !== 'swap') return null;
  return (
    <div class="actions">
      {COLORS.map((color) => (
        <Button key={color} look="primary" onClick={() => move(choiceOf(color))}>
          {moveName(choiceOf(color))}
        </Button>
      ))}
    </div>
  );
}

/** Says what the opening asks for now, and takes the answers that are not points. */
export function OpeningPrompt({ opening, position, waitsFor, lastStep, draft, move }: OpeningPromptProps) {
  const words = waitsFor === null ? requestWords(opening, position) : waitingWords(opening, position, waitsFor);
  const howToOffer = draft && waitsFor === null ? t('Mark them on the board.', '请在棋盘上标出。') : null;
  const pattern = position.rule === 'renju' ? openingOf(position) : null;
  return (
    <section class={`card prompt opening-prompt ${waitsFor === null ? 'attention' : ''}`} aria-live="polite">
      <h2>
        {say(OPENING_WORDS[opening.name].value)}
        {pattern && <span class="note">{` · ${say(pattern.name)}`}</span>}
      </h2>
      <p class="note">{[lastStep, say(words), howToOffer].filter(Boolean).join(t(' ', ''))}</p>
      {move && <Answers opening={opening} draft={draft} move={move} />}
    </section>
  );
}
