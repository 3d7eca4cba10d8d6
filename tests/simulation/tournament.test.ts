import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { PRESETS } from '../../shared/games/junqi/layout';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { makeClientMessage } from '../../shared/protocol/messages';
import { place } from './club';
import { Evening, evening, part } from './evening';
import { FIVE, handOver, play, seconds, timed } from './scene';

const FOUR = 'Ann Bob Cy Di';
const RENJU = { ...USUAL_GOMOKU, rule: 'renju' } as const;
const namesOf = (pairs) => pairs.map((pair) => pair.map(({ name }) => name));
const exported = (club, file) => club.running.desk.exportEvent().value.find(({ name }) => name === file).content;

describe('rounds', () => {
  test('everyone is seated, told where they stand, and moved on, in a hall with too few rooms', async () => {
    const club = await evening(`${FOUR} Eva`, RENJU, { rooms: 1 });
    expect(part(club.named('Ann'))).toMatchObject({ stage: 'entering', status: 'ready', players: 5 });
    const [[black, white]] = await club.round();
    const bye = club.named(club.view.byes[0]);
    expect(black.table).toMatchObject({ seat: 0, turn: 0, header: { settings: RENJU } });
    expect(part(white)).toMatchObject({ round: 1, rounds: 3, status: 'playing', opponent: black.name, room: 1 });
    expect(part(bye)).toMatchObject({ status: 'bye', opponent: null, points: 1 });
    expect(bye.state.lobby.rooms.map(({ tournament }) => tournament)).toEqual([true, true, undefined]);
    await play(FIVE, black, white);
    expect(part(black)).toMatchObject({ status: 'waiting', points: 1 });
    expect(club.director.pairRound().problem.en).toBe('This round has no result yet in room 2.');
    await club.time.pass(500);
    expect(bye.state.lobby.rooms[0].game.winner).toBe(0);
    await black.do('stand');
    await club.time.pass(500);
    expect(bye.state.lobby.tournament.boards[0]).toMatchObject({ result: 'first', game: { moves: 9 } });
    await club.does(club.director.enterResult(1, 2, 'draw'));
    for (const round of [2, 3]) {
      for (const [one, other] of await club.round()) expect(one.table.id).toBe(other.table.id);
      expect(club.named(club.view.byes[0]).state.session.table).toBeNull();
      expect(part(black).round).toBe(round);
      await club.finishRound();
    }
    expect(club.people.map((person) => part(person).status)).toEqual(Array(5).fill('finished'));
    expect(club.people.flatMap(({ notices }) => notices)).toEqual([]);
    expect(club.director.pairRound().problem.code).toBe('tournament-over');
  });

  test('undo and rematch are off, and leaving loses before any move', async () => {
    const club = await evening('Ann Bob');
    const [[black, white]] = await club.round();
    await black.move('h8');
    expect(await black.refusal('act', { kind: 'offer', offer: 'undo' })).toBe('tournament');
    expect(await white.refusal('go', place('watch', USUAL_GOMOKU, 2))).toBe('in-tournament-game');
    await white.do('stand');
    expect(part(black).points).toBe(1);
  });

  test('leaving a finished game just as the next round starts does not lose the next', async () => {
    const club = await evening(FOUR);
    const [[black]] = await club.round();
    const { match } = black.table.header;
    await club.finishRound();
    await club.round();
    black.app.sessions.current.connection.send(makeClientMessage({ verb: 'Stand', match }));
    await club.time.pass(500);
    expect(black.table.over).toBe(false);
  });

  test('a round is paired again until someone has moved', async () => {
    const club = await evening(FOUR);
    await club.round();
    await club.arrive('Eva');
    await club.does(club.director.entries.withdraw('Ann'));
    await club.does(club.director.pairAgain());
    expect(namesOf(club.pairs).flat().sort()).toEqual(['Bob', 'Cy', 'Di', 'Eva']);
    expect(club.named('Ann').state.lobby.place).toBeNull();
    expect(club.running.hall.archive.summaries).toHaveLength(2);
    await club.pairs[1][0].move('h8');
    expect(club.director.pairAgain().problem.code).toBe('round-begun');
    expect(club.people.flatMap(({ notices }) => notices)).toEqual([]);
  });

  test('a free game gives way to the round with no result, and a bystander’s goes on', async () => {
    const club = await evening('Ann Bob');
    const others = [await club.enter('Cy', { wanted: place(0) }), await club.enter('Di', { wanted: place(1) })];
    for (const seat of [0, 1]) await club.people[seat].do('go', place(seat, USUAL_GOMOKU, 2));
    await play('h8 h9', ...club.people);
    await club.round();
    await play('h8', ...others);
    expect(part(club.people[0])).toMatchObject({ status: 'playing', room: 2 });
    expect(await club.people[0].results()).toEqual(['unfinished']);
    expect(part(others[0]).status).toBe('outside');
  });

  test('a second tournament, of Junqi, follows the first', async () => {
    const club = await evening(FOUR);
    await club.round();
    expect(club.director.finish('end').problem.code).toBe('round-unfinished');
    await club.finishRound();
    const plan = { system: 'round-robin', settings: USUAL_JUNQI } as const;
    expect(club.director.open(plan).problem.code).toBe('tournament-on');
    await club.does(club.director.finish('end'));
    await club.does(club.director.open(plan));
    expect(part(club.people[0])).toMatchObject({ number: 2, round: 0, rounds: 3, points: 0 });
    expect(club.people[0].state.lobby.tournament.boards).toEqual([]);
    const [pair] = await club.round();
    for (const player of pair) await player.move(deployMove(PRESETS[0].layout, '5'.repeat(32)));
    expect(exported(club, 'games.jsonl')).not.toContain(PRESETS[0].layout);
    await club.finishRound();
    expect(exported(club, 'games.jsonl')).toContain(PRESETS[0].layout);
    await club.does(club.director.finish('close'));
    expect(club.people[0].state.lobby).toMatchObject({ tournament: null, participation: null, place: null });
  });
});

