import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { playerOf, randomMove, said } from '../../../tests/support/junqi-positions';
import { must } from '../../../tests/support/must';
import { pick, seeded } from '../../base/random';
import { piecesFrom } from './exercise';
import { fourJunqi, legalMoves, symbolsOf } from './junqi';
import { PRESETS, shuffleLayout } from './layout';
import { SIDES } from './piece';
import { SIGHTS, USUAL_FOUR } from './settings';
import { deployMove } from './setup';
import { flagShown } from './state';

const { judged, told, play } = playerOf(fourJunqi);

/** Each side's flag, and a piece that keeps it in. */
const FLAGS = 'SFh17 EFq10 NFj1 WFa8';
const SPARES = { S: 'S2i15', E: 'E2o9', N: 'N2i3', W: 'W2c9' };

/** South is to move. The sides in `bare` have no spare piece, and those in `out` nothing at all. */
function position(pieces, { bare = '', out = '', ...more } = {}) {
  const spares = Object.values(SPARES).filter((piece) => !bare.includes(piece[0]));
  const all = [FLAGS, ...spares, pieces].join(' ').split(' ');
  const gone = SIDES.filter((side) => out.includes(side[0].toUpperCase()));
  return {
    ...fourJunqi.start(USUAL_FOUR, 0),
    armies: Object.fromEntries(SIDES.map((side) => [side, { seal: '', secret: null }])),
    pieces: piecesFrom(all.filter((piece) => !out.includes(piece[0])).join(' ')),
    out: Object.fromEntries(gone.map((side) => [side, 'resign'])),
    ...more,
  };
}

const giveUp = (state, seat, reason = 'resign') => said(fourJunqi.apply(state, { seat, text: `out ${reason}` }));
const sidesOnBoard = ({ pieces }) => SIDES.filter((side) => Object.values(pieces).some((piece) => piece.side === side));

describe('turns', () => {
  test.each([
    ['', 'south east north west south'],
    ['E', 'south north west south north'],
    ['EN', 'south west south west south'],
  ])('with "%s" out they go %s', (out, order) => {
    const after = (count) => play(position('', { out }), ...Array(count).fill('timeout')).toMove;
    expect([0, 1, 2, 3, 4].map(after).join(' ')).toBe(order);
  });

  test('whoever opens is South, and partners face each other', () => {
    const { sides } = fourJunqi.start(USUAL_FOUR, 1);
    const teams = fourJunqi.teams(USUAL_FOUR).map((team) => team.map((seat) => sides[seat]));
    expect(teams).toEqual([
      ['west', 'east'],
      ['south', 'north'],
    ]);
  });

  test.each([
    ['a partner cannot be attacked', 'S5g12 N4g9', 'g12-g9', 'occupied'],
    ['a partner blocks', 'S5g12 N4g9', 'g12-g7', 'out-of-reach'],
    ['a partner’s piece cannot be moved', 'N5g12', 'g12-g11', 'not-yours'],
    ['anyone may use any camp', 'S5l11', 'l11-m10', 'l11-m10'],
    ['and is safe there', 'S5l11 W2m10', 'l11-m10', 'in-camp'],
    ['either enemy can be attacked', 'S5g12 W6f11', 'g12-f11', 'g12-f11 lose'],
    ['a fallen marshal shows its own flag only', 'SBk12 E9l11', 'k12-l11', 'k12-l11 both flag:q10'],
    ['two show both', 'S9g12 W9f11', 'g12-f11', 'g12-f11 both flag:h17 flag:a8'],
    ['there is no free pass', '', 'timeout', 'not-a-move'],
    ['going out is not a move', '', 'out resign', 'not-a-move'],
  ])('%s', (_name, pieces, move, expected) => expect(judged(position(pieces), move)).toBe(expected));
});

