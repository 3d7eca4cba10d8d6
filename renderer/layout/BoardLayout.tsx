import './layout.css';
import type { ComponentChildren } from 'preact';

interface BoardLayoutProps {
  board: ComponentChildren;
  /** The board's width over its height. */
  aspectRatio: number;
  /** A game in play, and not a replay. */
  live?: boolean;
  /** Outlines the board, to show that it is the player's turn. */
  highlighted?: boolean;
  children: ComponentChildren;
}

/** The board as large as the window allows, and a column beside it. */
export const BoardLayout = ({ board, aspectRatio, live, highlighted, children }: BoardLayoutProps) => (
  <main class={`board-layout ${live ? 'live' : ''}`}>
    <div class={`board-frame ${highlighted ? 'highlighted' : ''}`} style={{ '--aspect-ratio': String(aspectRatio) }}>
      {board}
    </div>
    <div class="side-panel">{children}</div>
  </main>
);
