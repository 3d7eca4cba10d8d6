import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { PRESETS } from '../../shared/games/junqi/layout';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { caller, WATCH } from './caller';
import { Club, place } from './club';
import { agreed, FIVE, play, Scene, seconds, timed } from './scene';

const open = (...config: Parameters<Club['open']>): Promise<Club> => new Club().open(...config);

describe('rooms', () => {
  test('a hall is listed, and its lobby shows rooms, users and chat', async () => {
    const club = await open({ rooms: 3 });
    const [ann, bob] = await club.pair();
    await club.enter('Di', { wanted: place('watch') });
    await play('h8 h9', ann, bob);
    const cy = await club.person('Cy');
    await club.time.pass(2000);
    expect(cy.state.neighbours).toMatchObject([{ kind: 'hall', name: 'Club', users: 3, rooms: 3, roomsInUse: 1 }]);
    await cy.do('enterHall', { at: { node: cy.state.neighbours[0].node } });
    await cy.do('sayInHall', '大家好');
    await club.time.pass(300);
    expect(cy.state.lobby).toMatchObject({
      rooms: [{ seats: [{ name: 'Ann' }, { name: 'Bob' }], spectators: 1, game: { moves: 2 } }, { game: null }, {}],
      users: ['Ann', 'Bob', 'Cy', 'Di'].map((name) => ({ name })),
      chat: [{ name: 'Cy', text: '大家好' }],
    });
    await cy.do('leave', 'leave');
    expect(club.log.join('\n')).toMatch(/Ann came from.*Room 1, Bob: h9.*Cy: “大家好”\nCy went/s);
  });

  test('the game starts when both are ready, works as a direct one, and reaches each History', async () => {
    const club = await open();
    const ann = await club.enter('Ann', { wanted: { ...place(1, timed(5)), ready: false } });
    const bob = await club.enter('Bob', { wanted: place('any') });
    expect(bob.state.session?.table).toBeNull();
    await ann.do('go', place(1));
    await bob.move('h8');
    await bob.offer('undo');
    await ann.offer('undo', 'accept');
    await ann.say('hi');
    await play(FIVE, ann, bob);
    await ann.offer('rematch');
    await bob.offer('rematch');
    await club.time.pass(10_000);
    expect([bob.chat, seconds(bob)]).toEqual([['hi'], [300, 290]]);
    await ann.offer('draw');
    await bob.offer('draw', 'accept');
    await bob.do('stand');
    expect([await ann.results(), await bob.results()].join(' ')).toBe('drawn,lost drawn,won');
    for (const person of [ann, bob]) await person.do('go', place('any'));
    expect([agreed(bob), ann.table.over]).toEqual([agreed(ann), false]);
  });

  test('a seat that was refused is not asked for again after a restart, and the one before it is', async () => {
    const club = await open();
    const ann = await club.enter('Ann', { wanted: place(0) });
    const bob = await club.enter('Bob');
    const cy = await club.enter('Cy', { wanted: place(0, USUAL_GOMOKU, 2) });
    for (const person of [bob, cy])
      expect(await person.refusal('go', { ...place(0), orOther: false })).toBe('seat-taken');
    await ann.do('stand');
    await club.open();
    await club.time.pass(10_000);
    const [first, second] = ann.state.lobby.rooms.map(({ seats }) => seats.flatMap((seat) => seat?.name ?? []));
    expect(first).toEqual([]);
    expect(second).toEqual(['Cy']);
  });

  test('spectators come at any time, and cannot move or answer', async () => {
    const club = await open();
    const [ann, bob] = await club.pair();
    await play('h8 h9', ann, bob);
    await ann.say('hi');
    await ann.offer('draw');
    const cy = await club.enter('Cy', { wanted: place('watch') });
    expect([agreed(cy), cy.chat]).toEqual([agreed(ann), ['hi']]);
    const { link, heard } = await caller(club, 'Eve');
    for (const message of [WATCH, ['Move', 'a1', '2'], ['OkDraw', '2'], ['Resign', '2'], ['Exit', '2']])
      link.send(message);
    await club.time.pass(100);
    expect(heard.filter(([, code]) => code === 'spectator')).toHaveLength(4);
    expect([ann.moves.length, ann.table.over]).toEqual([2, false]);
  });

  test('a spectator whose game ended while they were cut off is not left waiting for it', async () => {
    const club = await open();
    const [ann] = await club.pair();
    const cy = await club.enter('Cy', { wanted: place('watch') });
    cy.host.plugged = false;
    await ann.do('stand');
    await club.time.pass(20_000);
    cy.host.plugged = true;
    await club.time.pass(2000);
    expect([cy.link, await cy.refusal('stand')]).toEqual(['connected', null]);
  });

  test('a full hall, a taken name, a taken seat and a missing room each have their own message', async () => {
    const club = await open({ maxUsers: 3 });
    await club.pair();
    expect((await club.enter('ＡＮ n')).fault).toBe('name-taken');
    const cy = await club.enter('Cy');
    expect(await cy.refusal('playHere')).toBe('in-lobby');
    expect(await cy.refusal('go', place('any'))).toBe('seat-taken');
    expect(await cy.refusal('go', place(0, USUAL_GOMOKU, 13))).toBe('no-such-room');
    expect((await club.enter('Di')).fault).toBe('full');
  });

  test('a seat that is only wished for gives way to the free one', async () => {
    const club = await open();
    await club.enter('Ann', { wanted: place(0) });
    expect((await club.enter('Bob', { wanted: { ...place(0), orOther: true } })).table.seat).toBe(1);
  });

  test('a game begins on an empty board, whatever the first to sit asks for', async () => {
    const club = await open();
    const { link } = await caller(club, 'Eve');
    const from = { setup: { black: ['a1', 'b1', 'c1', 'd1'], white: [] }, first: 'black', moves: [] };
    link.send(['Go', JSON.stringify({ ...place(0), settings: { ...USUAL_GOMOKU, from } })]);
    expect((await club.enter('Bob', { wanted: place(1) })).table.header.settings).toEqual(USUAL_GOMOKU);
  });

  test('clearing the chat does not hide the next match’s', async () => {
    const club = await open();
    const players = await club.pair();
    const [ann, bob] = players;
    for (const player of players) await player.offer('rematch');
    await ann.do('clearChat');
    for (const player of players) await player.do('stand');
    for (const player of players) await player.do('go', place('any'));
    await bob.say('hello again');
    expect(ann.chat).toEqual(['hello again']);
  });

  test('the log tells in words what was done', async () => {
    const club = await open();
    const [ann, bob] = await club.pair(USUAL_JUNQI);
    for (const player of [ann, bob]) await player.move(deployMove(PRESETS[0].layout, '5'.repeat(32)));
    await ann.move('a7-a6');
    await bob.offer('draw');
    await ann.offer('draw', 'decline');
    club.running.hall.remove('Bob');
    expect(club.log.slice(-8)).toEqual([
      'Room 1, Ann: has set up',
      'Room 1, Bob: has set up',
      'Room 1, Ann: a7-a6',
      'Room 1, Bob: asked for the draw',
      'Room 1, Ann: declined the draw',
      'Bob was removed',
      'Room 1, Bob: left the game',
      'Bob went',
    ]);
  });

  test('calling a hall as a player, or a player as a hall, says so', async () => {
    const club = await open();
    const [ann, bob] = [await club.person('Ann'), await club.person('Bob')];
    await ann.do('invite', { address: `${club.address.host}:${club.address.port}` });
    expect(ann.fault).toBe('is-a-hall');
    await ann.do('enterHall', { at: { address: bob.address } });
    expect(ann.fault).toBe('not-understood');
  });
});

