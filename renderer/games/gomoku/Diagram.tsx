import { listed } from '../../../shared/games/gomoku/board';
import type { Zone } from '../../../shared/games/gomoku/opening/steps';
import { emptyLine, positionOf } from '../../../shared/games/gomoku/position';
import { type Pen, useCanvas } from '../../ui/canvas';
import { withCallouts } from './callouts';
import { paint } from './paint';
import { pointsOf } from './scene';

/** A small picture of a rule. Points are written with spaces between them. */
export interface DiagramPlan {
  /** 5 if it is left out. */
  size?: number;
  black?: string;
  white?: string;
  /** Stones that are numbered in this order. */
  order?: string;
  /** The two ends of a winning row. */
  row?: string;
  rings?: string;
  crosses?: string;
  zone?: Zone;
}

export const DIAGRAMS = {
  five: { black: 'a1 b2 c3 d4 e5', white: 'b3 c4 d3 c2', row: 'a1 e5' },
  four: { size: 6, black: 'a4 c5 d3 e5', white: 'b4 c4 d4 e4', rings: 'f4' },
  three: { black: 'c4 b2 d2', white: 'b3 c3 d3', rings: 'a3 e3' },
  fork: { black: 'b2 c2 d3 d4', white: 'b4 c3', rings: 'd2' },
  fours: { size: 6, black: 'a2 b2 c2 d2 d3 d4 d5', white: 'e2 d6 b4', order: 'd2 e2 d5 d6' },
  swap2: { black: 'c3 d2', white: 'b4', order: 'c3 b4 d2' },
  six: { size: 6, black: 'a4 b4 c4 d4 e4 f4', white: 'c5 d3 e5' },
  overline: { size: 6, black: 'a4 b4 c4 e4 f4', crosses: 'd4' },
  twoThrees: { black: 'b2 c2 d3 d4', crosses: 'd2' },
  twoFours: { black: 'a2 b2 c2 d3 d4 d5', crosses: 'd2' },
} satisfies Record<string, DiagramPlan>;

export function Diagram({ size = 5, black, white, order, row, rings, crosses, zone }: DiagramPlan) {
  function paintDiagram(pen: Pen, side: number): void {
    const board = positionOf({
      ...emptyLine(size, 'freestyle'),
      setup: { black: listed(black), white: listed(white) },
    });
    const at = (names?: string) => pointsOf(board, listed(names));
    const numbers = order ? new Map(at(order).map((point, index) => [point, index + 1])) : undefined;
    const scene = { board, numbers, zone, five: row ? at(row) : null, forbidden: at(crosses), miniature: true };
    paint(pen, side, withCallouts(scene, { answers: at(rings) }));
  }
  return <canvas ref={useCanvas(paintDiagram, [size, black, white, row])} class="miniature" />;
}
