import { text } from '../../base/text';
import type { TextView } from '../game';
import { parsePoint } from './board';
import type { GomokuState } from './gomoku';

const MARKS = ['·', 'X', 'O'];

function draw({ position: { size, cells, moves } }: GomokuState): string[] {
  const last = parsePoint(size, moves.at(-1) ?? '');
  const indices = Array.from({ length: size }, (_, index) => index);
  const cell = (point: number): string => (point === last ? `(${MARKS[cells[point]]})` : ` ${MARKS[cells[point]]} `);
  return [
    ...indices.map((y) => `${String(size - y).padStart(2)} ${indices.map((x) => cell(y * size + x)).join('')}`),
    `   ${indices.map((x) => ` ${String.fromCharCode(97 + x)} `).join('')}`,
  ];
}

export const gomokuTextView: TextView<GomokuState> = {
  sketch: ({ position }) => position.cells.join(''),
  draw,
  facts: ({ stage }) => ({ stage }),
  typed: (line) => line,
  help: text(
    'h8: a stone (X is Black, O is White) · pass (Renju) · color black|white (Swap2)',
    'h8：落子（X 为黑，O 为白）· pass：停一手（连珠）· color black|white：选色（Swap2）',
  ),
};
