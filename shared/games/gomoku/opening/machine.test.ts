import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { anyOpeningMove, settingsFor, stateAfter, stepped } from '../../../../tests/support/openings';
import { seeded } from '../../../base/random';
import { Action } from '../../../table/event';
import { gomoku, openingUnderWay } from '../gomoku';
import { legalPoints } from '../position';
import { GomokuProposal } from '../settings';
import { gomokuTextView } from '../text-view';
import { openingOf } from '../tree/opening-names';
import { distinctMoves } from './machine';
import { OPENINGS } from './steps';

const COLUMN = 'h8, h9, h7, color white, h6';
const FOUR_MOVES = 'h8, color white, i9, color black, j8, color white, g7';
const TEN = 'a1 a2 a3 a4 a5 a6 a7 a8 a9 a10';

const refusal = (state, text) => gomoku.apply(state, { seat: gomoku.turn(state), text }).problem;

// A is the opener. Each step is who takes it, the stage, and the move.
test.each([
  ['pro', 'A place h8, B place h9, A place k8, B play g7', 'h8 h9 k8 g7', 'A'],
  [
    'rif',
    'A place h8, A place h9, A place h7, B choose color black, A place h6, B offer offer g8 i10, A keep keep i10, A play a1',
    'h8 h9 h7 h6 i10 a1',
    'B',
  ],
  [
    'yamaguchi',
    'A place h8, A place i9, A place f6, A count count 1, B choose color white, B place g9, A offer offer h9, B keep keep h9',
    'h8 i9 f6 g9 h9',
    'A',
  ],
  [
    'soosyrv8',
    'A place h8, A place h9, A place j10, B choose color white, B place g7, B count count 2, A choose color white, B offer offer i9 i8, A keep keep i8',
    'h8 h9 j10 g7 i8',
    'B',
  ],
  [
    'taraguchi10',
    'A place h8, B choose color black, A place i9, B choose color white, A place j8, B choose color white, B place e5, A choose color white, B place l12, A choose color black, B play a1',
    'h8 i9 j8 e5 l12 a1',
    'A',
  ],
  [
    'taraguchi10',
    `A place h8, B choose color white, B place i9, A choose color black, A place j8, B choose color white, B place g7, A choose offer ${TEN}, B keep keep a7, B play h9`,
    'h8 i9 j8 g7 a7 h9',
    'A',
  ],
])('%s runs: %s', (opening, script, stones, black) => {
  let state = stateAfter(opening, '');
  const run = script.split(', ').map((step) => {
    const move = step.split(' ').slice(2).join(' ');
    const taken = `${'AB'[gomoku.turn(state)]} ${state.stage} ${move}`;
    state = stepped(state, move);
    return taken;
  });
  expect(run.join(', ')).toBe(script);
  expect(state.position.moves.join(' ')).toBe(stones);
  expect('AB'[state.black]).toBe(black);
  expect(state.stage).toBe('play');
});

test.each([
  ['pro', '', 'g8', 'outside-zone'],
  ['pro', 'h8, h9', 'j10', 'outside-zone'],
  ['pro', 'h8, h9', 'color black', 'no-choice'],
  ['rif', 'h8', 'h10', 'outside-zone'],
  ['rif', 'h8', 'h8', 'occupied'],
  ['rif', 'h8, h9', 'k8', 'outside-zone'],
  ['rif', 'h8, h9, h7', 'h6', 'choose-color'],
  ['rif', 'h8, h9, h7, color white', 'pass', 'no-pass'],
  ['rif', COLUMN, 'g8', 'make-offers'],
  ['rif', COLUMN, 'offer g8', 'offer-count'],
  ['rif', COLUMN, 'offer', 'offer-count'],
  ['rif', COLUMN, 'offer g8 g8', 'offered-twice'],
  ['rif', COLUMN, 'offer g8 i8', 'same-shape'],
  ['rif', COLUMN, 'offer g8 i7', 'same-shape'],
  ['rif', COLUMN, 'offer g8 h6', 'occupied'],
  ['rif', COLUMN, 'offer g8 pass', 'no-such-point'],
  ['rif', COLUMN, 'keep g8', 'no-keep'],
  ['rif', `${COLUMN}, offer g8 i10`, 'keep i8', 'not-offered'],
  ['rif', `${COLUMN}, offer g8 i10`, 'g8', 'keep-offer'],
  ['rif', `${COLUMN}, offer g8 i10, keep g8`, 'keep i10', 'no-keep'],
  ['yamaguchi', 'h8, h9, h7', 'h6', 'name-count'],
  ['yamaguchi', 'h8, h9, h7', 'count 0', 'bad-count'],
  ['yamaguchi', 'h8, h9, h7', 'count 41', 'bad-count'],
  ['soosyrv8', COLUMN, 'count 9', 'bad-count'],
  ['soosyrv8', `${COLUMN}, count 2`, 'offer g8 i10', 'no-offers'],
  ['taraguchi10', 'h8', `offer ${TEN}`, 'no-offers'],
  ['taraguchi10', FOUR_MOVES, 'offer a1 a2', 'offer-count'],
  ['taraguchi10', FOUR_MOVES, 'h9', 'choose-color'],
  ['taraguchi10', `${FOUR_MOVES}, color black`, `offer ${TEN}`, 'no-offers'],
  ['taraguchi10', `${FOUR_MOVES}, color black`, 'm8', 'outside-zone'],
  ['free', 'h8', 'count 2', 'no-count'],
])('in %s, after “%s”, “%s” is refused as %s', (opening, moves, move, code) => {
  expect(refusal(stateAfter(opening, moves), move)?.code).toBe(code);
});

