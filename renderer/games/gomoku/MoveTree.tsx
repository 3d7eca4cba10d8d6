import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Quality } from '../../../shared/games/gomoku/tree/details';
import type { MoveItem, MoveRow } from '../../../shared/games/gomoku/tree/rows';
import { t } from '../../base/language';
import { keepCurrentInSight, useSize } from '../../ui';
import { moveName } from './scene';

/** Deeper variations are indented no further. */
const MAX_INDENT = 5;

export const QUALITY_SIGNS: Record<Quality, string> = {
  good: '!',
  interesting: '!?',
  doubtful: '?!',
  mistake: '?',
  blunder: '??',
};

interface MoveTreeProps {
  rows: MoveRow[];
  root: number;
  shown: number;
  /** What to write after the move of a node. */
  remarkOn?(node: number): ComponentChildren;
  onShow(node: number): void;
}

function nameOf({ node, number, move }: MoveItem, root: number): string {
  if (move !== null) return `${number} ${moveName(move)}`;
  return node === root ? t('Start', '开局') : t('Position', '局面');
}

/** The moves in rows, with each variation indented under the move that it replaces. */
export function MoveTree({ rows, root, shown, remarkOn, onShow }: MoveTreeProps) {
  const [list, { width, height }] = useSize<HTMLDivElement>();
  useLayoutEffect(
    () => list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }),
    [shown],
  );
  useLayoutEffect(() => {
    if (list.current) keepCurrentInSight(list.current);
  }, [width, height]);
  const button = (item: MoveItem) => (
    <button
      key={item.node}
      type="button"
      data-move={item.move}
      aria-current={item.node === shown}
      tabIndex={item.node === shown ? 0 : -1}
      onClick={() => onShow(item.node)}
    >
      {nameOf(item, root)}
      {item.quality && <b class={item.quality}> {QUALITY_SIGNS[item.quality]}</b>}
      {remarkOn?.(item.node)}
      {item.unlisted > 0 && <sup title={t('Other moves in its place', '此处的其他着法')}>+{item.unlisted}</sup>}
    </button>
  );
  const isEmpty = rows.length === 1 && rows[0].moves.length === 1;
  return (
    <div ref={list} class="move-tree scroll">
      {rows.map(({ depth, moves, comment, cut }) => (
        <div
          key={moves[0].node}
          class={`move-row ${depth > 0 ? 'variation note' : 'main-line'}`}
          style={{ '--indent': String(Math.min(depth, MAX_INDENT)) }}
        >
          {moves.map(button)}
          {cut && <span>…</span>}
          {comment && <p class="note">{comment}</p>}
        </div>
      ))}
      {isEmpty && (
        <p class="empty note">
          {t(
            'Play on the board, or drop or paste a record. Every move that you try is kept.',
            '在棋盘上落子，或拖入、粘贴棋谱。试下的每一手都会保留。',
          )}
        </p>
      )}
    </div>
  );
}
