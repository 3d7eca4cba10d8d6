import os from 'node:os';
import { findElectron } from '../../tests/support/shells';
import { Sandbox } from '../../tests/support/terminal';
import { type Figure, makeTable } from './figure';

/* Runs the named benchmarks, or all of them, against the built `wuzi`. All traffic stays on loopback. */

const BENCHMARKS: Record<string, () => Promise<{ measure(sandbox: Sandbox): Promise<Figure[]> }>> = {
  move: () => import('./move'),
  fights: () => import('./fights'),
  hall: () => import('./hall'),
  rush: () => import('./rush'),
  restart: () => import('./restart'),
  tournament: () => import('./tournament'),
  records: () => import('./records'),
  phones: () => import('./phones'),
  projector: () => import('./projector'),
  window: () => import('./window'),
  analysis: () => import('./analysis'),
  // Last, as the disk may still be writing their thousands of files when the next part syncs one.
  history: () => import('./history'),
  club: () => import('./club'),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  console.error(`There is no benchmark “${unknown}”. Choose from: ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(1);
}

// The window helpers read this as they load, so it is set before any part is.
process.env.WUZI_TEST_ELECTRON = findElectron() ?? '';

const figures: Figure[] = [];
for (const name of names) {
  console.error(`Measuring ${name}…`);
  const sandbox = new Sandbox();
  try {
    figures.push(...(await (await BENCHMARKS[name]()).measure(sandbox)));
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  } finally {
    await sandbox.clear();
  }
}
const [cores, load] = [os.cpus(), os.loadavg()[0].toFixed(1)];
console.log(`${cores.length} × ${cores[0]?.model}, ${os.type()}, Node ${process.version}, load ${load}\n`);
console.log(makeTable(figures));
