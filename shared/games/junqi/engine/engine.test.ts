import { describe, expect, test } from 'vitest';
import { must } from '../../../../tests/support/must';
import { pick, seeded } from '../../../base/random';
import { gameOf, seatsOf } from '../../registry';
import { SLOTS } from '../board';
import { legalMoves } from '../junqi';
import { shuffleLayout } from '../layout';
import { USUAL_FLIP, USUAL_FOUR, USUAL_JUNQI } from '../settings';
import { deployMove } from '../setup';
import { sideOf, sidesOf } from '../state';
import { parseBrain } from './brain';
import { ARMY, POST_SLOTS } from './geometry';
import { Knowledge } from './knowledge';
import { chooseMove } from './player';
import { KIND_ORDER } from './ranks';
import { Sampler } from './sampler';
import weights from './weights.json';

const brain = parseBrain(weights);

const WITH_ARMIES = Object.entries({
  'two players': USUAL_JUNQI,
  'the cross board': { ...USUAL_JUNQI, board: 'cross' },
  'open armies': { ...USUAL_JUNQI, open: true },
  'four players': USUAL_FOUR,
  'partners who see each other': { ...USUAL_FOUR, armies: 'partner' },
});
const GAMES = [...WITH_ARMIES, ['the flip game', USUAL_FLIP]];

/** A referee, and what it has told seat 0. */
class Match {
  moves = [];
  told = [];

  constructor(settings, random, layouts = seatsOf(settings).map(() => shuffleLayout(random))) {
    Object.assign(this, { rules: gameOf(settings), random });
    this.referee = this.rules.start(settings, 0);
    this.view = this.referee;
    for (const seat of this.turn === null ? seatsOf(settings) : [])
      this.act(seat, deployMove(layouts[seat], '0'.repeat(32)));
    [this.moves, this.told] = [[], []];
  }

  get turn() {
    return this.rules.turn(this.referee);
  }

  get outcome() {
    return this.rules.outcome(this.referee);
  }

  act(seat, move) {
    const { rules } = this;
    const step = { seat, text: must(rules.judge(this.referee, seat, move, this.random)) };
    this.referee = must(rules.apply(this.referee, step));
    const text = rules.conceal?.(this.referee, step, 0) ?? step.text;
    this.view = must(rules.apply(this.view, { seat, text }));
    this.moves.push([seat, move]);
    this.told.push(text);
  }

  /** Fond of attacks, so that there is soon much to know. */
  moveAtRandom() {
    const moves = legalMoves(this.referee, this.turn);
    const attacks = moves.filter((move) => this.referee.pieces[move.split('-')[1]]);
    this.act(this.turn, pick(this.random, attacks.length > 0 && this.random() < 0.8 ? attacks : moves) ?? 'timeout');
  }

  /** Plays at random, and stops at every so many turns of seat 0. */
  *turns(every) {
    for (let count = 1; !this.outcome; this.moveAtRandom()) if (this.turn === 0 && count++ % every === 0) yield;
  }
}

/** The top level gets a number of looks at the clock, so that it plays the same on any machine. */
function moveOf(state, level, seed) {
  let looks = 4;
  return chooseMove(state, 0, { brain, level, random: seeded(seed), hasTime: () => looks-- > 0 });
}

function layoutsOf(state, settings, kinds) {
  return seatsOf(settings).map((seat) => {
    const first = ARMY * sidesOf(state).indexOf(sideOf(state, seat));
    return SLOTS.map((slot) =>
      POST_SLOTS.includes(slot) ? KIND_ORDER[kinds[first + POST_SLOTS.indexOf(slot)]] : '.',
    ).join('');
  });
}

describe.each(WITH_ARMIES)('with %s', (_, settings) => {
  test.each([1, 2])('the rules, given any sampled armies, tell the seat just what it was told (seed %i)', (seed) => {
    const random = seeded(seed);
    const match = new Match(settings, random);
    for (const _turn of match.turns(20)) {
      const { view } = match;
      const sampler = new Sampler(new Knowledge(view, sideOf(view, 0)), random);
      for (let sample = 0; sample < 2; sample++) {
        const again = new Match(settings, random, layoutsOf(view, settings, sampler.next()));
        for (const [seat, move] of match.moves) again.act(seat, move);
        expect(again.told).toEqual(match.told);
      }
    }
  });

  test('the move is the same whether or not the state holds the unseen ranks', () => {
    const match = new Match(settings, seeded(3));
    for (const _turn of match.turns(12)) {
      const seed = match.moves.length;
      for (const level of [3, 6]) expect(moveOf(match.referee, level, seed)).toBe(moveOf(match.view, level, seed));
    }
  });
});

test('samples differ, and put the flag in either headquarters', () => {
  const { view } = new Match(USUAL_JUNQI, seeded(1));
  const sampler = new Sampler(new Knowledge(view, sideOf(view, 0)), seeded(1));
  const armies = Array.from({ length: 200 }, () => layoutsOf(view, USUAL_JUNQI, sampler.next())[1]);
  expect(new Set(armies).size).toBe(200);
  expect(armies.filter((army) => army[26] === 'F').length / 200).toBeCloseTo(0.5, 0.6);
});

describe.each(GAMES)('in %s', (_, settings) => {
  test('every level makes a legal move', () => {
    const match = new Match(settings, seeded(4));
    for (const _turn of match.turns(25)) {
      const moves = [1, 2, 3, 4, 5, 6].map((level) => moveOf(match.view, level, match.moves.length));
      expect([...legalMoves(match.view, 0), 'timeout']).toEqual(expect.arrayContaining(moves));
    }
  });

  test('level 4 finishes off those who move at random', () => {
    const match = new Match(settings, seeded(5));
    while (!match.outcome) {
      if (match.turn % 2 === 1) match.moveAtRandom();
      else
        match.act(
          match.turn,
          chooseMove(match.referee, match.turn, { brain, level: 4, random: match.random, hasTime: () => true }),
        );
    }
    expect(match.outcome.winners).toContain(0);
  });
});
