import { createHash } from 'node:crypto';
import fs from 'node:fs';
import type { Socket } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import envPaths from 'env-paths';
import { MAX_NAME, tidy } from '../../shared/base/schema';
import type { FullMachine } from '../../shared/features/all';
import { WorkerEngineClient } from '../engine/client';
import { readInWorker } from '../games/gomoku/read-in-worker';
import { diskAt } from './disk';
import { type OpenFile, offerFile, receiveFile } from './handover';
import { lockFolder, type Release } from './lock';
import { realNet } from './net';
import { realWorld } from './world';

export const usualDataDir = (): string => envPaths('Wuzi', { suffix: '' }).data;

export const hallFolder = (profile: string): string => path.join(profile, 'hall');

export const machineName = (): string => tidy(os.hostname().split('.')[0], MAX_NAME - 4) || 'Wuzi';

/** The first instance on a machine has the data folder itself; each further one has a profile of its own inside it. */
const profileFolder = (dataDir: string, number: number): string =>
  number === 1 ? dataDir : path.join(dataDir, `copy-${number}`);

/** Gives a record to a window that is running from this data folder, and says whether there is one. */
export async function openInRunningWindow(dataDir: string, file: string): Promise<boolean> {
  // Standard input and pipes can be read only by this process.
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  for (let number = 1; fs.existsSync(profileFolder(dataDir, number)); number++) {
    if (await offerFile(profileFolder(dataDir, number), fs.realpathSync(file))) return true;
  }
  return false;
}

async function claimProfile(
  dataDir: string,
  answer: (connection: Socket) => void,
): Promise<{ folder: string; number: number; release: Release }> {
  for (let number = 1; ; number++) {
    const folder = profileFolder(dataDir, number);
    const release = await lockFolder(folder, answer);
    if (release) return { folder, number, release };
  }
}

export interface RealMachine extends FullMachine {
  /** Takes the records that later launches name. Until this is called, they open in those launches. */
  onRecord(open: OpenFile): void;
  close(): void;
}

export async function openMachine(dataDir: string, bind: string | null, locale: string): Promise<RealMachine> {
  let openRecord: OpenFile | null = null;
  const answer = (connection: Socket): unknown =>
    openRecord ? receiveFile(connection, openRecord) : connection.destroy();
  const { folder, number, release } = await claimProfile(dataDir, answer);
  const engine = new WorkerEngineClient();
  return {
    world: realWorld,
    net: realNet(bind),
    disk: diskAt(folder),
    hallDisk: diskAt(hallFolder(folder)),
    lockHall: () => lockFolder(hallFolder(folder)),
    engine,
    readRecord: readInWorker,
    sha256: (content) => createHash('sha256').update(content).digest('hex'),
    locale,
    defaultName: number === 1 ? machineName() : `${machineName()} ${number}`,
    onRecord(open) {
      openRecord = open;
    },
    close() {
      engine.close();
      release();
    },
  };
}
