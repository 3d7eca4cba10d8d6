import { describe, expect, test } from 'vitest';
import { hasGameAtStake } from '../../shared/app/session-view';
import { refuse } from '../../shared/base';
import { pick, seeded } from '../../shared/base/random';
import { fourJunqi, legalMoves, symbolsOf } from '../../shared/games/junqi/junqi';
import { PRESETS } from '../../shared/games/junqi/layout';
import { USUAL_FOUR } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { moveTask } from '../../shared/games/players';
import { stateOf } from '../../shared/games/replay';
import { Club, place } from './club';
import type { Person } from './person';
import { agreed, Scene } from './scene';

const NAMES = ['Ann', 'Bob', 'Cy', 'Di'];
const LAYOUTS = PRESETS.map(({ layout }) => layout);
const UNTIMED = { ...USUAL_FOUR, timer: false };

const namesAt = ({ state }: Person) => state.session?.seating?.seats.map((post) => post?.name ?? null);
const viewOf = ({ table }: Person) => stateOf(fourJunqi, { ...table.header, steps: table.steps });
const ready = (person: Person, layout = LAYOUTS[0]) => person.move(deployMove(layout, '5'.repeat(32)));

/** Ann has opened a table, and that many of the others have sat down in turn. */
async function gathered(guests: number, game = UNTIMED) {
  const scene = new Scene();
  const people = [await scene.person('Ann', { game })];
  await people[0].do('openTable');
  for (const name of NAMES.slice(1, 1 + guests)) {
    people.push(await scene.person(name));
    await people.at(-1).do('invite', { address: people[0].address });
  }
  const [ann, bob, cy, di] = people;
  return { scene, time: scene.time, people, ann, bob, cy, di };
}

/** The one to move makes a move, an attack if there is one. */
async function playOn(people: Person[], count: number, random = seeded(1)): Promise<void> {
  for (let played = 0; played < count; played++) {
    const mover = people.find(({ table }) => table.turn === table.seat);
    const view = viewOf(mover);
    const moves = legalMoves(view, mover.table.seat);
    const attacks = moves.filter((move) => view.pieces[move.split('-')[1]]);
    await mover.move(pick(random, attacks.length > 0 ? attacks : moves));
  }
}

/** All four have moved once, and it is Ann's turn. */
async function begun(game = UNTIMED) {
  const table = await gathered(3, game);
  for (const [seat, person] of table.people.entries()) await ready(person, LAYOUTS[seat]);
  await table.scene.together(...table.people);
  await playOn(table.people, 4);
  return table;
}

/** Has the scripted engine answer its jobs as the real computer would. */
async function think({ engine }, { time }: Scene): Promise<void> {
  for (const thought of engine.thinking) {
    thought.cancelled = true;
    thought.answer({ ok: true, value: moveTask({ now: () => performance.now(), random: Math.random })(thought.job) });
  }
  await time.pass(800);
}

