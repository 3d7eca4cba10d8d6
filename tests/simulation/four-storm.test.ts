import { expect, test } from 'vitest';
import { pick, type Random } from '../../shared/base/random';
import { fourJunqi, legalMoves } from '../../shared/games/junqi/junqi';
import { shuffleLayout } from '../../shared/games/junqi/layout';
import { TIMEOUT } from '../../shared/games/junqi/play';
import { type FourSettings, USUAL_FOUR } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { mustSetUp, sideOf } from '../../shared/games/junqi/state';
import { ReplayCache } from '../../shared/games/replay';
import type { Seat, Step } from '../../shared/games/seat';
import type { Action } from '../../shared/table/event';
import { Club, place } from './club';
import { CALM } from './lan';
import type { Person } from './person';
import type { Process } from './process';
import { agreed } from './scene';
import { anyWeather, Witness } from './storm';

/** `WUZI_STORM=20` runs twenty times as many seeds. */
const SCALE = Number(process.env.WUZI_STORM ?? 1);
const NAMES = ['Ann', 'Bob', 'Cy', 'Di'];
const TURNS = 80;

interface Mortal {
  machine: Process;
  start(): Promise<unknown>;
}

/** By seat, as the four know different things. */
const REPLAYS = NAMES.map(() => new ReplayCache());

const anyArmy = (random: Random): string => deployMove(shuffleLayout(random), 'a'.repeat(32));

/** Often an attack, if there is one. */
function anyMove(random: Random, history, seat: Seat): string {
  const state = REPLAYS[seat].stateOf(fourJunqi, history);
  if (mustSetUp(state, sideOf(state, seat))) return anyArmy(random);
  const moves = legalMoves(state, seat);
  const attacks = moves.filter((move) => state.pieces[move.split('-')[1]]);
  return pick(random, attacks.length > 0 && random() < 0.4 ? attacks : moves) ?? TIMEOUT;
}

function anyAct(random: Random, { table, state }: Person): Action | null {
  const { header, steps, offer, seat } = table;
  const roll = random();
  if (roll < 0.02) return { kind: 'talk', text: `${random()}` };
  if (offer?.unanswered.includes(seat)) {
    const agrees = table.over || roll < 0.7;
    return { kind: agrees ? 'accept' : 'decline', offer: offer.kind };
  }
  if (table.over) return roll < 0.2 ? { kind: 'offer', offer: 'rematch' } : null;
  if (state.session.claimInMs === 0) return { kind: 'claim' };
  if (table.turn !== null && roll > (table.underWay ? 0.98 : 0.998)) return { kind: 'resign' };
  if (roll < 0.025) return { kind: 'offer', offer: pick(random, ['draw', 'undo', 'rematch'] as const) };
  return table.awaited[seat] ? { kind: 'move', text: anyMove(random, { ...header, steps }, seat) } : null;
}

function expectNoStrangeArmy({ armies }: FourSettings, steps: Step[], viewer: Seat): void {
  const known = steps.filter(({ text }) => /^(blind|deploy) /.test(text)).map(({ seat }) => seat);
  const mayKnow = (seat: Seat): boolean => seat === viewer || (armies === 'partner' && seat % 2 === viewer % 2);
  expect(
    known.filter((seat) => !mayKnow(seat)),
    `armies shown to seat ${viewer}`,
  ).toEqual([]);
}

/** Ann has seat 0. Some of the other seats are the computer's. */
async function gather(club: Club, isDirect: boolean) {
  const { random } = club;
  const settings = { ...USUAL_FOUR, armies: pick(random, ['hidden', 'partner'] as const), timer: random() < 0.5 };
  const computers = [1, 2, 3].filter(() => random() < 0.3).slice(0, 2);
  const people: Person[] = [];
  for (const [seat, name] of NAMES.entries()) {
    if (computers.includes(seat)) await people[0].do('seat', { kind: 'computer', seat, level: 1 });
    else if (isDirect) {
      const person = await club.person(name, { game: settings, seat, listed: false });
      await (seat === 0 ? person.do('openTable') : person.do('invite', { address: people[0].address }));
      people.push(person);
    } else people.push(await club.enter(name, { wanted: { ...place(seat, settings), ready: false } }));
  }
  for (const person of people) await person.move(anyArmy(random));
  await club.together(...people);
  return { people, settings };
}

