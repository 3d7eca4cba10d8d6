import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { HOLD_MS } from '../../shared/server/hall/seat-timer';
import { Club, place } from './club';
import { counting, useCounting } from './counting';
import { agreed, play, Scene, seconds } from './scene';

useCounting();

const NAMES = ['Ann', 'Bob', 'Cy', 'Di'];
/** From 4 after the first round, it takes six more moves to reach 20. */
const TO_TWENTY = '3 3 3 3 3 1';

/** Four people in a hall's room, who have each moved once. It is Ann's turn. */
async function fourInARoom(settings = counting(), password?: string) {
  const club = await new Club().open();
  const players = [];
  for (const name of NAMES) players.push(await club.enter(name, { password, wanted: place('any', settings) }));
  await club.together(...players);
  await play('1 1 1 1', ...players);
  const [ann, bob, cy, di] = players;
  return { club, time: club.time, players, ann, bob, cy, di };
}

describe('a room', () => {
  test('has the seats of its game, and starts once all are taken', async () => {
    const club = await new Club().open();
    const ann = await club.enter('Ann', { wanted: place(2, counting()) });
    await club.enter('Bob', { wanted: { ...place(2), orOther: true } });
    await club.enter('Cy', { wanted: place(3) });
    await club.time.pass(500);
    expect(ann.state.lobby.rooms[0].seats.map((seat) => seat?.name)).toEqual(['Bob', undefined, 'Ann', 'Cy']);
    expect(ann.state.session.table).toBeNull();
    await club.enter('Di', { wanted: place('any') });
    expect(ann.table.header.players.map(({ name }) => name)).toEqual(['Bob', 'Di', 'Ann', 'Cy']);
  });

  test('refuses a seat that its game does not have', async () => {
    const ann = await (await new Club().open()).enter('Ann');
    expect(await ann.refusal('go', place(2))).toBe('seat-taken');
  });

  test('takes a game for two once the four have gone', async () => {
    const { club, players, ann, bob } = await fourInARoom();
    for (const player of players) await player.do('stand');
    await ann.do('go', place(0));
    await bob.do('go', place(1));
    await club.together(ann, bob);
    expect(ann.table.header.settings).toEqual(USUAL_GOMOKU);
  });
});

describe('a game', () => {
  test('is won by a team, on every screen and in every History', async () => {
    const { club, players } = await fourInARoom();
    const spectator = await club.enter('Ed', { wanted: place('watch') });
    await play(TO_TWENTY, ...players);
    expect(spectator.table.outcome).toEqual({ winners: [1, 3], reason: 'twenty' });
    for (const player of players) expect(agreed(player)).toEqual(agreed(spectator));
    for (const [seat, player] of players.entries()) expect(await player.results()).toEqual([seat % 2 ? 'won' : 'lost']);
    expect(club.log.at(-1)).toContain('Bob & Di wins');
  });

  test('changes no rating', async () => {
    const { club, players } = await fourInARoom(counting(), 'a password');
    await play(TO_TWENTY, ...players);
    expect(club.ladder.map(({ games }) => games)).toEqual([0, 0, 0, 0]);
  });

  test('goes on without a seat that resigns, and its partner can still win for both', async () => {
    const { players, ann, bob } = await fourInARoom();
    await bob.do('act', { kind: 'resign' });
    expect(ann.table.over).toBe(false);
    expect(await bob.refusal('act', { kind: 'resign' })).toBe('out');
    await play(TO_TWENTY, ...players);
    expect(bob.table.outcome).toEqual({ winners: [1, 3], reason: 'twenty' });
  });

  test('ends when both partners are out', async () => {
    const { ann, bob, di } = await fourInARoom();
    for (const player of [bob, di]) await player.do('act', { kind: 'resign' });
    expect(ann.table.outcome).toEqual({ winners: [0, 2], reason: 'resign' });
  });

  test('goes on without someone who leaves, who is free to sit elsewhere but not there', async () => {
    const { club, ann, bob, cy, di } = await fourInARoom();
    await bob.do('stand');
    await club.time.pass(500);
    expect(bob.state.session.table).toBeNull();
    expect(bob.notices).toEqual([]);
    expect(await bob.refusal('go', place(1))).toBe('seat-taken');
    expect(await bob.refusal('go', place(0, USUAL_GOMOKU, 2))).toBeNull();
    await play('3 3 3 3 3 3', ann, cy, di);
    expect(ann.table.outcome.winners).toEqual([1, 3]);
  });

  test('outlasts a kill of the hall and of a player, with a seat out', async () => {
    const { club, players, bob, cy } = await fourInARoom();
    await bob.do('act', { kind: 'resign' });
    await club.open();
    await cy.start();
    await club.time.pass(6000);
    await club.together(...players);
    await play(TO_TWENTY, ...players);
    for (const player of players) expect(player.table.outcome).toEqual({ winners: [1, 3], reason: 'twenty' });
  });
});

