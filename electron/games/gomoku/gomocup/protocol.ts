import { coordinates, makePoint, PASS, parsePoint, pointAt, type Rule } from '../../../../shared/games/gomoku/board';

/** The bits of `INFO rule`. */
export const RULE_BITS: Record<Rule, number> = { freestyle: 0, standard: 1, renju: 4 };
const CONTINUOUS_BIT = 2;

/** null if any other bit is set, such as 2 for a continuous game or 8 for Caro. */
export function ruleOf(bits: number): Rule | null {
  if (bits < 0 || bits > (RULE_BITS.renju | RULE_BITS.standard) || bits & CONTINUOUS_BIT) return null;
  if (bits & RULE_BITS.renju) return 'renju';
  return bits & RULE_BITS.standard ? 'standard' : 'freestyle';
}

/** The protocol has no pass; Renju engines and managers write this for one. */
const PASS_XY = '-1,-1';
const XY = /^(-?\d+)\s*,\s*(-?\d+)$/;

export const isXy = (words: string): boolean => XY.test(words);

/** `x,y`, from 0, from the top left. */
export function makeXy(size: number, move: string): string {
  const point = parsePoint(size, move);
  return point === null ? PASS_XY : coordinates(size, point).join(',');
}

/** The name of a point on this board, or a pass. */
export function parseXy(size: number, words: string): string | null {
  const match = XY.exec(words.trim());
  if (!match) return null;
  const [x, y] = [Number(match[1]), Number(match[2])];
  if (`${x},${y}` === PASS_XY) return PASS;
  const point = pointAt(size, x, y);
  return point === null ? null : makePoint(size, point);
}

const LONGEST_LINE = 4096;

/** Gives the lines that each piece of text completes: trimmed, never empty, and cut to `LONGEST_LINE`. */
export function lineSplitter(): (piece: string) => string[] {
  let unfinished = '';
  return (piece) => {
    const lines = (unfinished + piece).split(/[\r\n]/).map((line) => line.slice(0, LONGEST_LINE));
    unfinished = lines.pop() ?? '';
    return lines.map((line) => line.trim()).filter((line) => line !== '');
  };
}
