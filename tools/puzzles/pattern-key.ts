import { coordinates, EMPTY, STONE } from '../../shared/games/gomoku/board';
import { type Line, positionOf } from '../../shared/games/gomoku/position';

type Stone = [x: number, y: number, isMovers: boolean];

const SYMMETRIES = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ([x, y, isMovers]: Stone): Stone => {
  const [across, down] = [bits & 1 ? -x : x, bits & 2 ? -y : y];
  return bits & 4 ? [down, across, isMovers] : [across, down, isMovers];
});

function describe(stones: Stone[]): string {
  const left = Math.min(...stones.map(([x]) => x));
  const top = Math.min(...stones.map(([, y]) => y));
  return stones
    .map(([x, y, isMovers]) => `${x - left},${y - top}${isMovers ? 'x' : 'o'}`)
    .sort()
    .join('');
}

/** The same for positions that differ only by turning, mirroring, shifting or an exchange of colours. */
export function patternKey(line: Line): string {
  const { size, cells, toMove } = positionOf(line);
  const stones = [...cells.keys()]
    .filter((point) => cells[point] !== EMPTY)
    .map((point): Stone => [...coordinates(size, point), cells[point] === STONE[toMove]]);
  return SYMMETRIES.map((turn) => describe(stones.map(turn))).sort()[0];
}
