import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { t } from '../base/language';
import { Button, keepCurrentInSight, useChange, useMedia, useShape } from '../ui';

export interface BoardFit {
  /** The board's width over its height. */
  aspectRatio: number;
  /** The board can take any shape that is no wider than that, and so fills the room that there is. */
  fills?: boolean;
}

/** Focuses the board at first and whenever `key` changes, so that keys work at once, unless the player is typing. */
export function useBoardFocus(key: unknown): void {
  useEffect(() => {
    if (!document.activeElement?.matches('input[type=text]'))
      document.querySelector<HTMLElement>('.board-frame [tabindex="0"]')?.focus();
  }, [key]);
}

interface BoardLayoutProps extends BoardFit {
  board: ComponentChildren;
  /** A game in play, and not a replay. */
  live?: boolean;
  /** Nothing more is played on the board, so on a short screen it gives way to the result. */
  isOver?: boolean;
  /** The panel scrolls back to its top card whenever this changes. */
  scrollResetKey?: string;
  /** Outlines the board, to show that it is the player's turn. */
  highlighted?: boolean;
  /** The cards of the far and the near player. */
  players?: ComponentChildren[];
  children: ComponentChildren;
}

/**
 * The board as large as the window allows, and a column beside or below it. Upright, the far player is above the
 * board, and the near one too if the screen is short.
 */
export function BoardLayout(props: BoardLayoutProps) {
  const { board, aspectRatio, fills, live, isOver, scrollResetKey, highlighted, players = [], children } = props;
  const panel = useRef<HTMLDivElement>(null);
  useChange(scrollResetKey, () => panel.current?.scrollTo(0, 0));
  const shape = useShape();
  const isShort = useMedia('not all and (max-aspect-ratio: 1/2)');
  const uprightAbove = isShort ? 2 : 1;
  const above = shape === 'upright' ? uprightAbove : 0;
  const look = shape === 'wide' ? '' : `handheld ${shape}`;
  useLayoutEffect(() => {
    if (shape !== 'sideways') return;
    document.body.classList.add('has-sideways');
    return () => document.body.classList.remove('has-sideways');
  }, [shape]);
  return (
    <main
      class={`board-layout ${look} ${live ? 'live' : ''} ${isOver ? 'over' : ''} ${fills ? 'fills' : ''}`}
      style={{ '--aspect-ratio': String(aspectRatio) }}
    >
      {above > 0 && players.length > 0 && <div class="above-board">{players.slice(0, above)}</div>}
      <div class={`board-frame ${highlighted ? 'highlighted' : ''}`}>{board}</div>
      <div ref={panel} class="side-panel stack">
        {players.slice(above)}
        {children}
      </div>
    </main>
  );
}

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

/** Consecutive moves, numbered from `start`. It is rendered again only if they, or which of them is shown, change. */
function MoveBlock({ moves, marks, start, shown, onShow }: MoveListProps & { start: number }) {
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
    if (list.current) keepCurrentInSight(list.current);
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

export const Stepper = ({ ply, plies, onPly }: { ply: number; plies: number; onPly(ply: number): void }) => (
  <div class="stepper row tight">
    <Button look="small" longLabel={t('Previous move', '上一手')} onClick={() => onPly(Math.max(0, ply - 1))}>
      ‹
    </Button>
    <input
      type="range"
      aria-label={t('Move', '手数')}
      min={0}
      max={plies}
      value={ply}
      onInput={({ currentTarget }) => onPly(currentTarget.valueAsNumber)}
    />
    <Button look="small" longLabel={t('Next move', '下一手')} onClick={() => onPly(Math.min(plies, ply + 1))}>
      ›
    </Button>
    <output class="note">
      {ply} / {plies}
    </output>
  </div>
);
