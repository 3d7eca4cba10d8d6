import type { Shown } from '../../shared/protocol/show';
import { answeredWords, CountBars, positionWords, ShownBoard } from '../games/gomoku/shown';

/** A comment that is longer than this is set smaller, as nobody scrolls a projector. */
const LONG_COMMENT = 240;

export function Lesson({ shown: { frame, question } }: { shown: Shown }) {
  const { line, comment } = frame;
  return (
    <main class="projector lesson">
      <div class="lesson-board">
        <ShownBoard frame={frame} counts={question?.counts} />
      </div>
      <section class="stack">
        <h1>{question?.text || positionWords(line)}</h1>
        {question && <p class={`answered ${question.counts ? '' : 'open'}`}>{answeredWords(question)}</p>}
        {question?.counts && <CountBars counts={question.counts} />}
        {!question && <p class={`shown-comment ${comment.length > LONG_COMMENT ? 'long' : ''}`}>{comment}</p>}
      </section>
    </main>
  );
}