describe('coming and going', () => {
  test('a vanished user’s place is freed soon, and a seat in a game later', async () => {
    const club = await open();
    const [ann, bob] = await club.pair();
    await play('h8 h9 h10', ann, bob);
    for (const { machine } of [bob, await club.enter('Cy')]) machine.kill();
    await club.time.pass(16_000);
    expect(club.users).toEqual(['Ann']);
    expect([(await club.enter('Cy')).fault, (await club.enter('Bob')).fault]).toEqual([undefined, 'name-taken']);
    await club.time.pass(600_000);
    expect(ann.table.outcome).toEqual({ winners: [0], reason: 'left' });
    await bob.start();
    await club.time.pass(1000);
    expect(await bob.results()).toEqual(['lost']);
  });

  test.each(['asleep', 'cut off', 'empty'])('a game outlasts a hall that is long %s', async (how) => {
    const club = await open();
    const [ann, bob] = await club.pair();
    await play('h8 h9', ann, bob);
    if (how === 'asleep') club.machine.sleep(660_000, true);
    if (how === 'empty') for (const player of [ann, bob]) await player.do('leave', 'adjourn');
    club.server.plugged = how !== 'cut off';
    await club.time.pass(660_000);
    club.server.plugged = true;
    if (how === 'empty') for (const player of [ann, bob]) await player.do('resume', player.state.unfinished[0].id);
    await club.time.pass(3000);
    await ann.move('a1');
    expect(bob.moves).toHaveLength(3);
  });

  test('when both have adjourned, coming back first just before the seats are freed does not win', async () => {
    const club = await open();
    const [ann, bob] = await club.pair();
    await play('h8 h9', ann, bob);
    await club.enter('Cy');
    for (const player of [ann, bob]) await player.do('leave', 'adjourn');
    await club.time.pass(595_000);
    await ann.do('resume', ann.state.unfinished[0].id);
    await club.time.pass(60_000);
    expect(ann.table.over).toBe(false);
  });

  test('a hall that is full of vanished players frees their places for someone whom it turned away', async () => {
    const club = await open({ maxUsers: 2 });
    for (const { machine } of await club.pair()) machine.kill();
    await club.time.pass(20_000);
    const cy = await club.enter('Cy');
    expect(cy.fault).toBe('full');
    await club.time.pass(601_000);
    expect((await club.enter(cy)).link).toBe('connected');
  });

  test('whoever remains may claim after 60 s', async () => {
    const club = await open();
    const [ann, bob] = await club.pair(timed(1));
    await ann.move('h8');
    await bob.quit('adjourn');
    expect(await ann.refusal('act', { kind: 'claim' })).toBe('no-claim');
    await club.time.pass(61_000);
    expect(ann.app.state().session?.claimInMs).toBe(0);
    await ann.do('act', { kind: 'claim' });
    await club.enter(await bob.start());
    expect(bob.table.outcome).toEqual({ winners: [0], reason: 'claim' });
  });

  test('leaving while out of touch is made good on the next visit', async () => {
    const club = await open();
    const [ann, bob] = await club.pair();
    await play('h8 h9', ann, bob);
    bob.host.plugged = false;
    await bob.quit('leave');
    bob.host.plugged = true;
    await club.enter(await bob.start());
    expect([ann.table.outcome?.reason, await bob.results(), bob.state.unfinished]).toEqual(['left', ['lost'], []]);
  });

  test('a seat is not to be had by its nickname, even while its player goes by another', async () => {
    const club = await open();
    const [ann, bob] = await club.pair();
    await ann.do('prefer', { name: 'Anna' });
    await ann.start();
    await club.together(ann, bob);
    expect((await club.enter('Ann', { password: 'mine now' })).fault).toBe('name-taken');
    await ann.move('h8');
    expect(bob.moves).toEqual(['h8']);
  });

  test('someone who is removed is told, loses their game, and stays out for a while', async () => {
    const club = await open();
    const [ann, bob] = await club.pair();
    await play('h8 h9', ann, bob);
    expect([club.running.hall.remove('bob').ok, club.running.hall.remove('bob').ok]).toEqual([true, false]);
    await club.time.pass(100);
    expect([bob.fault, ann.table.outcome?.winners, await bob.results()]).toEqual(['removed', [0], ['lost']]);
    expect((await club.enter(bob)).fault).toBe('removed');
    await club.time.pass(300_000);
    expect((await club.enter(bob)).link).toBe('connected');
  });

  test.each(['stopped', 'killed'])('a hall that is %s and opened again keeps its games', async (how) => {
    const club = await open();
    const [ann, bob] = await club.pair(timed(5), 'secret');
    const cy = await club.enter('Cy', { wanted: place('watch') });
    await play('h8 h9', ann, bob);
    if (how === 'stopped') await club.time.finish(club.running.stop());
    club.machine.kill();
    await club.time.pass(100_000);
    expect([cy.link, cy.notices]).toEqual(['reconnecting', how === 'stopped' ? ['hall-stopped'] : []]);
    await club.open({ rooms: 1 });
    await club.together(ann, bob, cy);
    expect(cy.notices).toEqual([]);
    await ann.move('a1');
    expect([cy.moves.length, seconds(bob)]).toEqual([3, [expect.closeTo(300, -0.5), 300]]);
  });

  test('the organiser opens a hall from Home, plays in it, and stops it', async () => {
    const scene = new Scene();
    const [ann, bob] = [await scene.person('Ann'), await scene.person('Bob')];
    await bob.do('enterHall', { at: { address: ann.host.ip }, wanted: place(1) });
    await ann.do('openHall');
    await ann.do('enterOwnHall', place(0));
    await scene.together(ann, bob);
    await play('h8 h9', ann, bob);
    expect(ann.state.organiser).toMatchObject({ addresses: ['192.168.1.10:5238'], users: [{ room: 1 }, { room: 1 }] });
    await ann.do('stopHall');
    expect([bob.notices, ann.state.organiser, ann.state.unfinished.length]).toEqual([['hall-stopped'], null, 1]);
  });

  test('a hall that had to take another port opens there again after a crash', async () => {
    const scene = new Scene();
    const ann = await scene.person('Ann');
    const other = ann.host.open(5238, { receive() {}, error() {} });
    await ann.do('openHall');
    const { addresses } = ann.state.organiser;
    expect(addresses).not.toEqual(['192.168.1.10:5238']);
    other.value.close();
    await ann.start();
    expect(ann.state.organiser.addresses).toEqual(addresses);
  });
});
