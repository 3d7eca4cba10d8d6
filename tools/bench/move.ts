import { setTimeout as sleep } from 'node:timers/promises';
import { openMachine } from '../../electron/machine/machine';
import { ok } from '../../shared/base/result';
import type { TableClient } from '../../shared/client/table-client';
import { createApp, type FullApp } from '../../shared/features/all';
import type { ServingNet } from '../../shared/features/phones';
import { LOOPBACK } from '../../shared/link/address';
import { NO_LISTENER } from '../../shared/link/channel';
import { Seal } from '../../shared/link/seal';
import { turnOf } from '../../shared/table/table';
import { must } from '../../tests/support/must';
import { freePort, type Sandbox } from '../../tests/support/terminal';
import { type Figure, median, percentile, timed } from './figure';
import { bareMove, quietGame, until } from './parts';

/* Two whole apps in this process, on real sockets and disks. Host and guest move in turn. */

const MOVES = 200;
const LINKS = 20;
const PATIENCE_MS = 30_000;
/** Lets the last move's acknowledgements finish. */
const PAUSE_MS = 5;

function losing(net: ServingNet, loss: number): ServingNet {
  return {
    ...net,
    async open(port, listener) {
      const socket = must(await net.open(port, listener));
      return ok({ ...socket, send: (bytes, to) => Math.random() >= loss && socket.send(bytes, to) });
    },
  };
}

/** The time that has gone into sealing and opening datagrams, in both apps. */
let sealingMs = 0;

function countTimeIn<Argument, Answer>(method: (this: Seal, argument: Argument) => Answer): typeof method {
  return function (argument) {
    const start = performance.now();
    const answer = method.call(this, argument);
    sealingMs += performance.now() - start;
    return answer;
  };
}

Seal.prototype.close = countTimeIn(Seal.prototype.close);
Seal.prototype.open = countTimeIn(Seal.prototype.open);

async function startApp(sandbox: Sandbox, loss: number): Promise<{ app: FullApp; port: number }> {
  const machine = await openMachine(sandbox.folder(), LOOPBACK, 'en');
  const overrides = { port: await freePort(), listed: false };
  const app = createApp({ ...machine, net: losing(machine.net, loss) }, { overrides });
  return { app, port: must(await app.start()) };
}

/** Listens for the state that a screen would be sent. */
function confirmation(app: FullApp, count: number): Promise<void> {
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

/** From dialling until the dialler may send. */
async function timeLinks(from: FullApp, port: number): Promise<number[]> {
  const samples: number[] = [];
  while (samples.length < LINKS) {
    const open = (change: () => void): void => {
      from.endpoint.dial(() => [{ host: LOOPBACK, port }]).listener = { ...NO_LISTENER, change };
    };
    samples.push(await timed(() => new Promise<void>(open)));
    await sleep(PAUSE_MS);
  }
  return samples;
}

type Samples = Record<'moves' | 'sealing' | 'bare' | 'links', number[]>;

async function playGame(sandbox: Sandbox, loss: number): Promise<Samples> {
  const [host, guest] = [await startApp(sandbox, loss), await startApp(sandbox, loss)];
  const apps = [host.app, guest.app];
  const baseline = await bareMove(sandbox.folder());
  const links = loss === 0 ? await timeLinks(guest.app, host.port) : [];
  must(guest.app.sessions.invite({ addresses: [{ host: LOOPBACK, port: host.port }] }));
  await until('the invitation', () => host.app.state().invitations.length > 0);
  must(host.app.features.play.invitations.reply(host.app.state().invitations[0].id, true));
  await until('the game', () => apps.every((app) => app.state().session?.link === 'connected'));

  const samples: Samples = { moves: [], sealing: [], bare: [], links };
  for (const [index, text] of quietGame(MOVES).entries()) {
    const isToMove = ({ table, seat }: TableClient): boolean => !!table && turnOf(table) === seat;
    const [mover] = apps.flatMap(({ sessions: { current } }) => (current && isToMove(current.client) ? current : []));
    const confirmed = Promise.all(apps.map((app) => confirmation(app, index + 1)));
    sealingMs = 0;
    samples.moves.push(
      await timed(() => {
        must(mover.act({ kind: 'move', text }));
        return confirmed;
      }),
    );
    samples.sealing.push(sealingMs);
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
      aim: { times: 3 },
    },
    {
      name: 'The same, beside itself with no sealing',
      unit: 'ms',
      value: median(clean.moves),
      baseline: {
        name: 'less the time in seals',
        value: median(clean.moves.map((ms, index) => ms - clean.sealing[index])),
      },
      aim: { times: 1.15 },
    },
    {
      name: 'A link opens, the slowest of 20',
      unit: 'ms',
      value: Math.max(...clean.links),
      baseline: { name: 'their median', value: median(clean.links) },
      aim: { most: 30 },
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
      aim: { most: 50 },
    },
  ];
}
