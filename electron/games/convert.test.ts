import { mkdtempSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { removeTree } from '../../build/files.mjs';
import { MAX_FILE_BYTES } from '../../shared/games/gomoku/records/record';
import { convert } from './convert';

const folder = mkdtempSync(join(tmpdir(), 'wuzi-convert-'));
afterAll(() => removeTree(folder));

function file(content: string | Uint8Array): string {
  const path = join(folder, 'game.pos');
  writeFileSync(path, content);
  return path;
}

test('JSON has a line for each game, with setup and forbidden points where they apply', async () => {
  const { value } = await convert(file('(;B[hh])(;RU[Renju]AB[fh][gh][hj][hi];W[aa])'), 'json');
  expect(
    [...value.output]
      .join('')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { size: 15, rule: 'freestyle', moves: ['h8'] },
    {
      size: 15,
      rule: 'renju',
      moves: ['a15'],
      setup: { black: ['f8', 'g8', 'h6', 'h7'], white: [] },
      first: 'white',
      forbidden: ['h8'],
    },
  ]);
});

test('content tells the format, whatever the name says', async () => {
  expect((await convert(file('(;B[hh];W[ig])'), 'moves')).value).toEqual({ output: ['h8i9\n'], notes: [] });
});

test('a note that concerns many games is given once', async () => {
  const { value } = await convert(file(`(;B[hh])${'(;(;B[hh])(;B[aa]))'.repeat(3)}`), 'json');
  expect(value.notes.map(({ en }) => en)).toEqual([expect.stringMatching(/^Game 2 and 2 more: .*variations/)]);
});

test('SGF keeps the variations, and needs no note', async () => {
  const { value } = await convert(file('(;B[hh](;W[ig]C[a])(;W[]))'), 'sgf');
  expect([...value.output].join('')).toContain(';B[hh](;W[ig]C[a])(;W[tt]))');
  expect(value.notes).toEqual([]);
});

test('a named encoding overrides the file’s own', async () => {
  const path = file(Buffer.from('(;CA[UTF-8]PB[\x97\xd1];B[hh])', 'latin1'));
  expect([...(await convert(path, 'json', 'Shift_JIS')).value.output].join('')).toContain('林');
  expect((await convert(path, 'json', 'runes')).problem.en).toContain('“runes” is not an encoding');
});

test('a missing file, a folder and an oversized file are each refused with the cause', async () => {
  const huge = file('');
  truncateSync(huge, MAX_FILE_BYTES + 1);
  expect((await convert(join(folder, 'none'), 'json')).problem.en).toContain('there is no such file');
  expect((await convert(folder, 'json')).problem.en).toContain('it is a folder');
  expect((await convert(huge, 'json')).problem.en).toContain('larger than 100 MB');
});
