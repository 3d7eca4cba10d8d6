import { describe, expect, test } from 'vitest';
import { pick, seeded } from '../../shared/base/random';
import { junqi, legalMoves } from '../../shared/games/junqi/junqi';
import { PRESETS, shuffleLayout } from '../../shared/games/junqi/layout';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { stateOf } from '../../shared/games/replay';
import { opposite, type Seat, TWO_SEATS } from '../../shared/games/seat';
import { Club, place } from './club';
import type { Person } from './person';
import { agreed, game, play, Scene } from './scene';

const SALT = '5'.repeat(32);
const [BALANCED, SPEARHEAD] = PRESETS.map(({ layout }) => layout);

/** Blanks hashes, ciphertexts, blinded points, masked tables and tags, which are all as good as random. */
const withoutSeals = (content: unknown): string =>
  JSON.stringify(content).replace(/ ([0-9a-f]{92}|[0-9a-f]{64}|[0-9a-f]{32}|[012]{10})\b/g, ' …');

/** Both armies set up, and random moves that are legal, and end alike, with either pair of layouts. */
function commonMoves(seed: number, armies: string[][]): string[] {
  const random = seeded(seed);
  const course = (layouts: string[]) => TWO_SEATS.map((seat) => ({ seat, text: deployMove(layouts[seat], SALT) }));
  let states = armies.map((layouts) => stateOf(junqi, { settings: USUAL_JUNQI, first: 0, steps: course(layouts) }));
  const moves: string[] = [];
  for (let attempt = 0; attempt < 200 && moves.length < 24; attempt++) {
    const seat = TWO_SEATS[moves.length % 2];
    const move = pick(random, legalMoves(states[0], seat));
    const [one, other] = states.map((state) => junqi.judge(state, seat, move));
    if (!one.ok || !other.ok || one.value !== other.value || one.value.includes('end:')) continue;
    states = states.map((state) => {
      const next = junqi.apply(state, { seat, text: one.value });
      return next.ok ? next.value : state;
    });
    moves.push(move);
  }
  return moves;
}

async function seat(where: 'direct' | 'hall') {
  if (where === 'hall') {
    const scene = await new Club().open();
    const players = await scene.pair(USUAL_JUNQI);
    const onlookers = [await scene.enter('Cy', { wanted: place('watch') }), await scene.enter('Di')];
    return { scene, players, onlookers, log: scene.log };
  }
  const { scene, host, guest } = await game(USUAL_JUNQI);
  const cy = await scene.person('Cy');
  await cy.do('watch', { address: host.address });
  return { scene, players: [host, guest], onlookers: [cy], log: [] };
}

/** All that reaches anyone but the player at `hidden`: datagrams, published states, journals, History and the hall's log. */
async function exposure(where: 'direct' | 'hall', hidden: Seat, layouts: string[], moves: string[]): Promise<string[]> {
  const { scene, players, onlookers, log } = await seat(where);
  const others = [players[opposite(hidden)], ...onlookers];
  const seen: unknown[] = [];
  for (const person of others) person.onState = (state) => seen.push(state);
  const sent = scene.record();
  for (const each of TWO_SEATS) await players[each].move(deployMove(layouts[each], SALT));
  await play(moves.join(' '), ...players);
  await others[0].start();
  await scene.time.pass(2000);
  await scene.together(...players);
  seen.push(
    await others[0].ask('openGame', others[0].table.id),
    await others[0].ask('history', { search: '', offset: 0 }),
  );
  const heard = sent.filter(({ to }) => others.some(({ host }) => host.answersTo(to.host))).map(({ text }) => text);
  const journals = [...others[0].machine.disk.files].flatMap(([name, text]) =>
    name.endsWith('.wuzi') ? text.split('\n').map((line) => line.slice(9)) : [],
  );
  return [...heard, ...seen, ...journals, ...log].map(withoutSeals);
}

