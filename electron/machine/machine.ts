import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import envPaths from 'env-paths';
import { MAX_NAME, tidy } from '../../shared/base';
import type { FullMachine } from '../../shared/features/all';
import type { HallMachine } from '../../shared/features/organiser/running-hall';
import { WorkerEngineClient } from '../engine/client';
import { readInWorker } from '../games/gomoku/read-record';
import { isRegularFile } from '../io/input';
import { finishReplacing, packer, replaceFolder } from './backups';
import { diskAt } from './disk';
import { type OpenFile, offerFile, receiveFile } from './hand-over';
import { lockFolder } from './lock';
import { realNet } from './net';
import { realWorld } from './world';

export const dataDirOf = (flags: { dataDir?: string }): string =>
  flags.dataDir ?? envPaths('Wuzi', { suffix: '' }).data;

export const machineName = (): string => tidy(os.hostname().split('.')[0], MAX_NAME - 4) || 'Wuzi';

/** The first instance on a machine has the data folder itself; each further one has a profile of its own inside it. */
const profileFolder = (dataDir: string, number: number): string =>
  number === 1 ? dataDir : path.join(dataDir, `copy-${number}`);

/** Gives a record to a window that is running from this data folder, and says whether there is one. */
export async function openInRunningWindow(dataDir: string, file: string): Promise<boolean> {
  if (!isRegularFile(file)) return false;
  for (let number = 1; fs.existsSync(profileFolder(dataDir, number)); number++) {
    if (await offerFile(profileFolder(dataDir, number), fs.realpathSync(file))) return true;
  }
  return false;
}

export function hallMachine(profile: string, bind: string | null): HallMachine & { engine: WorkerEngineClient } {
  const folder = path.join(profile, 'hall');
  const engine = new WorkerEngineClient(realWorld);
  return {
    world: realWorld,
    net: realNet(bind),
    engine,
    hallDisk: diskAt(folder),
    async lockHall() {
      const unlock = await lockFolder(folder);
      if (unlock) await finishReplacing(folder);
      return unlock;
    },
    replaceHall: (files) => replaceFolder(folder, files),
    ...packer,
  };
}

export interface RealMachine extends FullMachine {
  /** Has `open` take the record files that later launches are given. Until then, each launch opens its own. */
  onRecord(open: OpenFile): void;
  close(): void;
}

/** Takes the first profile from `number` on that no running copy has. */
export async function openMachine(
  dataDir: string,
  bind: string | null,
  locale: string,
  number = 1,
): Promise<RealMachine> {
  let openRecord: OpenFile | null = null;
  const folder = profileFolder(dataDir, number);
  const release = await lockFolder(folder, (connection) => receiveFile(connection, openRecord));
  if (!release) return openMachine(dataDir, bind, locale, number + 1);
  const machine = hallMachine(folder, bind);
  return {
    ...machine,
    disk: diskAt(folder),
    readRecord: readInWorker,
    sha256: (content) => createHash('sha256').update(content).digest('hex'),
    locale,
    defaultName: number === 1 ? machineName() : `${machineName()} ${number}`,
    onRecord(open) {
      openRecord = open;
    },
    close() {
      machine.engine.close();
      release();
    },
  };
}
