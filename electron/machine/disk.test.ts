import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { removeTree } from '../../build/files.mjs';
import { diskAt } from './disk';

function scratchDisk() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wuzi-disk-'));
  onTestFinished(() => {
    vi.restoreAllMocks();
    removeTree(folder);
  });
  return diskAt(folder);
}

/** Only a power cut would show a missing sync, so this notes what the file holds at each one. */
function watchSyncs(read) {
  const synced = [];
  for (const call of ['fsyncSync', 'fsync', 'fdatasync']) {
    vi.spyOn(fs, call).mockImplementation((descriptor, done) => {
      synced.push([fs.fstatSync(descriptor).isFile() ? 'file' : 'folder', read()]);
      done?.(null);
    });
  }
  return synced;
}

const sync = (disk, name) => promisify(disk.sync)(name);

const folderSync = (content) => (process.platform === 'win32' ? [] : [['folder', content]]);

test('an append is synced once it is written', async () => {
  const disk = scratchDisk();
  disk.write('games/a', 'one ');
  await sync(disk, 'games/a');
  const synced = watchSyncs(() => disk.read('games/a'));
  disk.append('games/a', 'two');
  await sync(disk, 'games/a');
  expect(synced).toEqual([['file', 'one two']]);
});

test('a file that replaces another is synced before it takes the name, and its folder after', async () => {
  const disk = scratchDisk();
  disk.write('a', 'old');
  const synced = watchSyncs(() => disk.read('a'));
  disk.write('a', 'new');
  await sync(disk, 'a');
  expect(synced).toEqual([['file', 'old'], ['file', 'new'], ...folderSync('new')]);
});

test('a new file does not wait for the disk until it is synced', async () => {
  const disk = scratchDisk();
  const synced = watchSyncs(() => disk.read('a'));
  disk.write('a', 'new');
  expect(synced).toEqual([]);
  await sync(disk, 'a');
  expect(synced).toEqual([['file', 'new'], ...folderSync('new')]);
});

test('an append does not begin a file that has vanished', () => {
  expect(() => scratchDisk().append('a', 'middle')).toThrow('ENOENT');
});

/** Makes one call in a process whose files may not pass a few kilobytes, and gives the code of the error. */
function errorUnderSizeLimit(disk, call, name) {
  const script = `
    import { diskAt } from ${JSON.stringify(new URL('disk.ts', import.meta.url))};
    try {
      diskAt(${JSON.stringify(disk.locate(''))}).${call}('${name}', '棋'.repeat(10_000));
    } catch (error) {
      process.stdout.write(error.code);
    }`;
  const node = [process.execPath, '--import', 'tsx', '--input-type=module', '--eval', script];
  const env = { ...process.env, TSX_DISABLE_CACHE: '1' };
  return execFileSync('sh', ['-c', 'ulimit -f 8 && exec "$@"', 'sh', ...node], { encoding: 'utf8', env });
}

describe.skipIf(process.platform === 'win32')('on a POSIX system', () => {
  test('a write of which only part fits throws, and leaves the old file and nothing else', () => {
    const disk = scratchDisk();
    disk.write('a', 'old');
    expect(errorUnderSizeLimit(disk, 'write', 'a')).toBe('EFBIG');
    expect(disk.read('a')).toBe('old');
    expect(disk.list('')).toEqual(['a']);
  });

  test('an append of which only part fits throws', () => {
    const disk = scratchDisk();
    disk.write('a', 'old');
    expect(errorUnderSizeLimit(disk, 'append', 'a')).toBe('EFBIG');
  });

  test('only its owner may read a file', () => {
    const disk = scratchDisk();
    disk.write('a', 'secret');
    expect(fs.statSync(disk.locate('a')).mode & 0o777).toBe(0o600);
  });

  test('a write goes through a symbolic link', () => {
    const disk = scratchDisk();
    disk.write('target', 'old');
    fs.symlinkSync(disk.locate('target'), disk.locate('link'));
    disk.write('link', 'new');
    expect(disk.read('target')).toBe('new');
  });
});
