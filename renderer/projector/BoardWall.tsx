import { useState } from 'preact/hooks';
import { LiveBoard } from '../hall/LiveBoard';
import type { ShownBoard } from '../hall/shown-board';
import { useEscape } from '../ui/escape';
import { useSize } from '../ui/size';
import { fitBoards } from './fit';

/** Every board, as large as they can all be. A click shows one alone, and another click or Escape all again. */
export function BoardWall({ boards }: { boards: ShownBoard[] }) {
  const [wall, area] = useSize<HTMLDivElement>();
  const [chosen, choose] = useState<number | null>(null);
  const enlarged = boards.find(({ number }) => number === chosen);
  const shown = enlarged ? [enlarged] : boards;
  const { columns, rows, beside, side } = fitBoards(shown.length, area);
  useEscape(Boolean(enlarged), () => choose(null));
  // A board that has gone must not come back enlarged.
  if (chosen !== null && !enlarged) choose(null);
  return (
    <div
      ref={wall}
      class={`wall ${beside ? 'beside' : 'stacked'}`}
      style={{ '--columns': String(columns), '--rows': String(rows), '--side': `${side}px` }}
    >
      {shown.map((board) => (
        <button
          key={board.number}
          type="button"
          class="card"
          title={board.title}
          aria-pressed={board === enlarged}
          onClick={() => choose(enlarged ? null : board.number)}
        >
          <LiveBoard board={board}>
            <span class="board-number">{beside ? board.title : board.number}</span>
          </LiveBoard>
        </button>
      ))}
    </div>
  );
}
