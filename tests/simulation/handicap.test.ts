import { describe, expect, test } from 'vitest';
import { gomoku } from '../../shared/games/gomoku/gomoku';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { hasHandicap, titleOf } from '../../shared/games/registry';
import { Club } from './club';
import { FIVE, game, play, Scene, seconds, timed } from './scene';

const HANDICAP = { ...timed(5), handicap: { marks: true, time: 2, stones: 2 } };

const rematchAs = (terms) => ({ kind: 'offer', offer: 'rematch', terms });

/** Gus asks for the handicap, though Hana would like Black too. */
async function withHandicap(seed = 1) {
  const scene = new Scene(seed);
  const host = await scene.person('Hana', { wish: 'first' });
  const guest = await scene.person('Gus', { game: HANDICAP, wish: 'first' });
  await scene.meet(host, guest);
  return { scene, host, guest };
}

describe('a handicap', () => {
  test.each([1, 2, 3, 4])('goes to whom the invitation says, with no lot (seed %i)', async (seed) => {
    const { host } = await withHandicap(seed);
    expect(host.table.header.first).toBe(1);
  });

  test('gives Black more time, and stones that count towards five', async () => {
    const { host, guest } = await withHandicap();
    expect(seconds(host)).toEqual([300, 600]);
    expect(gomoku.start(HANDICAP, 0).position.setup.black).toEqual(['h8', 'j9']);
    await play('d8 a1 e8 a3 f8 a5 g8', host, guest);
    expect(host.table.outcome).toEqual({ winners: [1], reason: 'five' });
  });

  test('stays with its player in a rematch', async () => {
    const { host, guest } = await withHandicap();
    for (const player of [host, guest]) await player.offer('rematch');
    expect(host.table.header).toMatchObject({ number: 2, first: 1 });
  });

  test('is marked in History', async () => {
    const { host, guest } = await withHandicap();
    await guest.move('a1');
    expect((await host.ask('history', { search: 'handicap', offset: 0 })).found).toBe(1);
  });

  test('does not move a hall’s ladder', async () => {
    const club = await new Club().open();
    const [ann, bob] = await club.pair(HANDICAP, 'secret');
    await play(FIVE, ann, bob);
    expect(club.ladder.map(({ games }) => games)).toEqual([0, 0]);
  });
});

describe('a rematch on other terms', () => {
  test('is shown to the other player, and begins as offered, also after a crash', async () => {
    const { scene, host, guest } = await game();
    await play(FIVE, host, guest);
    const terms = { first: 0, settings: HANDICAP };
    await guest.do('act', rematchAs(terms));
    await host.start();
    await scene.time.pass(2000);
    expect(host.table.offer.terms).toEqual(terms);
    await host.offer('rematch', 'accept');
    expect(guest.table.header).toMatchObject({ number: 2, wins: [1, 0], ...terms });
  });

  test('does not agree with a plain offer that crosses it', async () => {
    const { host, guest } = await game();
    await guest.do('act', rematchAs({ first: 0, settings: USUAL_GOMOKU }));
    expect(await host.refusal('act', rematchAs(undefined))).toBe('offer-stands');
  });

  test.each([0, 1])('cannot be offered to a copy that lacks them, at seat %i', async (old) => {
    const scene = new Scene();
    const players = [await scene.person('Hana'), await scene.person('Gus')];
    players[old].lacks('handicap');
    await scene.meet(players[0], players[1]);
    expect(await players[1 - old].refusal('act', rematchAs({ first: 0, settings: HANDICAP }))).toBe(
      'needs-newer-there',
    );
  });

  test('is not shown to a spectator who could not follow it', async () => {
    const { scene, host, guest } = await game();
    const cy = await scene.person('Cy');
    cy.lacks('handicap');
    await cy.do('watch', { address: host.address });
    await guest.do('act', rematchAs({ first: 0, settings: HANDICAP }));
    await host.offer('rematch', 'accept');
    expect(cy.table.header.number).toBe(1);
    expect(cy.notices).toEqual(['needs-newer']);
  });
});

test.each([1, 2, 3, 4, 5, 6])('with Either, no lot gives the help to the one who offers it (seed %i)', async (seed) => {
  const scene = new Scene(seed);
  const child = await scene.person('Kit');
  const handicap = { marks: true, time: 1, stones: 0 };
  const parent = await scene.person('Pat', { game: { ...USUAL_GOMOKU, handicap }, wish: 'either' });
  await scene.meet(child, parent);
  expect(child.table.header.first).toBe(child.table.seat);
});

test('more time is no handicap in a game with no clock', () => {
  const settings = { ...USUAL_GOMOKU, handicap: { marks: false, time: 2, stones: 0 } };
  expect(titleOf(settings).en).toBe('Gomoku · Freestyle · 15×15');
  expect(hasHandicap(settings)).toBe(false);
});

test('two who invite each other, and each want the help, are asked', async () => {
  const scene = new Scene();
  const chosen = { game: { ...USUAL_GOMOKU, handicap: { marks: true, time: 1, stones: 0 } }, wish: 'first' };
  const [ann, bob] = [await scene.person('Ann', chosen), await scene.person('Bob', chosen)];
  await ann.ask('invite', { address: bob.address });
  await bob.do('invite', { address: ann.address });
  expect([...ann.state.invitations, ...bob.state.invitations]).toMatchObject([{ differences: ['handicap'] }]);
});
