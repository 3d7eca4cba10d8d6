import { describe } from 'vitest';
import { legalPoints, place } from '../../shared/games/gomoku/position';
import { played } from '../support/gomoku-positions';
import { test } from './fixtures';

const FOUR_THREE = '(;AB[eh][fh][gh][hg][hf]AW[dh]PL[B])';
const TWO_THREES = '(;AB[fh][gh][hg][hf]AW[aa]PL[B])';
/** Black wins, but not by threats alone. */
const QUIET_WIN = 'i9 j9 j10 h8 i11 i10 h12 k9';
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
    expect(await solve(sandbox, [TWO_THREES, QUIET], '--ms', '2000')).toEqual([
      { line: ['h8', expect.any(String), expect.any(String)], moves: 3 },
      { line: null, complete: false, noWinByFours: true },
    ]);
  });

  test('finds a win that needs a quiet move, and gives it up to a four that cannot be answered', async ({
    sandbox,
    expect,
  }) => {
    const [{ line }] = await solve(sandbox, [QUIET_WIN], '--ms', '60000');
    const end = line.reduce(place, played(QUIET_WIN));
    const fives = legalPoints(end).filter((move) => place(place(end, 'pass'), move).five);
    expect(fives).toHaveLength(2);
    expect(end.toMove).toBe('white');
  });

  test('names what is wrong with a record', async ({ sandbox, expect }) => {
    const refused = await sandbox.run(['solve', '-'], 'h8 i9 h8');
    expect(refused).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^wuzi: .*h8.*\n$/) });
  });
});
