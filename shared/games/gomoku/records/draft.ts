import { type Failure, refuse } from '../../../base/result';
import { clip, plain, type Text, text } from '../../../base/text';
import {
  type Board,
  type Color,
  colorAt,
  EMPTY,
  MAX_SIZE,
  MIN_SIZE,
  makePoint,
  otherColor,
  PASS,
  type Point,
  parsePoint,
  type Rule,
  STONE,
  USUAL_SIZE,
  winningRow,
} from '../board';
import { foulAt } from '../renju';
import { MAX_MOVES } from '../tree/limits';
import type { GameRecord } from './record';
import { quote } from './wording';

const NAME_CHARACTERS = 100;

/**
 * A game being read. It checks only that points are on the board and empty: real files hold early passes, fouls and
 * filler stones.
 */
export interface RecordDraft extends GameRecord, Board {}

export function checkSize(width: number, height: number): Failure | null {
  if (width === height && width >= MIN_SIZE && width <= MAX_SIZE) return null;
  return refuse(
    'board-size',
    `The board is ${width}×${height}; Wuzi has square boards from ${MIN_SIZE} to ${MAX_SIZE}.`,
    `棋盘为 ${width}×${height}，五子只支持 ${MIN_SIZE} 至 ${MAX_SIZE} 路的正方形棋盘。`,
  );
}

export const startDraft = (size: number): RecordDraft => ({
  size,
  cells: new Uint8Array(size * size),
  rule: 'freestyle',
  setup: { black: [], white: [] },
  first: 'black',
  moves: [],
  players: { black: '', white: '' },
  winner: null,
  date: null,
  notes: [],
});

export const toMove = ({ first, moves }: RecordDraft): Color => (moves.length % 2 === 0 ? first : otherColor(first));

export function addNote({ notes }: RecordDraft, note: Text): void {
  if (!notes.some(({ en }) => en === note.en)) notes.push(note);
}

export function setRule(draft: RecordDraft, rule: Rule): void {
  if (rule !== 'renju' || draft.size === USUAL_SIZE) draft.rule = rule;
  else
    addNote(draft, text('Renju needs 15×15, so this is read as freestyle.', '连珠须用 15×15 棋盘，故按无禁手读取。'));
}

export const nameFrom = (written: string): string =>
  clip(plain(written.trim().slice(0, 2 * NAME_CHARACTERS)), NAME_CHARACTERS).trim();

/** `point` is null when what was `written` lies off the board. */
export function addMove(draft: RecordDraft, point: Point | typeof PASS | null, written: string): Failure | null {
  const { size, cells, moves } = draft;
  const number = moves.length + 1;
  if (number > MAX_MOVES) {
    return refuse('too-long', `A game may have ${MAX_MOVES} moves at most.`, `一局最多 ${MAX_MOVES} 手。`);
  }
  if (point === null) {
    return refuse(
      'off-board',
      `Move ${number}, ${quote(written)}, is not a point of the ${size}×${size} board.`,
      `第 ${number} 手${quote(written)}不是 ${size}×${size} 棋盘上的点。`,
    );
  }
  const move = point === PASS ? PASS : makePoint(size, point);
  if (point !== PASS) {
    if (cells[point] !== EMPTY) {
      return refuse(
        'occupied',
        `Move ${number} is on ${move}, which is taken.`,
        `第 ${number} 手的 ${move} 已有棋子。`,
      );
    }
    cells[point] = STONE[toMove(draft)];
  }
  moves.push(move);
  return null;
}

/** Five in a row overrules the result that a file states. A result that depends on the rule is used only if none is stated. */
function winnerOf(draft: RecordDraft): GameRecord['winner'] {
  const { size, rule, moves, cells, winner } = draft;
  const last = parsePoint(size, moves.at(-1) ?? PASS);
  const color = last === null ? null : colorAt(draft, last);
  if (last === null || color === null) return winner;
  if (winningRow(draft, 'standard', last, color)) return color;
  if (winner) return winner;
  if (winningRow(draft, rule, last, color)) return color;
  if (rule === 'renju' && color === 'black' && foulAt(draft, last)) return 'white';
  return cells.includes(EMPTY) ? null : 'draw';
}

export function finish(draft: RecordDraft): GameRecord {
  const winner = winnerOf(draft);
  if (draft.winner && draft.winner !== winner) {
    addNote(
      draft,
      text('The stated result contradicts the board, which was followed.', '所记结果与盘面不符，以盘面为准。'),
    );
  }
  const { cells: _, ...record } = draft;
  return { ...record, winner };
}