describe('going out', () => {
  test.each([
    ['a flag is taken', 'S5p10', {}, 'p10-q10 win out:east:flag'],
    ['a flag is bombed', 'SBp10', {}, 'p10-q10 both out:east:flag'],
    ['the flag comes before being shut in', 'S5p10', { bare: 'E' }, 'p10-q10 win out:east:flag'],
    ['the defender has no mobile piece left', 'S5g12 W4f11 WMa7 W9a10', { bare: 'W' }, 'g12-f11 win out:west:no-move'],
    ['the mover has none', 'S4g12 W5f11', { bare: 'S' }, 'g12-f11 lose out:south:no-move'],
    ['the mover’s last enters a headquarters', 'S4j16', { bare: 'S' }, 'j16-j17 out:south:no-move'],
    ['the mover’s rest is walled in', 'S4j16 S3g17 SMg16', { bare: 'S' }, 'j16-j17 out:south:no-move'],
    [
      'the defender’s rest is walled in by its own team',
      'S5g12 W4f11 W5a7 WMb7',
      { bare: 'W' },
      'g12-f11 win out:west:no-move',
    ],
    ['a partner’s piece is a wall too', 'S5g12 W4f11 W5a7 E3b7', { bare: 'W' }, 'g12-f11 win out:west:no-move'],
    ['an enemy’s is not', 'S5g12 W4f11 W5a7 N9b7', { bare: 'W' }, 'g12-f11 win'],
    ['nobody else is tested', 'S5g12', { bare: 'ENW' }, 'g12-g11'],
    [
      'the defender goes first, then the mover',
      'S5g12 W5f11',
      { bare: 'SW' },
      'g12-f11 both out:west:no-move out:south:no-move',
    ],
    ['a flag’s taker is shut in there', 'S5p10', { bare: 'S' }, 'p10-q10 win out:east:flag out:south:no-move'],
    ['a team loses with its second seat', 'S5p10', { out: 'W' }, 'p10-q10 win out:east:flag end:flag:north'],
    ['the mover’s team too', 'S4g12 W5f11', { bare: 'S', out: 'N' }, 'g12-f11 lose out:south:no-move end:no-move:east'],
    [
      'the last of both teams fall, and the attacker wins',
      'S5g12 W5f11',
      { bare: 'SW', out: 'NE' },
      'g12-f11 both out:west:no-move end:no-move:south',
    ],
  ])('%s', (_name, pieces, more, step) => expect(judged(position(pieces, more), step.split(' ')[0])).toBe(step));

  test('all its pieces go at once, its turn is skipped, and its partner plays on', () => {
    const after = play(position('S5p10'), 'p10-q10');
    expect(sidesOnBoard(after)).toEqual(['south', 'north', 'west']);
    expect(after.toMove).toBe('north');
    expect(fourJunqi.dropOut.isOut(after, 1)).toBe(true);
    expect(fourJunqi.outcome(after)).toBeNull();
  });

  test.each([
    [0, 'resign', 'east'],
    [1, 'left', 'south'],
  ])('seat %i goes out by "%s", and %s is to move', (seat, reason, toMove) => {
    const after = giveUp(position(''), seat, reason);
    expect(after).toMatchObject({ toMove, out: { [SIDES[seat]]: reason }, ending: null });
    expect(sidesOnBoard(after)).not.toContain(SIDES[seat]);
  });

  test('a seat that is out wins with its partner', () => {
    expect(fourJunqi.outcome(giveUp(position('', { out: 'NE' }), 3))).toEqual({ winners: [0, 2], reason: 'resign' });
  });

  test.each([
    ['twice', position('', { out: 'E' }), 'not-your-turn'],
    ['after the end', giveUp(position('', { out: 'N' }), 0), 'over'],
    ['before play', fourJunqi.start(USUAL_FOUR, 0), 'not-set-up'],
  ])('nobody goes out %s', (_name, state, code) => expect(giveUp(state, 1)).toBe(code));

  test('a seat’s fifth timeout puts it out', () => {
    const fourEach = play(position(''), ...Array(16).fill('timeout'));
    expect(fourEach.out).toEqual({});
    expect(play(fourEach, 'timeout').out).toEqual({ south: 'timeouts' });
    expect(fourJunqi.outcome(play(fourEach, 'timeout', 'timeout', 'timeout'))).toEqual({
      winners: [1, 3],
      reason: 'timeouts',
    });
  });

  test.each([
    ['g12-f11 win out:west:flag', 'false-ending'],
    ['g12-f11 win out:east:no-move', 'false-ending'],
    ['g12-f11 lose out:south:no-move', 'false-ending'],
    ['g12-f11 win flag:q10', 'false-flag'],
  ])('a viewer sees through "%s"', (step, code) => expect(told(position('S5g12 W?f11'), step)).toBe(code));
});

describe('a seat that is in, with no legal move', () => {
  /** South's last mobile piece has its own team on every side but one, where an enemy is in a camp. */
  const HELD = 'S5g14 SMg13 SMg15 SMh14 N2h15 W3h13';

  test('an enemy in a neighbouring camp keeps it in, and a partner there does not', () => {
    const lastFight = (pieces) => judged(position(`${pieces} S4k12 E5l11`, { bare: 'S' }), 'k12-l11');
    expect(lastFight(HELD)).toBe('k12-l11 lose');
    expect(lastFight(HELD.replace('W3', 'N3'))).toBe('k12-l11 lose out:south:no-move');
  });

  test('with a timer it waits for its turn to run out', () => {
    const state = position(HELD, { bare: 'S' });
    expect(legalMoves(state, 0)).toEqual([]);
    expect(fourJunqi.forcedMove(state, 0)).toBeNull();
    expect(play(state, 'timeout')).toMatchObject({ toMove: 'east', timeouts: { south: 1 } });
  });

  test('with no timer its timeout falls at once', () => {
    const state = position(HELD, { bare: 'S', timer: false });
    expect([0, 1, 2, 3].map((seat) => fourJunqi.forcedMove(state, seat))).toEqual(['timeout', null, null, null]);
    expect(told(state, judged(state, 'timeout'))).toMatchObject({ toMove: 'east', timeouts: { south: 1 } });
  });

  test('with no timer a seat that can move has no timeout', () => {
    const state = position('', { timer: false });
    expect(fourJunqi.forcedMove(state, 0)).toBeNull();
    expect(told(state, 'timeout')).toBe('not-a-move');
  });
});