describe('an open table', () => {
  test('seats callers where they wish, whatever game they had chosen, and turns a fifth away', async () => {
    const { scene, ann } = await gathered(0);
    const callers = [await scene.person('Bob', { seat: 2 }), await scene.person('Cy', { seat: 2 })];
    for (const name of ['Di', 'Ed']) callers.push(await scene.person(name));
    for (const caller of callers) await caller.do('invite', { address: ann.address });
    expect(namesAt(callers[0])).toEqual(['Ann', 'Cy', 'Bob', 'Di']);
    expect(callers[3].fault).toBe('table-full');
  });

  test('is listed on Home with its free seats', async () => {
    const { scene, time } = await gathered(1);
    const cy = await scene.person('Cy');
    await time.pass(1500);
    expect(cy.state.neighbours.find(({ name }) => name === 'Ann').table).toEqual({ settings: UNTIMED, free: 2 });
  });

  test('is opened by inviting a neighbour, who takes a seat by accepting', async () => {
    const scene = new Scene();
    const [ann, bob] = [await scene.person('Ann', { game: UNTIMED }), await scene.person('Bob')];
    await scene.time.pass(1500);
    await ann.do('invite', { node: ann.state.neighbours[0].node });
    expect(ann.state.session.invited).toEqual([bob.address]);
    await bob.do('answer', { id: bob.state.invitations[0].id, accept: true });
    expect(namesAt(bob)).toEqual(['Ann', 'Bob', null, null]);
    expect([ann.state.session.invited, ann.notices]).toEqual([[], []]);
  });

  test('gives an invitee the seat that they were invited to', async () => {
    const { scene, ann } = await gathered(0);
    const bob = await scene.person('Bob', { seat: 1 });
    await ann.do('invite', { address: bob.address, seat: 3 });
    await bob.do('answer', { id: bob.state.invitations[0].id, accept: true });
    expect(namesAt(bob)).toEqual(['Ann', null, null, 'Bob']);
  });

  test('tells its owner when an invitation is declined', async () => {
    const { scene, ann } = await gathered(0);
    const bob = await scene.person('Bob');
    await ann.do('invite', { address: bob.address });
    await bob.do('answer', { id: bob.state.invitations[0].id, accept: false });
    expect(ann.notices).toEqual(['declined']);
  });

  test('lets anyone take a free seat, and only its owner swap with a person, seat the computer or send someone away', async () => {
    const { ann, bob, cy } = await gathered(2);
    await bob.do('seat', { kind: 'sit', seat: 3 });
    expect(await bob.refusal('seat', { kind: 'sit', seat: 2 })).toBe('seat-taken');
    expect(await bob.refusal('seat', { kind: 'computer', seat: 1, level: 1 })).toBe('owner-only');
    await ann.do('seat', { kind: 'sit', seat: 3 });
    await ann.do('seat', { kind: 'computer', seat: 1, level: 1 });
    await ann.do('seat', { kind: 'remove', seat: 2 });
    expect(namesAt(bob)).toEqual(['Bob', 'Computer 1', null, 'Ann']);
    await cy.do('invite', { address: ann.address });
    expect(cy.fault).toBe('removed');
  });

  test('frees the seat of someone who leaves, and tells everyone when its owner does', async () => {
    const { ann, bob, cy } = await gathered(2);
    await bob.do('leave', 'leave');
    expect(namesAt(cy)).toEqual(['Ann', null, 'Cy', null]);
    await ann.do('leave', 'leave');
    expect(cy.fault).toBe('table-closed');
  });

  test('begins once all are ready, with the layouts that they confirmed and the sides where they sat', async () => {
    const { scene, people, ann, bob, di } = await gathered(3);
    await ann.do('seat', { kind: 'sit', seat: 3 });
    for (const person of people.slice(0, 3)) await ready(person);
    await ann.do('seat', { kind: 'settings', settings: USUAL_FOUR });
    await ready(di);
    expect(ann.state.session.table).toBeNull();
    for (const [seat, person] of people.slice(0, 3).entries()) await ready(person, LAYOUTS[seat]);
    await scene.together(...people);
    expect(people.map((person) => viewOf(person).sides[person.table.seat])).toEqual(['west', 'east', 'north', 'south']);
    expect(di.table.turn).toBe(di.table.seat);
    expect(bob.moves).toContain(`blind ${LAYOUTS[1]}`);
    expect(new Set(people.map(({ state }) => state.session.tableCode)).size).toBe(1);
  });
});