describe('an offer', () => {
  test('of a draw needs everyone who is still in', async () => {
    const { ann, bob, cy, di } = await fourInARoom();
    await di.do('act', { kind: 'resign' });
    await ann.offer('draw');
    await bob.offer('draw', 'accept');
    expect(await bob.refusal('act', { kind: 'accept', offer: 'draw' })).toBe('no-offer');
    expect(await di.refusal('act', { kind: 'decline', offer: 'draw' })).toBe('no-offer');
    expect(ann.table.over).toBe(false);
    await cy.offer('draw');
    expect(di.table.outcome).toEqual({ winners: [], reason: 'agreed' });
  });

  test('takes an answer that crossed the move of someone who had accepted it', async () => {
    const { players, ann, bob, cy, di } = await fourInARoom();
    const mover = players[ann.table.turn];
    const [asker, late, other] = [ann, bob, cy, di].filter((player) => player !== mover);
    await asker.offer('draw');
    await mover.offer('draw', 'accept');
    await mover.ask('act', { kind: 'move', text: '1' });
    await late.offer('draw', 'accept');
    expect(late.notices).toEqual([]);
    expect(ann.table.offer.unanswered).toEqual([other.table.seat]);
  });

  test('falls when one declines', async () => {
    const { ann, bob, cy } = await fourInARoom();
    await ann.offer('draw');
    await bob.offer('draw', 'accept');
    await cy.offer('draw', 'decline');
    expect(ann.table.offer).toBeNull();
  });

  test('of an undo gives the turn back to the asker, but never a seat to someone who is out', async () => {
    const { ann, bob, cy, di } = await fourInARoom();
    await bob.offer('undo');
    for (const player of [ann, cy, di]) await player.offer('undo', 'accept');
    expect(ann.moves).toEqual(['1']);
    await di.do('act', { kind: 'resign' });
    expect(await ann.refusal('act', { kind: 'offer', offer: 'undo' })).toBe('no-undo');
  });

  test('of a rematch needs all four, keeps the score, and lets the next seat open', async () => {
    const { players, ann, bob, cy, di } = await fourInARoom();
    for (const player of [bob, di]) await player.do('act', { kind: 'resign' });
    for (const player of [ann, cy, di]) await player.offer('rematch');
    expect(ann.table.header.number).toBe(1);
    await bob.offer('rematch');
    for (const { table } of players)
      expect(table).toMatchObject({ header: { number: 2 }, wins: [1, 0, 1, 0], turn: 1 });
  });

  test('of a rematch cannot change the number of seats', async () => {
    const { ann } = await fourInARoom();
    const terms = { first: 0, settings: USUAL_GOMOKU };
    expect(await ann.refusal('act', { kind: 'offer', offer: 'rematch', terms })).toBe('other-seats');
  });
});

