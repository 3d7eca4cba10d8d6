import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { causeOf } from '../../shared/base/errors';
import { hash } from '../../shared/base/hash';

export type Release = () => void;

function listen(address: string): Promise<Release | string> {
  return new Promise((resolve) => {
    const server = net.createServer((connection) => connection.destroy()).unref();
    server.once('error', (error) => resolve(causeOf(error)));
    server.listen(address, () => resolve(() => server.close()));
  });
}

function hasListener(address: string): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = net.connect(address, () => {
      probe.destroy();
      resolve(true);
    });
    probe.once('error', () => resolve(false));
  });
}

/** The folder's path with links and letter case resolved, even if it does not exist yet. */
function canonicalPath(folder: string): string {
  try {
    return fs.realpathSync.native(folder);
  } catch {
    const parent = path.dirname(folder);
    return parent === folder ? folder : path.join(canonicalPath(parent), path.basename(folder));
  }
}

/**
 * Claims a folder for this process, or gives null if another has it. The lock is a local socket and not a file with
 * a process id, so the system frees it however the process ends, and a reused id cannot hide a player's games.
 */
export async function lockFolder(folder: string): Promise<Release | null> {
  const name = `wuzi-${hash(canonicalPath(path.resolve(folder))).slice(0, 24)}`;
  // Not Linux's abstract sockets: versions of Node disagree on their names, and Node 18 gives them all the same one.
  // Nor the temporary folder that the environment names, on which two processes may disagree.
  const address = process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : `/tmp/${name}`;
  let lock = await listen(address);
  if (lock === 'EADDRINUSE' && !(await hasListener(address))) {
    lock = await fs.promises.rm(address, { force: true }).then(() => listen(address), causeOf);
  }
  if (lock === 'EADDRINUSE') return null;
  // If the system allows no lock at all, run without one.
  return typeof lock === 'string' ? () => {} : lock;
}
