import os from 'node:os';
import path from 'node:path';
import envPaths from 'env-paths';
import type { Machine } from '../../shared/app/machine';
import { MAX_NAME, tidy } from '../../shared/base/schema';
import { WorkerEngineClient } from '../engine/client';
import { decode } from '../io/decode';
import { diskAt } from './disk';
import { lockFolder, type Release } from './lock';
import { realNet } from './net';
import { realWorld } from './world';

export const usualDataDir = (): string => envPaths('Wuzi', { suffix: '' }).data;

export const hallFolder = (profileFolder: string): string => path.join(profileFolder, 'hall');

export const machineName = (): string => tidy(os.hostname().split('.')[0], MAX_NAME - 4) || 'Wuzi';

/** The first instance on a machine has the data folder itself; each further one has a profile of its own inside it. */
async function claimProfile(dataDir: string): Promise<{ folder: string; number: number; release: Release }> {
  for (let number = 1; ; number++) {
    const folder = number === 1 ? dataDir : path.join(dataDir, `copy-${number}`);
    const release = await lockFolder(folder);
    if (release) return { folder, number, release };
  }
}

export async function openMachine(
  dataDir: string,
  bind: string | null,
  locale: string,
): Promise<Machine & { close(): void }> {
  const { folder, number, release } = await claimProfile(dataDir);
  const engine = new WorkerEngineClient();
  return {
    world: realWorld,
    net: realNet(bind),
    disk: diskAt(folder),
    hallDisk: diskAt(hallFolder(folder)),
    lockHall: () => lockFolder(hallFolder(folder)),
    engine,
    decodeRecord: decode,
    fromBase64: (base64) => Buffer.from(base64, 'base64'),
    locale,
    defaultName: number === 1 ? machineName() : `${machineName()} ${number}`,
    close() {
      engine.close();
      release();
    },
  };
}
