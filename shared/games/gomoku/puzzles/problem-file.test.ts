import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read } from '../../../../electron/games/gomoku/reader';
import { crowded } from '../../../../tests/support/gomoku-positions';
import { fitsBoard, RULES } from '../board';
import { legalPoints } from '../position';
import { exerciseFrom, exercisesIn, flawOf, makeProblemFile } from './problem-file';

const problemsOf = (sgf: string) => exercisesIn(read(sgf).value, 'freestyle').value;
const instructionsOf = (sgf: string) => problemsOf(sgf).exercises.map(({ instructions }) => instructions);
const leftOutOf = (sgf: string) => problemsOf(sgf).leftOut.map(({ en }) => en);

const CLEAR = 'AE[aa:oo]';
const ONE = 'AB[aa:da]C[One];B[ea]';
const TWO = `${CLEAR}AW[ac:dc]PL[W];W[ec]`;
const THREE = `${CLEAR}AB[ae:ce]C[Three];B[de];W[ee];B[oo]`;

const LAYOUTS = [
  ['in a row', `(;${ONE};${TWO};${THREE})`],
  ['as variations of the root', `(;GM[4](;${ONE})(;${TWO})(;${THREE}))`],
  ['as variations of the first', `(;AB[aa:da]C[One](;B[ea])(;${TWO})(;${THREE}))`],
  ['in a row within a variation', `(;GM[4](;${ONE};${TWO})(;${THREE}))`],
  ['as games', `(;${ONE})(;${TWO})(;${THREE})`],
];

test.each(LAYOUTS)('three problems %s each have their own stones, instructions and answer', (_, sgf) => {
  expect(problemsOf(sgf).exercises).toMatchObject([
    { instructions: 'One', position: { setup: { black: { length: 4 }, white: [] } }, answer: ['e15'] },
    { instructions: '', position: { setup: { black: [], white: { length: 4 } }, first: 'white' }, answer: ['e13'] },
    { instructions: 'Three', position: { setup: { black: { length: 3 }, white: [] } }, answer: ['d11', 'e11', 'o1'] },
  ]);
});

test.each(LAYOUTS)('nothing is left out of three problems %s', (_, sgf) => {
  expect(leftOutOf(sgf)).toEqual([]);
});

test.each([
  ['problems in a row without answers', `(;AB[aa]C[One];${CLEAR}AB[bb];${CLEAR}AB[cc]C[Three])`, ['One', '', 'Three']],
  ['a problem that adds to the one before', '(;AB[aa]C[One];AW[bb]C[Two])', ['One', 'Two']],
  ['a position set up in steps', '(;AB[aa];AW[bb];C[One];B[cc])', ['One']],
  ['a board cleared in a step of its own', `(;${ONE};${CLEAR};AB[hh]C[Two];B[hi];${CLEAR})`, ['One', 'Two']],
  ['instructions ahead of their stones', `(;${ONE};C[Two];${TWO})`, ['One', 'Two']],
  ['a comment on an answer', `(;${ONE}C[Well done];${TWO})`, ['One', '']],
  [
    'a heading above variations',
    `(;C[Find the win](;${TWO})(;${THREE})(;${TWO}))`,
    ['Find the win', 'Three', 'Find the win'],
  ],
  ['a heading for the first in a row', `(;C[One];AB[aa];B[bb];${TWO})`, ['One', '']],
  ['stones that variations share', '(;AB[aa]C[Both](;AW[bb];B[cc])(;AW[dd]C[Two];B[cc]))', ['Both', 'Two']],
  ['variations of an answer', '(;AB[aa]C[One](;B[bb]C[Right])(;B[cc]C[Wrong]))', ['One']],
  ['variations that are played out', '(;B[hh](;W[hi]C[One];B[aa]C[Right])(;W[ii]C[Two];B[aa]))', ['One', 'Two']],
])('%s', (_, sgf, instructions) => {
  expect(instructionsOf(sgf)).toEqual(instructions);
});

test.each([
  ['a game without a problem', `(;${ONE})(;GN[Demo];B[hh])`, ['Game 2 (Demo) holds no problem']],
  ['a variation without one', `(;GM[4](;${ONE})(;B[hh];W[ii]))`, ['Game 1, variation 2, holds no problem']],
  ['a variation that cannot be read', `(;GM[4](;${ONE})(;AB[zz];B[hh]))`, ['“AB[zz]” is not on the 15×15 board']],
  [
    'games by their number in the file',
    `(;GM[4];B[zz])(;GM[4]${ONE})(;GM[4];B[hh])`,
    ['Game 1 was skipped', 'Game 3 holds no problem'],
  ],
])('%s is named', (_, sgf, words) => {
  expect(leftOutOf(sgf)).toEqual(words.map((each) => expect.stringContaining(each)));
});

test('beyond twenty, the parts left out are counted', () => {
  expect(leftOutOf(`(;${ONE})${'(;B[hh])'.repeat(25)}`).at(-1)).toBe('5 more parts were left out.');
});

test('a set that is saved opens as the same set', () => {
  const words = fc
    .array(fc.constantFrom('Black', '黑先', ' ', '\n', ']', '[', '\\', ':', ';B[aa]', ')', '（', '😀'))
    .map((parts) => parts.join(''));
  const problem = fc
    .tuple(fc.oneof(...RULES.map(crowded)), words, fc.constantFrom('', 'No. 1 [a]'), fc.constantFrom(1, 2, 3))
    .map(([line, instructions, title, length]) => {
      const [marked, ...answer] = legalPoints(line).slice(0, 1 + length);
      return exerciseFrom({ line, title, instructions, answer, labels: { [marked]: 'A' }, marks: {} });
    })
    .filter((exercise) => !flawOf(exercise) && fitsBoard(exercise.position.rule, exercise.position.size));
  fc.assert(
    fc.property(fc.array(problem, { minLength: 1, maxLength: 4 }), (exercises) => {
      expect(problemsOf(makeProblemFile('第 1 周: a/b]', exercises))).toEqual({
        title: '第 1 周: a/b]',
        exercises,
        leftOut: [],
      });
    }),
    { seed: 1, numRuns: 60 },
  );
});
