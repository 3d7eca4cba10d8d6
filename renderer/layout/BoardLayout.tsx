import './layout.css';
import type { ComponentChildren } from 'preact';

interface Props {
  board: ComponentChildren;
  /** The board's width over its height. */
  aspect: number;
  /** A game in play, and not a replay. */
  live?: boolean;
  /** Lights the board's edge. */
  lit?: boolean;
  children: ComponentChildren;
}

/** The board as large as the window allows, and a column beside it. */
export const Stage = ({ board, aspect, live, lit, children }: Props) => (
  <main class={`stage ${live ? 'live' : ''}`}>
    <div class={`stage-board ${lit ? 'lit' : ''}`} style={{ '--aspect': String(aspect) }}>
      {board}
    </div>
    <div class="stage-side">{children}</div>
  </main>
);
