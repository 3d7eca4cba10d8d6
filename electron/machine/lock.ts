import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { type Cancel, causeOf } from '../../shared/base';
import { hash } from '../../shared/base/hash';
import { removeFile } from './disk';

/*
 * A folder's lock is a listening local socket, and not a file with a process id: the system ends it however the
 * process ends, and a reused id cannot hide a player's games.
 *
 * Windows frees a pipe's name with its process. Elsewhere a crash leaves the socket's file, and replacing that takes
 * several steps, so a process must first enter the "gate", a second lock that one rename takes. A socket is moved to
 * where others look only once it listens, so one that refuses a connection there belongs to a process that has ended.
 */

/** The folder's path with links and letter case resolved, even if it does not exist yet. */
function canonicalPath(folder: string): string {
  try {
    return fs.realpathSync.native(folder);
  } catch {
    const parent = path.dirname(folder);
    return parent === folder ? folder : path.join(canonicalPath(parent), path.basename(folder));
  }
}

export function lockAddress(folder: string): string {
  const name = `wuzi-${hash(canonicalPath(path.resolve(folder))).slice(0, 24)}`;
  // Not Linux's abstract sockets: versions of Node disagree on their names, and Node 18 gives them all the same one.
  // Nor the temporary folder that the environment names, on which two processes may disagree.
  return process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : `/tmp/${name}`;
}

function hasListener(address: string): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = net.connect(address, () => {
      probe.destroy();
      resolve(true);
    });
    // EAGAIN comes from a listener whose queue is full.
    probe.once('error', (error) => resolve(causeOf(error) === 'EAGAIN'));
  });
}

/** Runs `step`, and gives false if it fails with one of these codes. Any other error is thrown. */
function attempt(step: () => void, ...codes: string[]): boolean {
  try {
    step();
    return true;
  } catch (error) {
    if (codes.includes(causeOf(error))) return false;
    throw error;
  }
}

/**
 * The gate is a folder that holds its occupant's socket. A rename onto it succeeds only if it is absent or empty.
 * Sockets' names are never reused, so clearing a dead occupant cannot remove a live one.
 */
async function enterGate(gate: string, ownFolder: string): Promise<boolean> {
  const moveIn = (): boolean => attempt(() => fs.renameSync(ownFolder, gate), 'ENOTEMPTY', 'EEXIST');
  if (moveIn()) return true;
  for (const occupant of await fs.promises.readdir(gate).catch(() => [])) {
    if (await hasListener(path.join(gate, occupant))) return false;
    removeFile(path.join(gate, occupant));
  }
  return moveIn();
}

/** Removes the socket, and its folder if that is then empty. */
function leaveFolder(socket: string): void {
  removeFile(socket);
  attempt(() => fs.rmdirSync(path.dirname(socket)), 'ENOTEMPTY', 'EEXIST', 'ENOENT');
}

/** Gives the listening `socket` the lock's name, unless a live one has it. */
async function takeName(socket: string, address: string): Promise<boolean> {
  const link = (): boolean => attempt(() => fs.linkSync(socket, address), 'EEXIST');
  if (link()) return true;
  if (await hasListener(address)) return false;
  removeFile(address);
  return link();
}

async function listenAtFile(server: net.Server, address: string): Promise<boolean> {
  const [gate, name] = [`${address}.gate`, randomUUID()];
  const ownFolder = fs.mkdtempSync(`${address}.`);
  try {
    await once(server.listen(path.join(ownFolder, name)), 'listening');
    fs.chmodSync(path.join(ownFolder, name), 0o600);
    // Another process in the gate will take the lock or find it taken, so this one cannot have it.
    if (!(await enterGate(gate, ownFolder))) return false;
  } finally {
    leaveFolder(path.join(ownFolder, name));
  }
  const socket = path.join(gate, name);
  return takeName(socket, address).finally(() => leaveFolder(socket));
}

async function listenAtPipe(server: net.Server, address: string): Promise<boolean> {
  try {
    await once(server.listen(address), 'listening');
    return true;
  } catch (error) {
    if (causeOf(error) === 'EADDRINUSE') return false;
    throw error;
  }
}

/** Claims a folder for this process, or gives null if another has it. Other processes' connections go to `answer`. */
export async function lockFolder(
  folder: string,
  answer = (connection: net.Socket): void => void connection.destroy(),
): Promise<Cancel | null> {
  const address = lockAddress(folder);
  const isPipe = process.platform === 'win32';
  const server = net.createServer(answer).unref();
  const release = (): void => {
    if (server.listening && !isPipe) removeFile(address);
    server.close();
  };
  try {
    if (await (isPipe ? listenAtPipe : listenAtFile)(server, address)) return release;
    server.close();
    return null;
  } catch {
    // If the system allows no lock at all, run without one.
    return () => server.close();
  }
}
