import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makePoint, USUAL_SIZE } from '../../shared/games/gomoku/board';
import { LOOPBACK } from '../../shared/link/address';
import { timed } from './figure';

export async function until(what: string, holds: () => unknown, ms = 30_000): Promise<void> {
  const deadline = performance.now() + ms;
  while (!holds()) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(10);
  }
}

/** Up to 220 moves that make no five: the colours lie in pairs, offset row by row. `variant` turns their order. */
export function quietGame(length: number, variant = 0): string[] {
  const points = Array.from({ length: USUAL_SIZE ** 2 }, (_, point) => point);
  const colorAt = (point: number): number =>
    (Math.floor((point % USUAL_SIZE) / 2) + Math.floor(point / USUAL_SIZE)) % 2;
  const stones = [0, 1].map((color) => points.filter((point) => colorAt(point) === color));
  return Array.from({ length }, (_, index) => {
    const own = stones[index % 2];
    return makePoint(USUAL_SIZE, own[(Math.floor(index / 2) + variant) % own.length]);
  });
}

/** The least that a saved move can cost: a datagram, one synced write, and a datagram back. */
export async function bareMove(folder: string): Promise<{ time(): Promise<number>; close(): void }> {
  const file = fs.openSync(path.join(folder, 'bare'), 'a');
  const [near, far] = [0, 1].map(() => dgram.createSocket('udp4').bind(0, LOOPBACK));
  await Promise.all([near, far].map((socket) => once(socket, 'listening')));
  far.on('message', (bytes, from) => {
    fs.writeSync(file, bytes);
    fs.fdatasyncSync(file);
    far.send(bytes, from.port, LOOPBACK);
  });
  const { port } = far.address();
  return {
    time: () =>
      timed(() => {
        near.send('Put|2|400|400', port, LOOPBACK);
        return once(near, 'message');
      }),
    close() {
      near.close();
      far.close();
      fs.closeSync(file);
    },
  };
}
