import { useEffect, useRef } from 'preact/hooks';
import { t } from '../base/language';

export function MoveList({ moves, shown, onShow }: { moves: string[]; shown: number; onShow(count: number): void }) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [shown]);
  if (moves.length === 0) return <p class="empty note">{t('No moves yet.', '还没有着法。')}</p>;
  return (
    <ol ref={list} class="moves scroll">
      {moves.map((move, index) => (
        <li key={index}>
          <button
            type="button"
            aria-current={index + 1 === shown}
            tabIndex={index + 1 === Math.max(1, shown) ? 0 : -1}
            onClick={() => onShow(index + 1)}
          >
            <span>{index + 1}</span>
            {move}
          </button>
        </li>
      ))}
    </ol>
  );
}
