import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { must } from '../../../tests/support/must';
import { pick, seeded } from '../../base/random';
import { BOARD_NAMES, boardOf } from './board';
import { junqi, legalMoves, symbolsOf } from './junqi';
import { PRESETS, shuffleLayout, swap } from './layout';
import { USUAL_JUNQI } from './settings';
import { deployMove } from './setup';

const VIEWERS = [0, 1, null];
const SALTS = ['a'.repeat(32), 'b'.repeat(32)];
const LAYOUTS = PRESETS.slice(0, 2).map(({ layout }) => layout);

/** The referee and the three viewers, each with the steps it was told. */
function table(settings, first = 0) {
  const start = junqi.start({ ...USUAL_JUNQI, ...settings }, first);
  return { start, referee: start, steps: [], views: VIEWERS.map(() => start), told: VIEWERS.map(() => []) };
}

function act(game, seat, move) {
  const step = { seat, text: move === 'timeout' ? move : must(junqi.judge(game.referee, seat, move)) };
  const referee = must(junqi.apply(game.referee, step));
  const texts = VIEWERS.map((viewer) => junqi.conceal(referee, step, viewer));
  return {
    start: game.start,
    referee,
    steps: [...game.steps, step],
    views: game.views.map((view, index) => must(junqi.apply(view, { seat, text: texts[index] }))),
    told: game.told.map((told, index) => [...told, texts[index]]),
  };
}

const deployed = (game, layouts) =>
  layouts.reduce((now, layout, seat) => act(now, seat, deployMove(layout, SALTS[seat])), game);

/** Fond of attacks, so that games are short and end in every way. */
function randomMove({ referee }, random) {
  if (random() < 0.02) return 'timeout';
  const moves = legalMoves(referee, junqi.turn(referee));
  const attacks = moves.filter((move) => referee.pieces[move.split('-')[1]]);
  return pick(random, attacks.length > 0 && random() < 0.8 ? attacks : moves);
}

function playOut(seed, settings, watch = () => {}) {
  const random = seeded(seed);
  const empty = table({ board: pick(random, BOARD_NAMES), ...settings }, pick(random, [0, 1]));
  let game = deployed(empty, [shuffleLayout(random), shuffleLayout(random)]);
  while (!junqi.outcome(game.referee)) {
    game = act(game, junqi.turn(game.referee), randomMove(game, random));
    watch(game);
  }
  return game;
}

function passesAudit({ start, told }, steps, viewer) {
  let state = start;
  return steps.every((step, index) => {
    const after = junqi.apply(state, step);
    if (after.ok) state = after.value;
    return after.ok && junqi.conceal(state, step, viewer) === told[VIEWERS.indexOf(viewer)][index];
  });
}

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

describe('setting up', () => {
  const move = deployMove(LAYOUTS[1], SALTS[1]);
  const half = (settings) => act(table(settings, 1), 0, deployMove(LAYOUTS[0], SALTS[0]));
  const known = (view) => Object.values(symbolsOf(view)).filter((piece) => piece[1] !== '?').length;

  test('play starts when both have set up, with the first seat as south', () => {
    const games = [table({}, 1), half(), act(half(), 1, move)];
    const waiting = games.map(({ referee }) => [
      junqi.turn(referee),
      junqi.awaits(referee, 0),
      junqi.awaits(referee, 1),
    ]);
    expect(waiting).toEqual([
      [null, true, true],
      [null, false, true],
      [1, false, true],
    ]);
    expect(symbolsOf(games[2].views[1])).toMatchObject({ a7: 'S6', d12: 'SF', e6: 'N?' });
    expect(symbolsOf(games[2].views[0])).toMatchObject({ a7: 'S?', e6: 'N7', d1: 'NF' });
  });

  test('a layout is held back until the opponent has sealed', () => {
    expect([table({}).views[1], half().views[1]].map((view) => junqi.withholds(view, 0, move))).toEqual([true, false]);
  });

  test('an open game shows both armies, but only once both are in', () => {
    expect(half({ open: true }).views.map(known)).toEqual([25, 0, 0]);
    expect(act(half({ open: true }), 1, move).views.map(known)).toEqual([50, 50, 50]);
    expect(act(half(), 1, move).views.map(known)).toEqual([25, 25, 0]);
  });

  test('an open game refuses a layout other than the sealed one', () => {
    const text = `open ${LAYOUTS[1]} ${SALTS[1]} ${PRESETS[2].layout} ${SALTS[0]}`;
    expect(junqi.apply(half({ open: true }).views[1], { seat: 1, text }).problem.code).toBe('broken-seal');
  });

  test.each([
    [0, move, 'deployed'],
    [0, 'e6-e7', 'not-set-up'],
    [1, `sealed ${'0'.repeat(64)}`, 'not-set-up'],
    [1, deployMove(LAYOUTS[1], 'salt'), 'bad-setup'],
    [1, deployMove(LAYOUTS[1].replace('2', '9'), SALTS[1]), 'piece-count'],
  ])('seat %i may not play "%s"', (seat, asked, code) => {
    expect(junqi.judge(half().referee, seat, asked).problem.code).toBe(code);
  });
});