async function storm(seed: number, isDirect: boolean): Promise<void> {
  const club = new Club(seed);
  const { random, time } = club;
  if (!isDirect) await club.open();
  const { people, settings } = await gather(club, isDirect);
  const hall = {
    get machine() {
      return club.machine;
    },
    start: () => club.open(),
  };
  const mortals: Mortal[] = isDirect ? people : [...people, hall];
  const referee = isDirect ? people[0] : hall;
  const witness = new Witness(people);
  const revive = async (chance: number): Promise<void> => {
    for (const mortal of mortals.filter(({ machine }) => !machine.alive && random() < chance)) {
      if (random() < 0.5) for (const disk of [mortal.machine.disk, mortal.machine.hallDisk]) disk.losePower();
      await mortal.start();
    }
  };
  const think = (): void => {
    for (const thought of referee.machine.engine.thinking) {
      const { job } = thought;
      thought.cancelled = true;
      expectNoStrangeArmy(settings, job.steps, job.seat);
      thought.answer({ ok: true, value: anyMove(random, job, job.seat) });
    }
  };
  const isUp = ({ machine, state }: Person): boolean => machine.alive && !!state.session?.table;

  club.weather = anyWeather(random);
  for (const { machine } of mortals) machine.syncMs = random() * 50;
  for (let turn = 0; turn < TURNS; turn++) {
    for (const person of people) {
      if (!isUp(person)) continue;
      const { table } = person;
      if (!table.over) expectNoStrangeArmy(settings, table.steps, table.seat);
      const action = anyAct(random, person);
      if (action) await person.call('act', action);
    }
    think();
    if (random() < 0.04) pick(random, mortals).machine.fuse = 1 + Math.floor(random() * 12);
    if (random() < 0.015) {
      const { host } = pick(random, people);
      const isLong = random() < 0.4;
      host.plugged = false;
      time.after(isLong ? 70_000 : random() * 6000, () => {
        host.plugged = true;
      });
    }
    // Long enough for turns to run out, and for claims.
    const isStuck = people.some(({ host }) => !host.plugged) && random() < 0.2;
    await time.pass(isStuck || random() < 0.005 ? 32_000 : random() * 800);
    await revive(0.5);
  }

  for (const { machine } of mortals) machine.fuse = Infinity;
  for (const { host } of people) host.plugged = true;
  await revive(1);
  club.weather = CALM;
  await time.pass(10_000);
  await time.until(() => witness.isSettled);
  // The table still moves on, and then the people give up or agree to a draw.
  const [ann] = people;
  const { revision } = ann.table;
  for (let round = 0; round < 10 && !ann.table.over && ann.table.revision < revision + 2; round++) {
    for (const person of people.filter(({ table }) => table.awaited[table.seat])) {
      const { header, steps, seat } = person.table;
      await person.call('act', { kind: 'move', text: anyMove(random, { ...header, steps }, seat) });
    }
    think();
    await time.pass(1500);
  }
  if (!ann.table.over) expect(ann.table.revision).toBeGreaterThan(revision);
  for (const person of people) {
    await person.call('act', { kind: 'resign' });
    await time.pass(500);
  }
  for (let round = 0; round < 1000 && !ann.table.over; round++) {
    think();
    await time.pass(1000);
  }
  await time.pass(5000);
  for (const person of people) {
    expect(agreed(person)).toEqual(agreed(ann));
    expect(person.table).toMatchObject({ over: true, audit: 'sound' });
    expect(person.app.sessions.current.client.outbox.waiting).toEqual([]);
  }
}

const seeds = (count: number): number[] => Array.from({ length: count * SCALE }, (_, index) => index + 1);

test.each(seeds(1))(
  'four at a direct table agree through kills, bad weather, claims and resignations: seed %i',
  (seed) => storm(seed, true),
  60_000,
);

test.each(seeds(2))('so do four in a hall: seed %i', (seed) => storm(1000 + seed, false), 60_000);
