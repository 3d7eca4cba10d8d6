import { expect } from 'vitest';
import { EMPTY, PASS, parsePoint } from '../../shared/games/gomoku/board';
import { type Position, place } from '../../shared/games/gomoku/position';
import { foulAt } from '../../shared/games/gomoku/renju';

/** Plays a line by the rules, which know nothing of the engine. */
export function replay(start: Position, moves: string[]): Position {
  return moves.reduce((position, move) => {
    expect(position.five).toBeNull();
    if (move === PASS) return place(position, move);
    const point = parsePoint(position.size, move) ?? -1;
    expect(position.cells[point]).toBe(EMPTY);
    const isRestricted = position.rule === 'renju' && position.toMove === 'black';
    if (isRestricted) expect(foulAt(position, point)).toBeNull();
    return place(position, move);
  }, start);
}
