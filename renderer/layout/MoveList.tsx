import { useEffect, useMemo, useRef } from 'preact/hooks';
import { t } from '../base/language';

/** A multiple of every number of columns that the list can have (1 to 4), so that blocks join without gaps. */
const BLOCK_SIZE = 24;

/** A symbol beside a move, and what it means. */
export interface MoveMark {
  symbol: string;
  meaning: string;
  tone?: 'won' | 'lost';
}

interface MoveListProps {
  moves: string[];
  /** For each move, in a game that marks some. */
  marks?: (MoveMark | null)[];
  /** The number of the move on show, from 1; 0 is the starting position. */
  shown: number;
  onShow(count: number): void;
}

interface MoveBlockProps extends MoveListProps {
  /** The number of the block's first move. */
  start: number;
}

/** Consecutive moves. A block is rendered again only if its own moves, or which of them is shown, change. */
function MoveBlock({ moves, marks, start, shown, onShow }: MoveBlockProps) {
  const latestOnShow = useRef(onShow);
  latestOnShow.current = onShow;
  const numbers = moves.map((_move, index) => start + index);
  const current = numbers.indexOf(shown);
  const tabStop = numbers.indexOf(Math.max(1, shown));
  return useMemo(
    () => (
      <ol start={start}>
        {numbers.map((number, index) => (
          <li key={number}>
            <button
              type="button"
              class={marks?.[index]?.tone}
              title={marks?.[index]?.meaning}
              data-mark={marks?.[index]?.symbol}
              aria-current={index === current}
              tabIndex={index === tabStop ? 0 : -1}
              onClick={() => latestOnShow.current(number)}
            >
              <span>{number}</span>
              {moves[index]}
            </button>
          </li>
        ))}
      </ol>
    ),
    [moves.join('\n'), marks?.map((mark) => mark?.meaning).join('\n'), current, tabStop],
  );
}

/** The list is split into blocks, so that a new move renders and lays out one block however long the game is. */
export function MoveList({ moves, marks, shown, onShow }: MoveListProps) {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [shown]);
  if (moves.length === 0) return <p class="empty note">{t('No moves yet.', '还没有着法。')}</p>;
  const offsets = Array.from({ length: Math.ceil(moves.length / BLOCK_SIZE) }, (_, block) => block * BLOCK_SIZE);
  return (
    <div ref={list} class={`moves scroll ${marks ? 'marked' : ''}`}>
      {offsets.map((offset) => (
        <MoveBlock
          key={offset}
          moves={moves.slice(offset, offset + BLOCK_SIZE)}
          marks={marks?.slice(offset, offset + BLOCK_SIZE)}
          start={offset + 1}
          shown={shown}
          onShow={onShow}
        />
      ))}
    </div>
  );
}
