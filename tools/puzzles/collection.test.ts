import { expect, test } from 'vitest';
import { PASS } from '../../shared/games/gomoku/board';
import { nameOf, SearchBoard } from '../../shared/games/gomoku/engine/search-board';
import { place, positionOf } from '../../shared/games/gomoku/position';
import { COLLECTION } from '../../shared/games/gomoku/puzzles/collection';
import { judge, solverFor } from '../../shared/games/gomoku/puzzles/judge';
import { GRADES, gradeOf } from '../../shared/games/gomoku/puzzles/puzzle';
import { played } from '../../tests/support/gomoku-positions';
import { patternKey } from './pattern-key';
import { leavesNoWin, PROOF_NODES, plainBlocks } from './selection';
import { makePuzzle } from './series';

const solverAt = (position) => solverFor(new SearchBoard(position), 4 * PROOF_NODES);

function isShortestWin({ position, goal }) {
  const solver = solverAt(positionOf(position));
  const hasWin = solver.find(goal.by, goal.moves) !== null;
  const hasNoShorter = solver.find('threats', goal.moves - 1) === null;
  return hasWin && hasNoShorter && !solver.budget.spent;
}

function isNeededAndHolds({ position, goal, answer }) {
  const start = positionOf(position);
  const losesAfter = (move, by, moves) => solverAt(place(start, move)).find(by, moves) !== null;
  const blocks = plainBlocks(new SearchBoard(start)).map((cell) => nameOf(start.size, cell));
  const isNeeded = goal.isHard
    ? losesAfter(PASS, 'fours') && blocks.length > 0 && blocks.every((block) => losesAfter(block, 'threats', 5))
    : losesAfter(PASS, 'fours', 2);
  return isNeeded && leavesNoWin(answer.reduce(place, start));
}

const isProved = (puzzle) =>
  (puzzle.goal.kind === 'win' ? isShortestWin(puzzle) : isNeededAndHolds(puzzle)) && isAnswered(puzzle);

function isAnswered(puzzle) {
  const { answer } = puzzle;
  return answer.every((move, index) => {
    if (index % 2 === 1) return true;
    const verdict = judge(puzzle, answer.slice(0, index), move);
    return index === answer.length - 1 ? verdict.kind === 'solved' : verdict.reply === answer[index + 1];
  });
}

const failing = (puzzles, check) => puzzles.filter((puzzle) => !check(puzzle)).map(makePuzzle);

test.for(GRADES.map((name, index) => [name.en, index + 1]))(
  '"%s" is full for each rule, and every puzzle of it is proved',
  ([, grade]) => {
    const puzzles = COLLECTION.filter((puzzle) => gradeOf(puzzle.goal) === grade);
    for (const rule of ['freestyle', 'renju'])
      expect(puzzles.filter(({ position }) => position.rule === rule).length, rule).toBeGreaterThanOrEqual(
        grade === 1 ? 12 : 40,
      );
    expect(failing(puzzles, isProved)).toEqual([]);
  },
);

test('no two are alike', () => {
  expect(new Set(COLLECTION.map(({ position }) => patternKey(position))).size).toBe(COLLECTION.length);
});

test('positions are alike if one is the other turned, mirrored or shifted', () => {
  const key = patternKey(played('h8 h9 j9'));
  expect(patternKey(played('h8 i8 i6'))).toBe(key);
  expect(patternKey(played('c3 c4 a4'))).toBe(key);
  expect(patternKey(played('h8 h9 j8'))).not.toBe(key);
});