test("every viewer's state agrees with the referee's, and shows exactly what it may", () => {
  const reasons = seeds(16).map((seed) => {
    const open = seed % 4 === 0;
    const game = playOut(seed, { open }, ({ referee, views, told }) => {
      const all = Object.entries(symbolsOf(referee));
      const leaderless = ['S', 'N'].filter((letter) => !all.some(([, piece]) => piece === `${letter}9`));
      const facts = (state, viewer, show) => {
        const pieces = Object.entries(symbolsOf(state)).map(([station, piece]) => station + show(piece));
        return JSON.stringify([
          junqi.turn(state),
          junqi.outcome(state),
          legalMoves(state, viewer ?? 2).sort(),
          pieces.sort(),
        ]);
      };
      VIEWERS.forEach((viewer, index) => {
        const mine = viewer === null ? '' : junqi.sideOf(referee, viewer)[0].toUpperCase();
        const shown = (piece) => open || piece[0] === mine || (piece[1] === 'F' && leaderless.includes(piece[0]));
        const allowed = facts(referee, viewer, (piece) => (shown(piece) ? piece : `${piece[0]}?`));
        expect(facts(views[index], viewer, (piece) => piece)).toBe(allowed);
        expect(told[index].at(-1)).toMatch(/^[ -{}~]{1,200}$/);
      });
    });
    expect(VIEWERS.map((viewer) => passesAudit(game, game.steps, viewer))).toEqual([true, true, true]);
    return junqi.outcome(game.referee).reason;
  });
  expect(new Set(reasons).size).toBeGreaterThanOrEqual(3);
});

test('two games that differ only in unseen ranks look the same', () => {
  /** What the rules make public: who stands where, the flag of a side without its marshal, and the ending. */
  const publicFacts = ({ referee: { pieces, ending } }) => {
    const all = Object.entries(pieces);
    const led = (side) => all.some(([, piece]) => piece.side === side && piece.kind === '9');
    return JSON.stringify([ending, all.map(([at, { id, side, kind }]) => [at, id, kind === 'F' && !led(side)]).sort()]);
  };
  const unsealed = (value) => JSON.stringify(value).replace(/[0-9a-f]{64}/g, '');
  let fightsOfOtherRanks = 0;
  for (const seed of seeds(100)) {
    const random = seeded(seed);
    const empty = table({ board: BOARD_NAMES[seed % 2] }, pick(random, [0, 1]));
    const [mine, theirs] = [shuffleLayout(random), shuffleLayout(random)];
    const slot = () => Math.floor(random() * 30);
    const other = seeds(1 + seed).reduce((layout) => swap(layout, slot(), slot()).value ?? layout, theirs);
    let [a, b] = [deployed(empty, [mine, theirs]), deployed(empty, [mine, other])];
    for (let count = 0; count < 60 && publicFacts(a) === publicFacts(b); count++) {
      const [seenA, seenB] = [a, b].map(({ views, told }) => unsealed([views[0], told[0], views[2], told[2]]));
      expect(seenB).toBe(seenA);
      const [fightA, fightB] = [a, b].map(({ referee }) => referee.moves.at(-1)).map((move) => move?.fight && move);
      if (JSON.stringify(fightA) !== JSON.stringify(fightB)) fightsOfOtherRanks++;

      const attempt = [0, 1].map(() => pick(random, Object.keys(a.referee.pieces))).join('-');
      expect(junqi.judge(b.referee, 0, attempt).problem).toEqual(junqi.judge(a.referee, 0, attempt).problem);

      const seat = junqi.turn(a.referee);
      if (seat === null) break;
      const move = randomMove(a, random);
      if (move !== 'timeout' && !legalMoves(b.referee, seat).includes(move)) break;
      [a, b] = [act(a, seat, move), act(b, seat, move)];
    }
  }
  expect(fightsOfOtherRanks).toBeGreaterThan(50);
});