describe('people', () => {
  test('a latecomer plays from the next round, and someone who withdraws finishes their game', async () => {
    const club = await evening(FOUR);
    const [[black, white]] = await club.round();
    const eva = await club.arrive('Eva');
    await black.do('takePart', false);
    await play('h8 h9', black, white);
    expect(part(eva)).toMatchObject({ status: 'waiting', opponent: null });
    await club.finishRound();
    await club.round();
    expect(part(eva).status).toBe('playing');
    expect(part(black)).toMatchObject({ status: 'withdrawn', points: 1 });
  });

  test('someone who changes their nickname before playing is entered once', async () => {
    const club = await evening('Ann Bob');
    await club.named('Ann').do('prefer', { name: 'Anna' });
    await club.time.pass(1000);
    expect(Object.keys(club.points)).toEqual(['Anna', 'Bob']);
  });

  test('a no-show loses to a claim, and is left out until they are back', async () => {
    const club = await evening(FOUR);
    const ann = club.named('Ann');
    await ann.quit('leave');
    await club.round();
    const opponent = club.people.find((person) => person !== ann && part(person).opponent === 'Ann');
    await handOver(opponent);
    await club.time.pass(61_000);
    await opponent.do('act', { kind: 'claim' });
    await club.does(club.director.enterResult(1, 3 - part(opponent).room, 'draw'));
    expect(namesOf(await club.round()).flat()).not.toContain('Ann');
    await club.finishRound();
    await club.enter(await ann.start());
    await club.round();
    expect(part(ann).status).toBe('playing');
  });

  test('withdrawing someone who has gone gives their game to the opponent', async () => {
    const club = await evening('Ann Bob');
    await club.named('Ann').quit('leave');
    await club.round();
    await club.does(club.director.entries.withdraw('ann'));
    expect(club.named('Bob').table.outcome).toEqual({ winners: [club.named('Bob').table.seat], reason: 'award' });
    expect(club.points).toEqual({ Ann: 0, Bob: 1 });
  });

  test('a nickname does not take a seat, and the organiser hands it to a new device in mid-game', async () => {
    const club = await evening('Ann Bob');
    const [[black, white]] = await club.round();
    await play('h8 h9', black, white);
    const namesake = await club.enter(black.name);
    expect(namesake.state.session.fault.en).toContain('ask the organiser');
    const phone = await club.enter('Phone');
    expect(club.director.entries.handSeat(black.name, white.name).problem.code).toBe('already-entered');
    await club.does(club.director.entries.handSeat(black.name, 'Phone'));
    expect(part(phone)).toMatchObject({ name: black.name, status: 'playing', players: 2 });
    expect(black.state.session.table).toBeNull();
    await club.open();
    await club.together(phone, white);
    await club.time.pass(8000);
    await play('h10', phone, white);
    expect(white.moves).toEqual(['h8', 'h9', 'h10']);
    expect(black.state.session.table).toBeNull();
  });

  test('a password takes a seat to a new device with no organiser', async () => {
    const club = await new Evening().open();
    for (const name of ['Ann', 'Bob']) await club.arrive(name, { password: 'secret' });
    await club.does(club.director.open({ system: 'round-robin', settings: USUAL_GOMOKU }));
    const [[black, white]] = await club.round();
    const phone = await club.enter(black.name, { password: 'secret' });
    await play('h8 h9', phone, white);
    expect(part(phone)).toMatchObject({ status: 'playing', players: 2 });
  });

  test('a wooden board’s result is entered, and any result is corrected later', async () => {
    const club = await evening('Ann Bob Cy');
    await club.does(club.director.entries.add('=木'));
    const [pair] = await club.round();
    const wooden = club.people.find((person) => !pair.includes(person));
    expect(part(wooden)).toMatchObject({ status: 'wooden', opponent: '=木', room: 2 });
    await play(FIVE, ...pair);
    await club.does(club.director.enterResult(1, 2, 'draw'));
    await club.round();
    await club.does(club.director.enterResult(1, 1, 'second'));
    expect(pair.map((person) => part(person).points)).toEqual([0, 1]);
    expect(exported(club, 'games.sgf')).toContain('RE[W+');
    expect(exported(club, 'standings.csv')).toMatch(/^\ufeffrank,name,points,buchholz.*"'=木",0.5/s);
  });

  test('a copy that lacks its settings is told why it is out, hears announcements, and plays in a free room', async () => {
    const club = await evening('Ann Bob', { ...USUAL_GOMOKU, rule: 'renju' }, { rooms: 1 });
    const old = await club.person('Old', { listed: false });
    old.lacks('rule:renju');
    await club.enter(old);
    expect(old.state.notices[0].en).toContain('needs a newer Wuzi');
    await club.round();
    expect(club.view.outsiders).toEqual([{ name: 'Old', tooOld: true, onWood: false }]);
    expect(await old.refusal('go', place('watch'))).toBe('needs-newer');
    await old.do('go', place(0, USUAL_GOMOKU, 2));
    const cy = await club.enter('Cy', { wanted: place(1, USUAL_GOMOKU, 2) });
    await play('h8', old, cy);
    await club.does(club.running.hall.chat.announce('Five minutes left'));
    expect(old.state.lobby.announcement.text).toBe('Five minutes left');
  });

  test('a screen sees the boards with their clocks as of now, and is nobody in the hall', async () => {
    const club = await evening('Ann Bob', timed(5), { maxUsers: 2 });
    await club.round();
    await club.time.pass(3000);
    const screen = await club.person('Ann');
    screen.app.sessions.enterHall({ addresses: [club.address] }, { screen: true });
    await club.time.pass(1000);
    const [board] = screen.app.state().lobby.tournament.boards;
    expect(Math.round(board.game.clocks[0] / 1000)).toBeCloseTo(seconds(club.named('Ann'))[0], -0.5);
    expect(club.users).toEqual(['Ann', 'Bob']);
  });
});

