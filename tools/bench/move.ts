import { setTimeout as sleep } from 'node:timers/promises';
import { openMachine } from '../../electron/machine/machine';
import { App } from '../../shared/app/app';
import type { Net } from '../../shared/app/machine';
import { RunningHall } from '../../shared/app/running-hall';
import { ok } from '../../shared/base/result';
import type { TableClient } from '../../shared/client/table-client';
import { LOOPBACK } from '../../shared/link/address';
import { turnOf } from '../../shared/table/table';
import { freePort, type Sandbox } from '../../tests/support/terminal';
import { type Figure, median, percentile, timed } from './figure';
import { bareMove, must, quietGame, until } from './parts';

/* Two whole apps in this process, on real sockets and disks. Host and guest move in turn. */

const MOVES = 200;
const PATIENCE_MS = 30_000;
/** Lets the last move's acknowledgements finish. */
const PAUSE_MS = 5;

function losing(net: Net, loss: number): Net {
  return {
    ...net,
    async open(port, listener) {
      const socket = must(await net.open(port, listener));
      return ok({ ...socket, send: (bytes, to) => Math.random() >= loss && socket.send(bytes, to) });
    },
  };
}

async function startApp(sandbox: Sandbox, loss: number): Promise<{ app: App; port: number }> {
  const machine = await openMachine(sandbox.folder(), LOOPBACK, 'en');
  const overrides = { port: await freePort(), listed: false };
  const app = new App({ ...machine, net: losing(machine.net, loss) }, { overrides, openHall: RunningHall.open });
  return { app, port: must(await app.start()) };
}

/** Listens for the state that a screen would be sent. */
function confirmation(app: App, count: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`Move ${count} was never confirmed.`)), PATIENCE_MS);
    const stop = app.subscribe(({ session }) => {
      if (session?.table?.steps.length !== count) return;
      clearTimeout(timer);
      stop();
      resolve();
    });
  });
}

async function playGame(sandbox: Sandbox, loss: number): Promise<{ moves: number[]; bare: number[] }> {
  const [host, guest] = [await startApp(sandbox, loss), await startApp(sandbox, loss)];
  const apps = [host.app, guest.app];
  const baseline = await bareMove(sandbox.folder());
  must(guest.app.sessions.invite({ addresses: [{ host: LOOPBACK, port: host.port }] }));
  await until('the invitation', () => host.app.state().invitations.length > 0);
  must(host.app.invitations.reply(host.app.state().invitations[0].id, true));
  await until('the game', () => apps.every((app) => app.state().session?.link === 'connected'));

  const samples = { moves: [] as number[], bare: [] as number[] };
  for (const [index, text] of quietGame(MOVES).entries()) {
    const isToMove = ({ table, seat }: TableClient): boolean => !!table && turnOf(table) === seat;
    const [mover] = apps.flatMap(({ sessions: { current } }) => (current && isToMove(current.client) ? current : []));
    const confirmed = Promise.all(apps.map((app) => confirmation(app, index + 1)));
    samples.moves.push(
      await timed(() => {
        must(mover.act({ kind: 'move', text }));
        return confirmed;
      }),
    );
    await sleep(PAUSE_MS);
    samples.bare.push(await baseline.time());
    await sleep(PAUSE_MS);
  }
  baseline.close();
  await Promise.all(apps.map((app) => app.stop('leave')));
  return samples;
}

export async function measure(sandbox: Sandbox): Promise<Figure[]> {
  const [clean, lossy] = [await playGame(sandbox, 0), await playGame(sandbox, 0.3)];
  const name = 'a UDP round trip and one synced write';
  return [
    {
      name: 'A move confirmed on both sides, median',
      unit: 'ms',
      value: median(clean.moves),
      baseline: { name, value: median(clean.bare) },
      aim: { times: 5 },
    },
    {
      name: 'At 30% loss each way, median',
      unit: 'ms',
      value: median(lossy.moves),
      baseline: { name: 'no loss', value: median(clean.moves) },
      aim: { most: 150 },
    },
    {
      name: 'At 30% loss each way, p95',
      unit: 'ms',
      value: percentile(lossy.moves, 95),
      baseline: { name: 'no loss', value: percentile(clean.moves, 95) },
    },
  ];
}
