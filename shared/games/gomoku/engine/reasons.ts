import { type Text, text } from '../../../base/text';
import { otherColor, parsePoint } from '../board';
import { gomoku } from '../gomoku';
import { type Position, place } from '../position';
import type { Assessment } from './assessment';
import { endsInFoul } from './finished';
import { type Cell, cellOf } from './grid';
import { candidates } from './moves';
import { Pattern } from './patterns';
import { SearchBoard } from './search-board';
import { patternsOf, Threat } from './shapes';

/** Threats that a beginner can be shown on the board. */
const THREAT_NAMES: Partial<Record<Threat, Text>> = {
  [Threat.Five]: text('a five', '连五'),
  [Threat.OpenFour]: text('two fours at once', '双四'),
  [Threat.FourThree]: text('a four and an open three at once', '四三'),
  [Threat.TwoThrees]: text('two open threes at once', '双活三'),
};

/** What the side to move makes by playing there, if it has a name. */
function threatName(position: Position, move: string | undefined): Text | undefined {
  const point = parsePoint(position.size, move ?? '');
  const board = new SearchBoard(position);
  return point === null ? undefined : THREAT_NAMES[board.threat(board.side, cellOf(position.size, point))];
}

/** Whether the side to move has an open three, or anything else that becomes a straight four, at `move`. */
function makesStraightFour(position: Position, move: string): boolean {
  const point = parsePoint(position.size, move);
  if (point === null) return false;
  const board = new SearchBoard(position);
  return patternsOf(board.shape(board.side, cellOf(position.size, point)))[0] === Pattern.OpenFour;
}

/** Whether the side to move faces a four or an open three, and has a move that leaves neither. */
export function canStopThreat(position: Position): boolean {
  const board = new SearchBoard(position);
  const attacker = board.side ^ 1;
  const isThreatened = (): boolean => board.count(attacker, Threat.Five) + board.count(attacker, Threat.OpenFour) > 0;
  function stops(cell: Cell): boolean {
    board.play(cell);
    const isSafe = !isThreatened();
    board.undo();
    return isSafe;
  }
  return isThreatened() && candidates(board).some(stops);
}

function unusedChance(position: Position, [better]: string[]): Text | null {
  const side = gomoku.sides[position.toMove];
  const name = threatName(position, better);
  if (!name) return null;
  return makesStraightFour(position, better)
    ? text(`${side.en} did not make an open four of the open three.`, `${side.zh}没有把活三下成活四。`)
    : text(`${side.en} missed ${name.en} at ${better}.`, `${side.zh}错过了 ${better} 的${name.zh}。`);
}

/** `next` is the position after the mistake, and `reply` the move that punishes it. */
function unstoppedThreat(next: Position, reply: string): Text | null {
  const [side, other] = [otherColor(next.toMove), next.toMove].map((color) => gomoku.sides[color]);
  const name = threatName(next, reply);
  if (!name) return null;
  if (place(next, reply).five) return text(`${side.en} did not block the four.`, `${side.zh}没有挡住冲四。`);
  if (makesStraightFour(next, reply)) {
    return text(`${side.en} did not stop the open three.`, `${side.zh}没有挡住活三。`);
  }
  return text(
    `${side.en} let ${other.en} make ${name.en} at ${reply}.`,
    `${side.zh}让${other.zh}可以在 ${reply} 下出${name.zh}。`,
  );
}

/** Why a move was a mistake, where a shape on the board explains it. */
export function reasonFor(position: Position, played: string, before: Assessment, after: Assessment): Text | null {
  const next = place(position, played);
  if (endsInFoul(next)) return text('Black played on a forbidden point.', '黑方下了禁手。');
  const hadWin = before.forced?.winner === position.toMove;
  const allowsWin = after.forced?.winner === next.toMove && after.best.length > 0;
  const unused = hadWin ? unusedChance(position, before.best) : null;
  return unused ?? (allowsWin ? unstoppedThreat(next, after.best[0]) : null);
}