describe('clocks', () => {
  async function underWay() {
    const club = await evening(FOUR, timed(2));
    const [[black, white]] = await club.round();
    await play('h8 h9', black, white);
    return { club, black, white };
  }

  test('one runs out while its player alone is away, and History learns of it in the next round', async () => {
    const { club, black, white } = await underWay();
    black.host.plugged = false;
    await club.time.pass(70_000);
    expect(seconds(white)[0]).toBe(49);
    expect(await white.refusal('act', { kind: 'claim' })).toBe('no-claim');
    await club.time.pass(55_000);
    expect(white.table.outcome).toEqual({ winners: [1], reason: 'time' });
    await club.round();
    black.host.plugged = true;
    await club.time.pass(6000);
    expect(black.table).toMatchObject({ over: false, steps: [] });
    expect(black.notices).toEqual([]);
    const [lost] = (await black.ask('history', { search: '', offset: 0 })).games;
    expect((await black.ask('openGame', lost.id)).outcome).toEqual({ winners: [1], reason: 'time' });
  });

  test.each(['cut off', 'killed', 'asleep'])('none runs while the hall is %s', async (how) => {
    const { club, black, white } = await underWay();
    if (how === 'cut off') club.server.plugged = false;
    if (how === 'killed') club.machine.kill();
    if (how === 'asleep') club.machine.sleep(180_000, true);
    await club.time.pass(180_000);
    club.server.plugged = true;
    if (how === 'killed') await club.open();
    await club.time.pass(6000);
    await black.move('h10');
    expect(seconds(white)[0]).toBeGreaterThan(110);
  });
});

