import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diskAt } from './disk';

function scratchDisk() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wuzi-disk-'));
  onTestFinished(() => {
    vi.restoreAllMocks();
    fs.rmSync(folder, { recursive: true });
  });
  return diskAt(folder);
}

/** Only a power cut would show a missing sync, so this notes what the file holds at each one. */
function watchSyncs(read) {
  const synced = [];
  for (const call of ['fsyncSync', 'fdatasyncSync']) {
    vi.spyOn(fs, call).mockImplementation((descriptor) => {
      synced.push([fs.fstatSync(descriptor).isFile() ? 'file' : 'folder', read()]);
    });
  }
  return synced;
}

test('an append is synced once it is written', () => {
  const disk = scratchDisk();
  disk.write('games/a', 'one ');
  const synced = watchSyncs(() => disk.read('games/a'));
  disk.append('games/a', 'two');
  expect(synced).toEqual([['file', 'one two']]);
});

test('a whole file is synced before it takes the name, and its folder after', () => {
  const disk = scratchDisk();
  disk.write('a', 'old');
  const synced = watchSyncs(() => disk.read('a'));
  disk.write('a', 'new');
  expect(synced).toEqual([['file', 'old'], ...(process.platform === 'win32' ? [] : [['folder', 'new']])]);
});

test('an append does not begin a file that has vanished', () => {
  expect(() => scratchDisk().append('a', 'middle')).toThrow('ENOENT');
});
