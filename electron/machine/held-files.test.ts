import fs from 'node:fs';
import { promisify } from 'node:util';
import { afterEach, expect, vi } from 'vitest';
import { test } from '../../tests/cli/fixtures';
import { diskAt } from './disk';

afterEach(() => vi.restoreAllMocks());

/** Has a call of `fs` fail as it does on Windows, for as long as `isHeld` says. */
function refuseWhile(call, code, isHeld) {
  const real = fs[call];
  return vi.spyOn(fs, call).mockImplementation((...args) => {
    if (isHeld()) throw Object.assign(new Error(code), { code });
    return real(...args);
  });
}

const STEPS = [
  ['renameSync', 'EPERM', (disk) => disk.write('a', 'new'), 'new'],
  ['renameSync', 'EPERM', (disk) => disk.rename('a', 'b'), null],
  ['openSync', 'EBUSY', (disk) => disk.append('a', 'er'), 'older'],
  ['unlinkSync', 'EPERM', (disk) => disk.remove('a'), null],
  ['readFileSync', 'EBUSY', () => {}, 'old'],
];

test.for(STEPS)('a brief hold that fails %s with %s is waited out', ([call, code, step, content], { sandbox }) => {
  const disk = diskAt(sandbox.folder());
  disk.write('a', 'old');
  let refusals = 3;
  refuseWhile(call, code, () => refusals-- > 0);
  step(disk);
  expect(disk.read('a')).toBe(content);
});

test('a lasting hold is an error that loses nothing, and is not waited for again at once', ({ sandbox }) => {
  const disk = diskAt(sandbox.folder());
  disk.write('a', 'old');
  const rename = refuseWhile('renameSync', 'EPERM', () => true);
  expect(() => disk.write('a', 'new')).toThrow('EPERM');
  rename.mockClear();
  expect(() => disk.write('a', 'new')).toThrow('EPERM');
  expect(rename).toHaveBeenCalledTimes(2);
  expect(disk.read('a')).toBe('old');
  expect(disk.list('')).toEqual(['a']);
});

test('a file is replaced while our own sync has it open, and that sync succeeds', async ({ sandbox }) => {
  const disk = diskAt(sandbox.folder());
  disk.write('a', 'old');
  const [opens, closes] = [vi.spyOn(fs, 'openSync'), vi.spyOn(fs, 'closeSync')];
  const synced = promisify(disk.sync)('a');
  refuseWhile('renameSync', 'EPERM', () => opens.mock.calls.length > closes.mock.calls.length);
  disk.write('a', 'new');
  await expect(synced).resolves.toBeUndefined();
  expect(disk.read('a')).toBe('new');
});
