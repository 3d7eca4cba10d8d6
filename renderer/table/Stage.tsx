import './table.css';
import type { ComponentChildren } from 'preact';

interface Props {
  board: ComponentChildren;
  /** The board's width over its height. */
  aspect: number;
  /** Lights the board's edge. */
  lit?: boolean;
  children: ComponentChildren;
}

/** The board as large as the window allows, and a column beside it. */
export const Stage = ({ board, aspect, lit, children }: Props) => (
  <main class="stage">
    <div class={`stage-board ${lit ? 'lit' : ''}`} style={{ '--aspect': String(aspect) }}>
      {board}
    </div>
    <div class="stage-side">{children}</div>
  </main>
);