describe('a direct game for four', () => {
  test.each([
    ['hidden', [[0], [1], [2], [3]]],
    [
      'partner',
      [
        [0, 2],
        [1, 3],
        [0, 2],
        [1, 3],
      ],
    ],
  ])('with %s armies shows each player no other army, and sends or stores none', async (armies, known) => {
    const { scene, people } = await gathered(3, { ...UNTIMED, armies });
    const sent = scene.record();
    const shown = people.map(() => []);
    for (const [seat, person] of people.entries()) {
      person.onState = (state) => shown[seat].push(JSON.stringify(state));
      await ready(person, LAYOUTS[seat]);
    }
    await playOn(people, 12);
    await people[1].do('act', { kind: 'resign' });
    const armiesIn = (texts) =>
      [...LAYOUTS.keys()].filter((seat) => texts.some((text) => text.includes(LAYOUTS[seat])));
    expect(shown.map(armiesIn)).toEqual(known);
    expect(armiesIn(sent.map(({ text }) => text))).toEqual([]);
    expect(armiesIn(people.flatMap(({ machine }) => [...machine.disk.files.values()]))).toEqual([]);
    expect(sent.filter(({ text }) => text.includes('Reply|seed'))).toEqual([]);
  });

  test('goes on while a seat is away until it needs that seat, and then the others may put it out', async () => {
    const { time, people, ann, bob, cy, di } = await begun();
    cy.machine.kill();
    await time.pass(5000);
    await ann.move(legalMoves(viewOf(ann), 0).find((move) => !viewOf(ann).pieces[move.split('-')[1]]));
    await bob.move(legalMoves(viewOf(bob), 1).find((move) => !viewOf(bob).pieces[move.split('-')[1]]));
    expect([ann.link, ann.table.needed]).toEqual(['connected', [false, false, true, false]]);
    await time.pass(61_000);
    for (const person of [ann, bob, di]) await person.do('act', { kind: 'claim' });
    expect(di.table).toMatchObject({ out: [false, false, true, false], turn: 3 });
    await cy.start();
    await time.pass(5000);
    for (const person of people) expect(agreed(person)).toEqual(agreed(ann));
  });

  test('waits for its host, against whom nobody can claim, and goes on when the host is back', async () => {
    const { scene, time, people, ann, bob } = await begun();
    ann.machine.kill();
    await time.pass(90_000);
    expect(await bob.refusal('act', { kind: 'claim' })).toBe('no-claim');
    await ann.start();
    await scene.together(...people);
    await playOn(people, 4);
    expect(viewOf(bob).moves).toHaveLength(8);
  });

  test('goes on without a guest who leaves, whose History says so, and ends unchecked', async () => {
    const { time, ann, bob, cy, di } = await begun();
    await bob.do('leave', 'leave');
    await playOn([ann, cy, di], 3);
    expect(await bob.results()).toEqual(['out']);
    await di.do('act', { kind: 'resign' });
    await time.pass(2000);
    expect(cy.table).toMatchObject({ outcome: { winners: [0, 2] }, audit: 'unchecked' });
    expect(Object.values(symbolsOf(viewOf(cy))).join()).not.toContain('?');
    const [row] = (await cy.ask('history', { search: 'Ann', offset: 0 })).games;
    expect(row).toMatchObject({
      result: 'won',
      partner: { name: 'Ann' },
      opponents: [{ name: 'Bob' }, { name: 'Di' }],
    });
  });

  test('is at stake for a guest before anyone has set up a rematch, as leaving ends it for all', async () => {
    const { people, ann, bob } = await begun();
    await ann.offer('rematch');
    for (const person of people.slice(1)) await person.offer('rematch', 'accept');
    expect(bob.table.steps).toEqual([]);
    expect(hasGameAtStake(bob.state)).toBe(true);
  });

  test('ends with no result when its host leaves for good', async () => {
    const { ann, cy } = await begun();
    await ann.do('leave', 'leave');
    expect(cy.table).toMatchObject({ over: true, outcome: null });
    expect(cy.table.left).toEqual([true, false, false, false]);
  });

  test('has a spectator and a rematch, in which the partners stay and the next seat opens', async () => {
    const { scene, people, ann, bob, di } = await begun();
    const ed = await scene.person('Ed');
    await ed.do('watch', { address: di.address });
    for (const person of [bob, di]) await person.do('act', { kind: 'resign' });
    for (const person of people) await person.offer('rematch');
    for (const person of people) await ready(person);
    expect(ed.table).toMatchObject({ wins: [1, 0, 1, 0], turn: 1 });
    expect(ed.moves).toEqual(Array(4).fill('blind'));
    expect(ann.table.header.keys).toEqual(people.map(({ app }) => app.endpoint.key));
  });

  test('asks before a known player with another key is taken for them', async () => {
    const { time, people, bob, cy } = await gathered(3);
    bob.app.sessions.options.pins.player.pin(cy.app.profile.id, 'e'.repeat(64), 'Cy');
    for (const person of people) await ready(person);
    await time.pass(5000);
    expect(bob.state.session).toMatchObject({ keyQuestion: { name: 'Cy' }, table: null });
    await bob.answerKeyQuestion(true);
    await time.pass(3000);
    expect(bob.table.turn).toBe(0);
  });
});