describe('quiet moves', () => {
  test.each([
    [69, 'g12-g11'],
    [70, 'g12-g11 end:quiet:draw'],
    [70, 'g12-f11 win'],
  ])('after %i: %s', (quiet, step) =>
    expect(judged(position('S5g12 W4f11', { quiet }), step.split(' ')[0])).toBe(step),
  );

  test('a fight starts the count again, and a timeout or a resignation leaves it', () => {
    const state = position('S5g12 W4f11', { quiet: 70 });
    expect(play(state, 'g12-f11').quiet).toBe(0);
    expect(play(state, 'timeout')).toMatchObject({ quiet: 70, ending: null });
    expect(giveUp(state, 0)).toMatchObject({ quiet: 70, ending: null });
  });

  test('a team that is out on the 71st has lost', () => {
    const state = position('S4j16', { bare: 'S', out: 'N', quiet: 70 });
    expect(judged(state, 'j16-j17')).toBe('j16-j17 out:south:no-move end:no-move:east');
  });
});

describe('who sees what', () => {
  const VIEWERS = [0, 1, 2, 3, null];

  function act({ referee, views }, seat, text) {
    const after = must(fourJunqi.apply(referee, { seat, text }));
    const tell = (view, viewer) =>
      fourJunqi.apply(view, { seat, text: fourJunqi.conceal(after, { seat, text }, viewer) });
    return { referee: after, views: views.map((view, index) => must(tell(view, VIEWERS[index]))) };
  }

  function deployed(armies, layouts, first = 0) {
    const start = fourJunqi.start({ ...USUAL_FOUR, armies }, first);
    const empty = { referee: start, views: VIEWERS.map(() => start) };
    return layouts.reduce((game, layout, seat) => act(game, seat, deployMove(layout, String(seat).repeat(32))), empty);
  }

  const knownSides = (view) => {
    const known = Object.values(symbolsOf(view)).filter((symbol) => symbol[1] !== '?');
    return [...'SENW'].filter((letter) => known.some((symbol) => symbol[0] === letter)).join('');
  };

  test.each([
    ['hidden', 4, ['S', 'E', 'N', 'W', '']],
    ['partner', 4, ['SN', 'EW', 'SN', 'EW', '']],
    ['open', 3, ['S', 'E', 'N', '', '']],
    ['open', 4, Array(5).fill('SENW')],
  ])('%s, once %i have set up', (armies, count, expected) => {
    const layouts = PRESETS.slice(0, count).map(({ layout }) => layout);
    expect(deployed(armies, layouts).views.map(knownSides)).toEqual(expected);
  });

  /** The referee's board, with only the ranks that this viewer may know, whether it is in or out. */
  function boardFor(referee, viewer) {
    const symbols = symbolsOf(referee);
    return Object.entries(referee.pieces).map(([station, { side, kind }]) => {
      const seat = referee.sides.indexOf(side);
      const isPartner = viewer !== null && seat % 2 === viewer % 2;
      const seesArmy = { hidden: seat === viewer, partner: isPartner, open: true }[referee.sight];
      const isShown = seesArmy || (kind === 'F' && flagShown(referee, side));
      return `${station}${isShown ? symbols[station] : `${symbols[station][0]}?`}`;
    });
  }

  const boardIn = (view) => Object.entries(symbolsOf(view)).map((entry) => entry.join(''));
  const publicFacts = ({ toMove, quiet, timeouts, out, ending }) => ({ toMove, quiet, timeouts, out, ending });

  function randomStep(referee, random) {
    const stillIn = [0, 1, 2, 3].filter((seat) => !fourJunqi.dropOut.isOut(referee, seat));
    if (random() < 0.003) return [pick(random, stillIn), 'out left'];
    const move = randomMove(referee, random);
    return [fourJunqi.turn(referee), move === 'timeout' ? move : judged(referee, move)];
  }

  test.each(SIGHTS)('in any %s game, each viewer agrees with the referee and sees exactly what it may', (armies) => {
    const property = fc.property(fc.integer(), (seed) => {
      const random = seeded(seed);
      const layouts = SIDES.map(() => shuffleLayout(random));
      let game = deployed(armies, layouts, pick(random, [0, 1, 2, 3]));
      while (!game.referee.ending) {
        game = act(game, ...randomStep(game.referee, random));
        const { referee, views } = game;
        expect(views.map(publicFacts)).toEqual(VIEWERS.map(() => publicFacts(referee)));
        expect(views.map((view) => boardIn(view).sort().join())).toEqual(
          VIEWERS.map((viewer) => boardFor(referee, viewer).sort().join()),
        );
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2, endOnFailure: true });
  });
});
