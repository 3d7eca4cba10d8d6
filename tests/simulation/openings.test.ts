import { describe, expect, test } from 'vitest';
import { PROFILE_FILE } from '../../shared/app/preferences';
import { recordOfTable } from '../../shared/games/gomoku/records/table-record';
import { settingsFor } from '../support/openings';
import { Club } from './club';
import { agreed, game, resume, Scene, seconds } from './scene';

const SOOSYRV = settingsFor('soosyrv8');
const TO_OFFERS = 'h8, h9, j10, color black, g7, count 2, color black, offer i9 i8';

async function take(steps, ...players) {
  for (const step of steps.split(', ')) await players.find(({ table }) => table.turn === table.seat).move(step);
}

const stonesOf = ({ table }) => recordOfTable(table).moves.join(' ');

describe('a tournament opening', () => {
  test('goes on after both copies crash at the offers, and a late spectator sees them', async () => {
    const { scene, host, guest } = await game(SOOSYRV);
    await take(TO_OFFERS, host, guest);
    for (const player of [host, guest]) await player.start();
    await scene.together(host, guest);
    const cy = await scene.person('Cy');
    await cy.do('watch', { address: host.address });
    expect(recordOfTable(cy.table).offers).toEqual(['i9', 'i8']);
    await take('keep i8, j7', host, guest);
    expect([host, guest, cy].map(stonesOf)).toEqual(Array(3).fill('h8 h9 j10 g7 i8 j7'));
  });

  test('is adjourned and resumed', async () => {
    const { scene, host, guest } = await game(SOOSYRV);
    await take('h8, h9, j10, color black, g7, count 2', host, guest);
    await guest.do('leave', 'adjourn');
    await resume(guest);
    await scene.together(host, guest);
    await take('color black, offer i9 i8', host, guest);
    expect(agreed(guest)).toEqual(agreed(host));
  });

  test('is played in a hall', async () => {
    const players = await (await new Club().open()).pair(SOOSYRV);
    await take(`${TO_OFFERS}, keep i8`, ...players);
    expect(players.map(stonesOf)).toEqual(Array(2).fill('h8 h9 j10 g7 i8'));
  });

  test('keeps each clock with its person, and adds time only when the turn passes', async () => {
    const { time, host, guest } = await game({ ...SOOSYRV, clock: { minutes: 5, seconds: 10 } });
    await take('h8, h9, j10', host);
    await time.pass(60_000);
    await take('color black', guest);
    await time.pass(20_000);
    expect(seconds(host).map((left) => Math.round(left / 5) * 5)).toEqual([290, 250]);
  });

  test('lets a stone be taken back, but no choice', async () => {
    const { host, guest } = await game(SOOSYRV);
    await take('h8, h9, j10', host);
    await host.offer('undo');
    await guest.offer('undo', 'accept');
    expect(stonesOf(guest)).toBe('h8 h9');
    await take('j9, color black', host, guest);
    expect(await host.refusal('act', { kind: 'offer', offer: 'undo' })).toBe('no-undo');
  });

  test('is opened by the other player in a rematch, whoever ended as Black', async () => {
    const { host, guest } = await game(SOOSYRV);
    await take(`${TO_OFFERS}, keep i8`, host, guest);
    await host.do('act', { kind: 'resign' });
    expect(recordOfTable(host.table)).toMatchObject({ players: { black: 'Gus' }, winner: 'black' });
    for (const player of [host, guest]) await player.offer('rematch');
    expect(guest.table.turn).toBe(guest.table.seat);
    expect(await guest.refusal('act', { kind: 'move', text: 'a1' })).toBe('outside-zone');
  });
});

test('an opening that was stored under `later` is remembered, and is then kept with the other preferences', async () => {
  const ann = await new Scene().person('Ann');
  const { disk } = ann.machine;
  disk.write(PROFILE_FILE, JSON.stringify({ ...JSON.parse(disk.read(PROFILE_FILE)), later: { game: SOOSYRV } }));
  await ann.start();
  await ann.do('prefer', { sound: false });
  const stored = JSON.parse(ann.machine.disk.read(PROFILE_FILE));
  expect(stored.preferences.game).toEqual(SOOSYRV);
  expect(stored).not.toHaveProperty('later');
});

test('a stone of Swap2 can be taken back, and its choice cannot', async () => {
  const { host, guest } = await game(settingsFor('swap2'));
  await take('h8, i9, g9', host, guest);
  await host.offer('undo');
  await guest.offer('undo', 'accept');
  expect(guest.moves).toEqual(['h8', 'i9']);
  await take('g8, color white', host, guest);
  expect(await host.refusal('act', { kind: 'offer', offer: 'undo' })).toBe('no-undo');
});
