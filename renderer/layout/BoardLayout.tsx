import './layout.css';
import './handheld.css';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useMedia } from '../ui/media';
import { useShape } from './shape';

interface BoardLayoutProps {
  board: ComponentChildren;
  /** The board's width over its height. */
  aspectRatio: number;
  /** A game in play, and not a replay. */
  live?: boolean;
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
export function BoardLayout({ board, aspectRatio, live, highlighted, players = [], children }: BoardLayoutProps) {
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
    <main class={`board-layout ${look} ${live ? 'live' : ''}`} style={{ '--aspect-ratio': String(aspectRatio) }}>
      {above > 0 && players.length > 0 && <div class="above-board">{players.slice(0, above)}</div>}
      <div class={`board-frame ${highlighted ? 'highlighted' : ''}`}>{board}</div>
      <div class="side-panel">
        {players.slice(above)}
        {children}
      </div>
    </main>
  );
}
