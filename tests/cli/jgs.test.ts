import fs from 'node:fs';
import path from 'node:path';
import { makeJgs, SHORT_FOR_FOUR, SHORT_FOR_TWO } from '../support/jgs';
import { test } from './fixtures';

function fileIn(sandbox, name, bytes) {
  const file = path.join(sandbox.folder(), name);
  fs.writeFileSync(file, bytes);
  return file;
}

test('convert tells a replay by its content, in a file or on standard input', async ({ sandbox, expect }) => {
  const four = await sandbox.run(['convert', fileIn(sandbox, '复盘.sgf', makeJgs(SHORT_FOR_FOUR)), '--to', 'json']);
  const moves = ['k12-l11', 'l9-k9', 'i6-i7', 'i12-i11'];
  expect(JSON.parse(four.stdout)).toEqual({ game: 'junqi4', moves, winner: 'south-north' });
  const two = await sandbox.run(['convert', '-', '--to', 'json'], makeJgs(SHORT_FOR_TWO, { seating: 'purple' }));
  expect(JSON.parse(two.stdout)).toEqual({ game: 'junqi', moves: ['g12-g6', 'i6-i7'], winner: 'north' });
});

test('a replay is written in no format of Gomoku’s', async ({ sandbox, expect }) => {
  const refused = await sandbox.run(['convert', '-', '--to', 'sgf'], makeJgs(SHORT_FOR_FOUR));
  expect(refused).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('Use --to json') });
});

test('a file named .jgs is refused as a broken replay, also before a window opens', async ({ sandbox, expect }) => {
  const file = fileIn(sandbox, 'game.jgs', 'h8 i9');
  const converted = await sandbox.run(['convert', file, '--to', 'json', '--lang', 'zh']);
  expect(converted).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('复盘文件。文件头不对') });
  const opened = await sandbox.run([file, '--data-dir', sandbox.folder()]);
  expect(opened).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('Its header is wrong') });
});
