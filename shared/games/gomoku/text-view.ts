import { type Text, text } from '../../base/text';
import type { StagePrompt, TextView } from '../game';
import { parsePoint } from './board';
import type { GomokuState, Stage } from './gomoku';

const MARKS = ['·', 'X', 'O'];

const MOVE = /^([a-z]\d+|pass|color \w+)$/;

const SWAP2_PROMPTS: Partial<Record<Stage, Text>> = {
  three: text(
    'Swap2: place three stones (black, white, black). The other player then picks a colour.',
    'Swap2：请摆三颗棋子（黑、白、黑），然后由对方选色。',
  ),
  choose: text(
    'Swap2: type color black or color white, or place a white and a black stone to hand the choice back.',
    'Swap2：输入 color black 或 color white 选色，或再摆一白一黑，交给对方选。',
  ),
  add: text('Swap2: now place the black stone.', 'Swap2：请再摆一颗黑子。'),
  settle: text('Swap2: type color black or color white.', 'Swap2：输入 color black 或 color white 选色。'),
};

function prompt({ stage }: GomokuState): StagePrompt | null {
  const instruction = SWAP2_PROMPTS[stage];
  if (!instruction) return null;
  return { instruction, waiting: (name) => text(`Swap2: waiting for ${name}.`, `Swap2：等待 ${name}。`) };
}

function parseMove(line: string): string | null {
  const move = line.replace(/^colour/, 'color').replace(/ (?=\d)/g, '');
  return MOVE.test(move) ? move : null;
}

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
  parseMove,
  prompt,
  help: text(
    'h8: a stone (X is Black, O is White) · pass (Renju) · color black|white (Swap2)',
    'h8：落子（X 为黑，O 为白）· pass：停一手（连珠）· color black|white：选色（Swap2）',
  ),
};
