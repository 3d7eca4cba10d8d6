import { describe, expect, test } from 'vitest';
import { listed, makePoint, otherColor } from './board';
import { chanceOf } from './engine/score';
import { SearchBoard } from './engine/search-board';
import { GOMOKU_LESSONS, isAccepted, lineOf, puzzleOfStep } from './lessons';
import { OPENING_RULES } from './opening/steps';
import { legalPoints, place, pointProblem, positionOf } from './position';
import { followUp } from './puzzles/compose';
import { judge, searchFor } from './puzzles/judge';
import { forbiddenPoints } from './renju';
import { threatsOf } from './threats';

const STEPS = GOMOKU_LESSONS.flatMap(({ id, steps }) =>
  steps.map((step, index) => ({ ...step, name: `${id} ${index + 1}`, next: steps[index + 1] })),
);
const aimingAt = (...aims) => STEPS.filter(({ aim }) => aims.includes(aim));

/** Plays a line by the rules, and gives whoever has made five at its end. */
function winnerAfter(start, line) {
  const end = line.reduce((position, move) => {
    expect(position.five ?? pointProblem(position, move), `${line}`).toBeNull();
    return place(position, move);
  }, start);
  return end.five && otherColor(end.toMove);
}

describe.for(aimingAt('win', 'defend'))('$name', (step) => {
  const puzzle = puzzleOfStep(step);
  const start = positionOf(puzzle.position);
  const [own, other] = [start.toMove, otherColor(start.toMove)];
  const moves = legalPoints(start);

  test('accepts exactly the moves that the solver proves right, and leaves none in doubt', () => {
    const verdicts = moves.map((move) => ({ move, ...judge(puzzle, [], move) }));
    expect(verdicts.filter(({ reason }) => reason === 'unproved')).toEqual([]);
    const right = verdicts.filter(({ kind }) => kind !== 'wrong').map(({ move }) => move);
    expect(right.sort()).toEqual(listed(step.answers).sort());
  });

  test('answers a wrong move with the loss that it allows, or the reply that stops it', () => {
    for (const move of moves.filter((each) => !isAccepted(step, each))) {
      const line = followUp(puzzle, move);
      expect(line.length, move).toBeGreaterThan(0);
      const isLoss = step.aim === 'defend' || judge(puzzle, [], move).reason === 'loses';
      expect(winnerAfter(start, [move, ...line]), move).toBe(isLoss ? other : null);
    }
  });

  if (step.aim === 'win' && own === 'black')
    test('plays a right move on to the five', () => {
      for (const move of listed(step.answers)) expect(winnerAfter(start, [move, ...followUp(puzzle, move)])).toBe(own);
    });

  if (step.goesOn)
    test('leads to the next step', () => {
      const [reply] = followUp(puzzle, step.answers);
      expect([step.answers, reply].reduce(place, start).cells).toEqual(positionOf(lineOf(step.next)).cells);
    });
});

test.for(aimingAt('foul'))('$name accepts exactly the forbidden points', (step) => {
  const position = positionOf(lineOf(step));
  expect(forbiddenPoints(position).map((point) => makePoint(position.size, point))).toEqual(listed(step.answers));
});

describe.for(aimingAt('swap'))('$name', (step) => {
  const position = positionOf(lineOf(step));

  test('accepts the colour to which the engine gives 90% or more', () => {
    const moversChance = chanceOf(searchFor(new SearchBoard(position), 20_000).score);
    expect(position.toMove === step.answers ? moversChance : 1 - moversChance).toBeGreaterThan(0.9);
  });

  test('shows that colour winning to a learner who took the other', () => {
    expect(winnerAfter(position, listed(step.sequel))).toBe(step.answers);
  });
});

test.for(aimingAt('place'))('$name accepts any point, as Swap2 does', (step) => {
  const position = positionOf(lineOf(step));
  const stones = OPENING_RULES.swap2.steps.flatMap((each) => [each, ...(each.or ?? [])]);
  expect(stones.filter(({ zone }) => zone)).toEqual([]);
  expect(legalPoints(position).filter((move) => !isAccepted(step, move))).toEqual([]);
});

test('a step that hides a threat has one to find', () => {
  const hiding = STEPS.filter(({ hidesThreats }) => hidesThreats);
  expect(hiding.map((step) => threatsOf(positionOf(lineOf(step)), 'white').length)).toEqual([1, 1]);
});