describe('a hall that is killed', () => {
  const steps = Array.from({ length: 24 }, (_, index) => index + 1);

  test.each(steps)('at step %i of pairing keeps any pairing that a player has heard', async (fuse) => {
    const club = await evening(FOUR);
    club.machine.fuse = fuse;
    club.director.pairRound();
    await club.time.pass(500);
    const heard = club.people.flatMap(({ state }) => state.session.table?.id ?? []);
    if (fuse % 2) club.machine.hallDisk.losePower();
    await club.open();
    if (club.view.round === 0) club.director.pairRound();
    await club.time.pass(8000);
    for (const pair of club.pairs) await play('h8 h9', ...pair);
    expect(club.view.history[0].boards.map(({ gameId }) => gameId)).toEqual(expect.arrayContaining(heard));
    expect(club.running.hall.archive.summaries).toHaveLength(2);
  });

  test.each(steps.slice(0, 10))('at step %i of a game’s end counts its result once', async (fuse) => {
    const club = await evening(FOUR);
    const [[black, white]] = await club.round();
    club.machine.fuse = fuse;
    await white.do('act', { kind: 'resign' });
    if (fuse % 2) club.machine.hallDisk.losePower();
    await club.open();
    await club.time.pass(8000);
    expect(part(black).points).toBe(1);
    expect(club.machine.hallDisk.read('tournaments/1.journal').match(/"kind":"result"/g)).toHaveLength(1);
  });

  test('between a result from the organiser and the end of its game ends the game', async () => {
    const club = await evening(FOUR);
    const [[black]] = await club.round();
    club.machine.fuse = 2;
    await club.does(club.director.enterResult(1, 1, 'second'));
    await club.open();
    await club.time.pass(8000);
    expect(black.table.outcome).toEqual({ winners: [1], reason: 'award' });
  });
});

test('free rooms play what the organiser has fixed, in a rematch too', async () => {
  const club = await new Evening().open({ roomSettings: RENJU });
  const [ann] = await club.pair(USUAL_JUNQI);
  expect(ann.table.header.settings).toEqual(RENJU);
  const terms = { first: 0, settings: USUAL_GOMOKU };
  expect(await ann.refusal('act', { kind: 'offer', offer: 'rematch', terms })).toBe('fixed-settings');
  expect((await club.enter('Cy')).state.lobby.roomSettings).toEqual(RENJU);
});
