import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { isOnWayland, readArguments } from './arguments';

const FILE = fileURLToPath(import.meta.url);

test('flags and a file are read after the switches that `wuzi` gives Electron', () => {
  const argv = [path.dirname(FILE), '--no-sandbox', '--', '--peer', 'laptop:5888', '--name', 'Ann', FILE];
  expect(readArguments(argv)).toMatchObject({ flags: { peer: 'laptop:5888', name: 'Ann' }, files: [FILE] });
});

test('a file may be named by its URL, and what is no file is passed over', () => {
  expect(readArguments([path.join(FILE, 'beneath'), 'file://%', import.meta.url]).files).toEqual([FILE]);
});

test.each([
  ['wayland', [], true],
  ['wayland', ['--ozone-platform=x11'], false],
  ['x11', [], false],
  [undefined, [], false],
])('in a session of type %s, with %j, being on Wayland is %s', (type, argv, expected) => {
  expect(isOnWayland({ XDG_SESSION_TYPE: type }, argv)).toBe(expected);
});