describe.each(['at a direct table', 'in a room'])('the computer %s', (where) => {
  async function withComputers() {
    const scene = await new Club().open();
    const isDirect = where === 'at a direct table';
    const wanted = (seat) => ({ ...place(seat, UNTIMED), ready: false });
    const ann = isDirect
      ? await scene.person('Ann', { game: UNTIMED })
      : await scene.enter('Ann', { wanted: wanted(0) });
    if (isDirect) await ann.do('openTable');
    const bob = isDirect ? await scene.person('Bob') : await scene.enter('Bob', { wanted: wanted('any') });
    if (isDirect) await bob.do('invite', { address: ann.address });
    for (const seat of [2, 3]) await ann.do('seat', { kind: 'computer', seat, level: 2 });
    for (const person of [ann, bob]) await ready(person);
    const machine = () => (isDirect ? ann : scene).machine;
    await think(machine(), scene);
    const restart = () => (isDirect ? ann.start() : scene.open());
    return { scene, ann, bob, machine, restart };
  }

  test('plays its seats knowing only its own army, also after a restart, and agrees to a draw', async () => {
    const { scene, ann, bob, machine, restart } = await withComputers();
    await playOn([ann, bob], 2);
    await restart();
    await scene.time.pass(6000);
    const { job } = machine().engine.thinking[0];
    expect(job.steps.filter(({ text }) => /^(blind|deploy) /.test(text)).map(({ seat }) => seat)).toEqual([2]);
    for (const _ of [2, 3]) await think(machine(), scene);
    expect(viewOf(bob).moves).toHaveLength(4);
    await ann.offer('draw');
    expect(ann.table.offer.unanswered).toEqual([1]);
    await bob.offer('draw', 'accept');
    await scene.time.pass(100);
    expect(bob.table).toMatchObject({ outcome: { reason: 'agreed' }, audit: 'sound' });
  });

  test('lets a request that it has accepted stand while it moves', async () => {
    const { scene, ann, bob, machine } = await withComputers();
    await playOn([ann, bob], 2);
    await ann.offer('rematch');
    for (const _ of [2, 3]) await think(machine(), scene);
    expect(viewOf(bob).moves).toHaveLength(4);
    expect(bob.table.offer).toMatchObject({ kind: 'rematch', unanswered: [1] });
    await playOn([ann, bob], 1);
    expect(bob.table.offer).toBeNull();
  });

  if (where === 'in a room')
    test('that fails is logged, and tries again by itself', async () => {
      const { scene, ann, bob, machine } = await withComputers();
      await playOn([ann, bob], 2);
      await scene.time.pass(1000);
      machine().engine.answer(refuse('engine-failed', 'The engine crashed.', '引擎崩溃了。'));
      await scene.time.pass(6000);
      expect(scene.log).toContain('The engine crashed.');
      for (const _ of [2, 3]) await think(machine(), scene);
      expect(viewOf(bob).moves).toHaveLength(4);
    });

  test('joins a claim against someone who is away', async () => {
    const { scene, ann, bob } = await withComputers();
    bob.machine.kill();
    await ann.move('h12-h13');
    await scene.time.pass(65_000);
    await ann.do('act', { kind: 'claim' });
    expect(ann.table.out).toEqual([false, true, false, false]);
  });
});

test('a room is free again once its people have gone, whatever the computer was doing', async () => {
  const club = await new Club().open();
  const ann = await club.enter('Ann', { wanted: place(0, UNTIMED) });
  for (const seat of [1, 2, 3]) await ann.do('seat', { kind: 'computer', seat, level: 1 });
  await ready(ann);
  await think(club.machine, club);
  await ann.move('h12-h13');
  for (const _ of [1, 2, 3]) await think(club.machine, club);
  await ann.do('stand');
  await club.time.pass(1000);
  expect(ann.state.lobby.rooms[0].settings).toBeNull();
  expect(club.machine.engine.thinking).toEqual([]);
});

test('a seat that was changed in a room is taken again after the hall restarts', async () => {
  const club = await new Club().open();
  const ann = await club.enter('Ann', { wanted: place(0, UNTIMED) });
  await ann.do('seat', { kind: 'sit', seat: 3 });
  await club.open();
  await club.time.pass(6000);
  expect(namesAt(ann)).toEqual([null, null, null, 'Ann']);
});
