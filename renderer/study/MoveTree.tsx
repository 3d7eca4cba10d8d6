import { useLayoutEffect } from 'preact/hooks';
import type { MoveItem, MoveRow } from '../../shared/games/gomoku/tree/rows';
import { t } from '../base/language';
import { moveName } from '../games/gomoku/scene';
import { useSize } from '../ui/size';
import { QUALITY_SIGNS } from './words';

/** Deeper variations are indented no further. */
const MAX_INDENT = 5;

interface MoveTreeProps {
  rows: MoveRow[];
  root: number;
  shown: number;
  onShow(node: number): void;
}

function nameOf({ node, number, move }: MoveItem, root: number): string {
  if (move !== null) return `${number} ${moveName(move)}`;
  return node === root ? t('Start', '开局') : t('Position', '局面');
}

/** Scrolls the list alone. Scrolling the panel too would move the control that has just resized the list. */
function keepShownInSight(list: HTMLElement): void {
  const move = list.querySelector<HTMLElement>('[aria-current=true]');
  if (!move) return;
  const least = move.offsetTop + move.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(move.offsetTop, Math.max(least, list.scrollTop));
}

/** The moves in rows, with each variation indented under the move that it replaces. */
export function MoveTree({ rows, root, shown, onShow }: MoveTreeProps) {
  const [list, { width, height }] = useSize<HTMLDivElement>();
  useLayoutEffect(
    () => list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }),
    [shown],
  );
  useLayoutEffect(() => {
    if (list.current) keepShownInSight(list.current);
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
      {item.unlisted > 0 && <sup title={t('Other moves in its place', '此处的其他着法')}>+{item.unlisted}</sup>}
    </button>
  );
  const isEmpty = rows.length === 1 && rows[0].moves.length === 1;
  return (
    <div ref={list} class="move-tree scroll">
      {rows.map(({ depth, moves, comment, cut }) => (
        <div
          key={moves[0].node}
          class={`move-row ${depth > 0 ? 'variation' : 'main-line'}`}
          style={{ '--indent': String(Math.min(depth, MAX_INDENT)) }}
        >
          {moves.map(button)}
          {cut && <span>…</span>}
          {comment && <p>{comment}</p>}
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
