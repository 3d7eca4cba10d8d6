import { setTimeout as sleep } from 'node:timers/promises';
import { Instance } from '../../electron/instance';
import type { WindowBridge } from '../../shared/features/all';
import { LOOPBACK } from '../../shared/link/address';
import { USUAL_HALL } from '../../shared/protocol/hall';
import { must } from '../../tests/support/must';
import { freePort, type Sandbox } from '../../tests/support/terminal';
import { choose, click, closeWindows, openPlayer } from '../../tests/support/window';
import { type Figure, median, percentile, timed } from './figure';
import { quietGame, until } from './parts';
import { storeClub } from './stored-club';
import { phoneOn } from './switch';

const LARGE = { members: 500, events: 200, entrants: 40, freeGames: 150 };
const SMALL = { members: 20, events: 8, entrants: 20, freeGames: 10 };
const RUNS = 5;
const PHONES = 60;
const STEPS = 100;
const PATIENCE_MS = 60_000;

const HALL = { name: 'Club', ...USUAL_HALL };

declare const wuzi: WindowBridge;

/** From each step in a teacher's real window to each phone's app publishing it. The phones queue in this process. */
async function lessonDelays(count: number): Promise<number[]> {
  const hallPort = await freePort();
  const { page } = await openPlayer('Teacher');
  must(await page.evaluate((port) => wuzi.call('prefer', { hallPort: port, hallPhones: true }), hallPort));
  must(await page.evaluate((hall) => wuzi.call('openHall', hall), HALL));
  await click(page, 'Your hall');
  await choose(page, 'Lesson');
  const url = `http://${LOOPBACK}:${hallPort}`;
  const phones = await Promise.all(Array.from({ length: count }, (_, number) => phoneOn(url, `Pupil ${number}`)));
  await until('the lobby', () => phones.every((phone) => phone.state().lobby));
  await click(page, 'Show to the class');
  await until('the lesson', () => phones.every((phone) => phone.state().shown));
  const delays: number[] = [];
  let [madeAt, length] = [0, 0];
  for (const phone of phones) {
    let seen = 0;
    phone.subscribe(({ shown }) => {
      if (seen === length || shown?.frame.line.moves.length !== length) return;
      seen = length;
      delays.push(performance.now() - madeAt);
    });
  }
  for (const move of quietGame(STEPS)) {
    await sleep(200);
    [madeAt, length] = [performance.now(), length + 1];
    must(await page.evaluate((moves) => wuzi.call('editStudy', { edit: { kind: 'play', moves } }), [move]));
    await until('a step', () => delays.length === length * count);
  }
  await Promise.all(phones.map((phone) => phone.stop('leave')));
  await closeWindows();
  return delays;
}

/** From launching `wuzi hall` to its saying that it is open, by when it has replayed the ratings. */
async function opening(sandbox: Sandbox, dataDir: string): Promise<number> {
  const samples: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const hall = sandbox.start(['hall', '--port', String(await freePort()), '--data-dir', dataDir]);
    samples.push(await timed(() => until('the hall', () => hall.output.includes('is open'), PATIENCE_MS)));
    await hall.kill();
  }
  return median(samples);
}

/** The slowest of five tables of all time, the first included, and one backup. */
async function browsing(dataDir: string): Promise<{ table: number; backup: number }> {
  const preferences = { port: await freePort(), hallPort: await freePort() };
  const teacher = await Instance.start({ dataDir, bind: LOOPBACK }, preferences, 'en');
  const { call } = teacher.app;
  must(await call('openHall', HALL));
  const tables: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    tables.push(await timed(async () => JSON.stringify(must(await call('clubTable', { term: null, game: 'gomoku' })))));
  }
  const backup = await timed(async () => must(await call('backUp')));
  await teacher.stop('leave');
  return { table: Math.max(...tables), backup };
}

export async function measure(sandbox: Sandbox): Promise<Figure[]> {
  const [one, many] = [await lessonDelays(1), await lessonDelays(PHONES)];
  const [small, large] = [SMALL, LARGE].map((size) => storeClub(sandbox.folder(), size));
  const opened = [await opening(sandbox, small), await opening(sandbox, large)];
  const [few, all] = [await browsing(small), await browsing(large)];
  const ofLarge = (name: string, value: number, baseline: number, most?: number): Figure => ({
    name,
    unit: 'ms',
    value,
    baseline: { name: '20 members, 480 games', value: baseline },
    aim: most ? { most } : undefined,
  });
  return [
    {
      name: `A step of a lesson reaching ${PHONES} phones, p99`,
      unit: 'ms',
      value: percentile(many, 99),
      baseline: { name: 'one phone', value: percentile(one, 99) },
      aim: { most: 100 },
    },
    ofLarge('Opening a club of 500 members, 200 events and 50,000 games', opened[1], opened[0], 2000),
    ofLarge('Its table of all time', all.table, few.table, 200),
    ofLarge('Its backup', all.backup, few.backup),
  ];
}