describe('a clock', () => {
  test('runs while someone else is away, and stops once the table needs them', async () => {
    const { time, ann, bob } = await fourInARoom(counting(100));
    bob.machine.kill();
    await time.pass(10_000);
    await ann.move('1');
    await time.pass(30_000);
    expect(seconds(ann)).toEqual([90, 100, 100, 100]);
  });

  test('that runs out puts only its own seat out', async () => {
    const { time, bob } = await fourInARoom(counting(10));
    await time.pass(12_000);
    expect(bob.table).toMatchObject({ over: false, turn: 1 });
    expect(seconds(bob)).toEqual([0, 8, 10, 10]);
  });
});

describe('someone who is away', () => {
  async function bobAway() {
    const table = await fourInARoom();
    table.bob.machine.kill();
    await table.ann.move('1');
    return table;
  }

  test('is put out by all the others together, after the table has waited 60 s', async () => {
    const { time, ann, cy, di } = await bobAway();
    await time.pass(50_000);
    expect(await ann.refusal('act', { kind: 'claim' })).toBe('no-claim');
    await time.pass(11_000);
    for (const player of [ann, cy]) await player.do('act', { kind: 'claim' });
    expect(ann.table.turn).toBe(1);
    await di.do('act', { kind: 'claim' });
    expect(ann.table).toMatchObject({ over: false, turn: 2 });
  });

  test('cannot be claimed against while the table does not need them', async () => {
    const { time, ann, cy } = await fourInARoom();
    cy.machine.kill();
    await time.pass(70_000);
    expect(await ann.refusal('act', { kind: 'claim' })).toBe('no-claim');
  });

  test('comes back to their seat, and the claims so far are void', async () => {
    const { club, time, ann, bob, cy, di } = await bobAway();
    await time.pass(61_000);
    for (const player of [ann, cy]) await player.do('act', { kind: 'claim' });
    await club.together(await bob.start());
    bob.machine.kill();
    await time.pass(65_000);
    await di.do('act', { kind: 'claim' });
    expect(ann.table.turn).toBe(1);
  });

  test('gains no time from a third player who comes and goes', async () => {
    const { club, time, ann, cy } = await bobAway();
    await time.pass(30_000);
    cy.machine.kill();
    await time.pass(10_000);
    await club.together(await cy.start());
    await time.pass(21_000);
    expect(ann.app.state().session.claimInMs).toBe(0);
  });

  test('loses only their own seat when the hall stops keeping it', async () => {
    const { time, ann } = await bobAway();
    await time.pass(HOLD_MS + 5000);
    expect(ann.table).toMatchObject({ over: false, turn: 2, left: [false, true, false, false] });
  });
});

describe('at one machine', () => {
  test('the screen shows each seat in turn, and the game is resumed after a crash', async () => {
    const ann = await new Scene().person('Ann');
    await ann.do('playHere', counting());
    const seats = [];
    for (const move of '1 1 1 1 1'.split(' ')) {
      seats.push(ann.table.seat);
      await ann.move(move);
    }
    expect(seats).toEqual([0, 1, 2, 3, 0]);
    await ann.start();
    await ann.offer('undo');
    expect(ann.table).toMatchObject({ seat: 0, turn: 0 });
  });

  test('the computer takes every other seat', async () => {
    const ann = await new Scene().person('Ann');
    await ann.do('playComputer', { settings: counting(), wish: 'first' });
    await ann.move('1');
    for (const move of ['2', '3', '2']) {
      ann.machine.engine.answer(move);
      await ann.host.lan.time.pass(400);
    }
    expect(ann.machine.engine.jobs.map(({ job }) => job.seat)).toEqual([1, 2, 3]);
    expect(ann.moves).toEqual(['1', '2', '3', '2']);
  });
});

test('a tournament is for two', async () => {
  const club = await new Club().open();
  const opened = club.running.hall.tournaments.open({ system: 'round-robin', settings: counting() });
  expect(opened).toMatchObject({ problem: { code: 'not-for-two' } });
});
