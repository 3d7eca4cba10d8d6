import fs from 'node:fs';
import path from 'node:path';
import { realWorld } from '../../electron/machine/world';
import { History } from '../../shared/features/history';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { TWO_SEATS } from '../../shared/games/seat';
import { GAME_PORT, LOOPBACK } from '../../shared/link/address';
import { Archive } from '../../shared/store/archive';
import { firstHeader } from '../../shared/table/header';
import { freePort, type Sandbox } from '../../tests/support/terminal';
import { type Figure, median, timed } from './figure';
import { playOut, quickStore } from './stored-games';

const [MANY, FEW] = [10_000, 100];
const OPPONENTS = 50;
const RUNS = 5;
const PATIENCE_MS = 120_000;
const INSTANT = { most: 100 };

const archiveIn = (folder: string): Archive => new Archive(quickStore(folder), realWorld);

function fill(folder: string, games: number): string {
  const archive = archiveIn(folder);
  const player = (number: number) => ({ id: String(number).padStart(16, '0'), name: `Player ${number}` });
  for (let game = 0; game < games; game++) {
    const header = firstHeader(
      { ...realWorld, date: () => Date.now() - Math.floor(Math.random() * 3e10) },
      {
        mode: 'direct',
        settings: USUAL_GOMOKU,
        players: [player(0), player(1 + (game % OPPONENTS))],
        wishes: ['first', 'second'],
        host: 0,
      },
    );
    const address = { host: LOOPBACK, port: GAME_PORT };
    const journal = archive.create(header, {
      role: 'host',
      seat: 0,
      status: 'open',
      guests: [null, { secret: realWorld.token(16), address }],
    });
    playOut(journal, game, TWO_SEATS[game % 2]);
  }
  return folder;
}

/** From launching `wuzi play` to its first line. */
async function startUp(sandbox: Sandbox, folder: string, runs = RUNS): Promise<number> {
  const samples: number[] = [];
  for (let run = 0; run < runs; run++) {
    const args = ['play', '--json', '--port', String(await freePort()), '--data-dir', folder];
    const terminal = sandbox.start(args);
    samples.push(await timed(() => terminal.reaches({ link: 'waiting' }, PATIENCE_MS)));
    await terminal.kill();
  }
  return median(samples);
}

/** Each run has a new History, so nothing is cached. */
async function browse(folder: string, games: number): Promise<{ page: number; search: number }> {
  const archive = archiveIn(folder);
  const [pages, searches]: number[][] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const history = new History(archive, () => 'en');
    pages.push(await timed(() => history.page('', 0)));
    searches.push(await timed(() => history.page('player won', 0)));
    if (history.page('player won', 0).found !== games / 2) throw new Error('History has lost games.');
  }
  return { page: median(pages), search: median(searches) };
}

export async function measure(sandbox: Sandbox): Promise<Figure[]> {
  const [full, small] = [fill(sandbox.folder(), MANY), fill(sandbox.folder(), FEW)];
  const empty = { name: 'no games', value: await startUp(sandbox, sandbox.folder()) };
  const indexed = await startUp(sandbox, full);
  const [few, many] = [await browse(small, FEW), await browse(full, MANY)];
  fs.unlinkSync(path.join(full, 'index.jsonl'));
  const rebuilding = await startUp(sandbox, full, 1);
  const browsing = (name: string, key: 'page' | 'search'): Figure => ({
    name,
    unit: 'ms',
    value: many[key],
    baseline: { name: `${FEW} games`, value: few[key] },
    aim: INSTANT,
  });
  return [
    { name: 'Start-up with 10,000 games', unit: 'ms', value: indexed, baseline: empty },
    { name: 'The same, rebuilding a lost index', unit: 'ms', value: rebuilding, baseline: empty },
    browsing('History’s first page of 10,000 games', 'page'),
    browsing('A first search of them', 'search'),
  ];
}