describe('the replay after a game', () => {
  test('refuses every false or missing verdict, flag and ending', () => {
    const lies = (text) =>
      [
        ...['', ' win', ' lose', ' both'].map((verdict) => text.replace(/ (win|lose|both)/, verdict)),
        text.replace(/ flag:\w+/, ''),
        text.replace(/ flag:(.)/, (_, x) => ` flag:${{ b: 'd', d: 'b', h: 'j', j: 'h' }[x]}`),
        ...['b1', 'd1', 'b12', 'd12', 'h1', 'j17'].map((station) => `${text} flag:${station}`),
        ...['', ' end:flag:south', ' end:immobile:draw', ' end:no-move:north'].map((end) =>
          text.replace(/( end:.*)?$/, end),
        ),
      ].filter((lie) => lie !== text);
    for (const seed of seeds(8)) {
      let { start: state, steps } = playOut(seed);
      for (const { seat, text } of steps) {
        expect(lies(text).filter((lie) => junqi.apply(state, { seat, text: lie }).ok)).toEqual([]);
        state = must(junqi.apply(state, { seat, text }));
      }
    }
  });

  test.each([
    ['another layout', deployMove(must(swap(LAYOUTS[0], 0, 1)), SALTS[0])],
    ['another salt', deployMove(LAYOUTS[0], SALTS[1])],
    ['only the seal', deployed(table({}), LAYOUTS).told[1][0]],
  ])('catches a referee who publishes %s', (_name, text) => {
    const game = deployed(table({}), LAYOUTS);
    expect(passesAudit(game, game.steps, 1)).toBe(true);
    expect(passesAudit(game, [{ seat: 0, text }, game.steps[1]], 1)).toBe(false);
  });
});

test('no text makes a state throw', () => {
  const station = fc.constantFrom(...boardOf('standard').stations, 'z99', 'a0', 'a07');
  const word = fc.oneof(
    fc.constantFrom(
      'win',
      'lose',
      'both',
      'timeout',
      'deploy',
      'sealed',
      'open',
      'end:flag:south',
      ...LAYOUTS,
      ...SALTS,
    ),
    station.map((each) => `flag:${each}`),
    fc.string(),
  );
  const head = fc.oneof(
    word,
    fc.constantFrom('a7-a6', 'c7-c6', 'a7-b8'),
    fc.tuple(station, station).map((ends) => ends.join('-')),
  );
  const states = [table({}).referee, ...deployed(table({}), LAYOUTS).views];
  fc.assert(
    fc.property(fc.constantFrom(...states), head, fc.array(word, { maxLength: 4 }), (state, first, rest) => {
      const text = [first, ...rest].join(' ');
      expect(() => [junqi.apply(state, { seat: 0, text }), junqi.judge(state, 0, text)]).not.toThrow();
    }),
    { seed: 1, numRuns: 2000 },
  );
});
