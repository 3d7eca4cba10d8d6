import { describe } from 'vitest';
import { test } from './fixtures';

const FOUR_THREE = '(;AB[eh][fh][gh][hg][hf]AW[dh]PL[B])';
const TWO_THREES = '(;AB[fh][gh][hg][hf]AW[aa]PL[B])';
const QUIET = '(;B[hh];W[hg])';

async function solve(sandbox, games, ...flags) {
  const { stdout } = await sandbox.run(['solve', '-', ...flags], games.join(''));
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

describe.concurrent('wuzi solve', () => {
  test('with --fours gives a line for each game, or proves that there is none', async ({ sandbox, expect }) => {
    expect(await solve(sandbox, [FOUR_THREE, TWO_THREES], '--fours')).toEqual([
      { line: ['h8', 'i8', expect.stringMatching(/^h(7|11)$/)], moves: 3 },
      { line: null, complete: true, noWinByFours: true },
    ]);
  });

  test('finds wins with threes, and does not call that search complete', async ({ sandbox, expect }) => {
    expect(await solve(sandbox, [TWO_THREES, QUIET])).toEqual([
      { line: ['h8', expect.any(String), expect.any(String)], moves: 3 },
      { line: null, complete: false, noWinByFours: true },
    ]);
  });

  test('names what is wrong with a record', async ({ sandbox, expect }) => {
    const refused = await sandbox.run(['solve', '-'], 'h8 i9 h8');
    expect(refused).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^wuzi: .*h8.*\n$/) });
  });
});
