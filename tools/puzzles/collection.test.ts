import { expect, test } from 'vitest';
import { PASS } from '../../shared/games/gomoku/board';
import { SearchBoard } from '../../shared/games/gomoku/engine/search-board';
import { place, positionOf } from '../../shared/games/gomoku/position';
import { COLLECTION } from '../../shared/games/gomoku/puzzles/collection';
import { judge, solverFor } from '../../shared/games/gomoku/puzzles/judge';
import { GRADES } from '../../shared/games/gomoku/puzzles/puzzle';
import { played } from '../engine/positions';
import { patternKey } from './pattern-key';
import { PROOF_NODES } from './selection';
import { makePuzzle } from './series';

const solverAt = (position) => solverFor(new SearchBoard(position), 4 * PROOF_NODES);

function isShortestWin({ position, goal }) {
  const solver = solverAt(positionOf(position));
  const hasWin = solver.find(goal.by, goal.moves) !== null;
  const hasNoShorter = solver.find('threats', goal.moves - 1) === null;
  return hasWin && hasNoShorter && !solver.budget.spent;
}

function isNeededAndHolds({ position, answer }) {
  const losesByPassing = solverAt(place(positionOf(position), PASS)).find('fours', 2) !== null;
  const solver = solverAt(place(positionOf(position), answer[0]));
  return losesByPassing && solver.find('threats') === null && !solver.budget.spent;
}

const isProved = (puzzle) =>
  puzzle.goal.kind === 'win' ? isShortestWin(puzzle) && isAnswered(puzzle) : isNeededAndHolds(puzzle);

function isAnswered(puzzle) {
  const { answer } = puzzle;
  return answer.every((move, index) => {
    if (index % 2 === 1) return true;
    const verdict = judge(puzzle, answer.slice(0, index), move);
    return index === answer.length - 1 ? verdict.kind === 'solved' : verdict.reply === answer[index + 1];
  });
}

const failing = (puzzles, check) => puzzles.filter((puzzle) => !check(puzzle)).map(makePuzzle);

test.for(GRADES.map((name, index) => [name.en, index + 1]))('every puzzle of "%s" is proved', ([, grade]) => {
  const puzzles = COLLECTION.filter((puzzle) => puzzle.grade === grade);
  expect(new Set(puzzles.map(({ position }) => position.rule))).toEqual(new Set(['freestyle', 'renju']));
  expect(failing(puzzles, isProved)).toEqual([]);
});

test('there are at least 300, and no two are alike', () => {
  expect(COLLECTION.length).toBeGreaterThanOrEqual(300);
  expect(new Set(COLLECTION.map(({ position }) => patternKey(position))).size).toBe(COLLECTION.length);
});

test('positions are alike if one is the other turned, mirrored or shifted', () => {
  const key = patternKey(played('h8 h9 j9'));
  expect(patternKey(played('h8 i8 i6'))).toBe(key);
  expect(patternKey(played('c3 c4 a4'))).toBe(key);
  expect(patternKey(played('h8 h9 j8'))).not.toBe(key);
});