describe.each(['direct', 'hall'] as const)('in a %s game', (where) => {
  test.each(TWO_SEATS)('unseen ranks at seat %i change nothing that anyone else receives', async (hidden) => {
    let fights = 0;
    for (let seed = 1; seed <= 2; seed++) {
      const random = seeded(seed);
      const known = shuffleLayout(random);
      const armies = [0, 1].map(() => TWO_SEATS.map((each) => (each === hidden ? shuffleLayout(random) : known)));
      const moves = commonMoves(seed, armies);
      const one = await exposure(where, hidden, armies[0], moves);
      expect(await exposure(where, hidden, armies[1], moves)).toEqual(one);
      expect(one.join()).toContain(known);
      fights += one.filter((text) => /(Move\|\S+|verdict) (win|lose|both)/.test(text)).length;
    }
    expect(fights).toBeGreaterThan(0);
  });

  test.each([
    ['leave', 1],
    ['resign', 1],
    ['leave', 2],
  ] as const)('to %s with %i set up does not show the other’s army', async (kind, ready) => {
    const { scene, players } = await seat(where);
    const sent = scene.record();
    for (const each of TWO_SEATS.slice(0, ready))
      await players[each].move(deployMove([BALANCED, SPEARHEAD][each], SALT));
    const { id } = players[1].table;
    await players[1].do('act', { kind });
    const heard = sent.filter(({ to }) => players[1].host.answersTo(to.host)).map(({ text }) => text);
    const shown = await players[1].ask('openGame', id);
    expect([shown.over, JSON.stringify([heard, shown]).includes(BALANCED)]).toEqual([true, false]);
  });
});

async function deploy(host: Person, guest: Person): Promise<void> {
  await host.move(deployMove(BALANCED, SALT));
  await guest.move(deployMove(PRESETS[2].layout, SALT));
}

test('in an open game the guest’s layout is not sent before the host’s commitment, even on a fresh link', async () => {
  const { scene, host, guest } = await game({ ...USUAL_JUNQI, open: true });
  const sent = scene.record();
  await guest.move(deployMove(SPEARHEAD, SALT));
  await host.start();
  await scene.time.pass(2000);
  await host.move(deployMove(BALANCED, SALT));
  const setUps = sent.flatMap(({ text }) => /\|Move\|(\w+)/.exec(text)?.[1] ?? []);
  expect([setUps, guest.table.turn]).toEqual([['sealed', 'deploy', 'open'], 0]);
});

test.each([
  ['nothing', /^$/, '', 'sound'],
  ['a verdict', /a7-a6 win/, 'a7-a6 lose', 'mismatch'],
  ['the layout', BALANCED, SPEARHEAD, 'mismatch'],
  ['the reveal', /Reveal\|[^|]*/, 'Reveal|[]', 'mismatch'],
])('a hall that falsifies %s is audited at the end', async (_what, truth, lie, audit) => {
  const scene = await new Club().open();
  const [host, guest] = await scene.pair(USUAL_JUNQI);
  scene.rewrite(truth, lie, scene.server);
  await deploy(host, guest);
  const state = stateOf(junqi, { settings: USUAL_JUNQI, first: 0, steps: host.table.steps });
  expect(legalMoves(state, 0)).toContain('a7-a6');
  await host.move('a7-a6');
  await host.do('act', { kind: 'resign' });
  expect([guest.table.audit, guest.fault]).toEqual([audit, undefined]);
});

test('a killed game resumes, and History shows the other army only once it has ended', async () => {
  const { scene, host, guest } = await game(USUAL_JUNQI);
  await deploy(host, guest);
  await host.move('a7-a6');
  const before = agreed(host);
  for (const person of [host, guest]) await person.start();
  await scene.together(host, guest);
  expect(agreed(guest)).toEqual(before);
  const shown = async (person: Person): Promise<string> =>
    (await person.ask('openGame', before.id)).steps.map(({ text }) => text.replace(/ \S{30}/, ' army')).join();
  expect(await shown(host)).toBe('blind army,blind,a7-a6 win');
  expect(await shown(guest)).toBe('blind,blind army,a7-a6 win');
  await guest.do('act', { kind: 'resign' });
  for (const person of [host, guest]) expect(await shown(person)).toBe('blind army,blind army,a7-a6 win');
});

test('a hall’s list of games shows its organiser neither army until the game has ended', async () => {
  const scene = new Scene();
  const [ann, bob] = [await scene.person('Ann'), await scene.person('Bob')];
  await ann.do('openHall');
  await ann.do('enterOwnHall', place(0, USUAL_JUNQI));
  await bob.do('enterHall', { at: { address: ann.host.ip }, wanted: place(1, USUAL_JUNQI) });
  await scene.together(ann, bob);
  await deploy(ann, bob);
  await ann.move('a7-a6');
  const [{ id }] = (await ann.ask('hallGames', 0)).games;
  const shown = async (): Promise<string> =>
    (await ann.ask('openHallGame', id)).steps.map(({ text }) => text.split(' ')[0]).join();
  expect(await shown()).toBe('sealed,sealed,a7-a6');
  await bob.do('act', { kind: 'resign' });
  expect(await shown()).toBe('deploy,deploy,a7-a6');
});
