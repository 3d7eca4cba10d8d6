// Measures a Junqi move early and late in a game between two terminals, on Linux: npx tsx tools/junqi/move-cost.ts
import { readFileSync } from 'node:fs';
import { pick, seeded } from '../../shared/base/random';
import { type PlayReport, playMoves, Sandbox, type Terminal } from '../../tests/support/terminal';

const MOVES = 400;
const MOVES_PER_FIGURE = 50;
/** Fights this rare keep the game going, short of the draw by quiet moves. */
const MOVES_PER_FIGHT = 27;

const random = seeded(1);

/** The time that a process's main thread has spent on a CPU. */
function cpuMs({ child }: Terminal): number {
  const [nanoseconds] = readFileSync(`/proc/${child.pid}/schedstat`, 'utf8').split(' ');
  return Number(nanoseconds) / 1e6;
}

function randomMove(report: PlayReport, wantsFight: boolean): string {
  const { legal, board } = report as PlayReport & { legal: string[]; board: Record<string, string> };
  const isFight = (move: string): boolean => move.split('-')[1] in board;
  const wanted = legal.filter((move) => isFight(move) === wantsFight);
  return pick(random, wanted.length > 0 ? wanted : legal);
}

async function measure(players: Terminal[]): Promise<number[]> {
  const totalCpuMs = (): number => cpuMs(players[0]) + cpuMs(players[1]);
  const costs: number[] = [];
  for (let number = 1; number <= MOVES; number++) {
    const report = players.map(({ state }) => state).find((state) => state?.turn === state?.me);
    if (!report) break;
    const before = totalCpuMs();
    await playMoves(players, randomMove(report, number % MOVES_PER_FIGHT === 0));
    costs.push(totalCpuMs() - before);
  }
  return costs;
}

const sandbox = new Sandbox();
try {
  const players = Object.values(await sandbox.pair(['--board', 'cross', '--untimed']));
  for (const player of players) player.type('ready');
  await Promise.all(players.map((player) => player.reaches(({ turn }) => turn)));
  const costs = await measure(players);
  for (let start = 0; start < costs.length; start += MOVES_PER_FIGURE) {
    const sorted = costs.slice(start, start + MOVES_PER_FIGURE).sort((a, b) => a - b);
    const median = sorted[sorted.length >> 1];
    console.log(`Moves ${start + 1} to ${start + sorted.length}: median ${median.toFixed(1)} ms of CPU`);
  }
} finally {
  await sandbox.clear();
}