test('a refused offer names its twin', () => {
  expect(refusal(stateAfter('rif', COLUMN), 'offer g8 i7').en).toMatch(/^i7 makes the same shape as g8/);
});

test('the zones allow exactly the 26 named patterns', () => {
  const next = (state) =>
    legalPoints(state.position).flatMap((move) => (refusal(state, move) ? [] : stepped(state, move)));
  const patterns = next(stateAfter('rif', '')).flatMap(next).flatMap(next);
  expect(patterns).toHaveLength(8 * 23);
  expect(new Set(patterns.map(({ position }) => openingOf(position).code)).size).toBe(26);
});

test('Pro’s centre on an even board is that of a handicap', () => {
  expect(stateAfter('pro', 'k10, a1, n10', { size: 20 }).stage).toBe('play');
});

test('the most that Yamaguchi may name can be offered, in one move, around the most symmetrical stones', () => {
  const state = stateAfter('yamaguchi', 'h8, h9, h7, count 40, color white, h6');
  const text = `offer ${distinctMoves(state.position, legalPoints(state.position)).slice(0, 40).join(' ')}`;
  expect(stepped(state, text).stage).toBe('keep');
  expect(v.is(Action, { kind: 'move', text })).toBe(true);
});

test.each([
  ['h8, h9', true],
  ['h8, h9, h7, color white', false],
  [COLUMN, true],
  [`${COLUMN}, offer g8 i10`, false],
  [`${COLUMN}, offer g8 i10, keep g8`, false],
])('whether the last of “%s” can be undone is %s', (moves, undoable) => {
  expect(stateAfter('rif', moves).undoable).toBe(undoable);
});

test.each([
  ['rif', 'freestyle'],
  ['pro', 'renju'],
])('%s cannot be proposed with %s', (opening, rule) => {
  expect(v.is(GomokuProposal, { ...settingsFor(opening), rule })).toBe(false);
});

describe('as text', () => {
  test.each(OPENINGS.filter((name) => name !== 'free'))('%s has words for every step, and can be typed', (opening) => {
    for (let seed = 0; seed < 10; seed++) {
      const random = seeded(seed);
      for (let state = stateAfter(opening, ''); openingUnderWay(state); ) {
        const { instruction, waiting } = gomokuTextView.prompt(state);
        expect(JSON.stringify([instruction, waiting('Ann')])).not.toMatch(/null|undefined/);
        state = stepped(state, gomokuTextView.parseMove(anyOpeningMove(random, state)));
      }
    }
  });

  test.each([
    ['h 8', 'h8'],
    ['count 3', 'count 3'],
    ['offer g8, i 10', 'offer g8 i10'],
    ['offer', null],
  ])('“%s” is read as %s', (line, move) => {
    expect(gomokuTextView.parseMove(line)).toBe(move);
  });

  test('the board shows the zone, and numbers the offers', () => {
    const row8 = (moves) => gomokuTextView.draw(stateAfter('rif', moves))[7].replace(/[ ()]/g, '');
    expect(row8('h8')).toBe('8······+X+······');
    expect(row8(`${COLUMN}, offer j8 g8`)).toBe('8······2X·1·····');
  });
});
