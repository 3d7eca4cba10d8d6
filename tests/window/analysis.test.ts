import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { analysisKey, USUAL_QUESTION } from '../../shared/games/gomoku/engine/assessment';
import { emptyLine } from '../../shared/games/gomoku/position';
import { closeWindows, hasBrowser, hasElectron, openPlayer, scratchFolder } from '../support/window';

/* The analysis stream from the real worker to a real page, without the screen that shows it. */

const after = (moves) => ({ ...emptyLine(15, 'freestyle'), moves: moves.split(' ') });
const call = (page, name, argument) => page.evaluate(([name, argument]) => wuzi.call(name, argument), [name, argument]);
const listen = (page) => page.evaluate('globalThis.heard = []; wuzi.onAnalysis((message) => heard.push(message)); 0');
const heard = (page) => page.evaluate('heard');
const about = async (page, line) =>
  (await heard(page)).filter(({ position }) => position === analysisKey(line, USUAL_QUESTION));

/** A Gomocup engine that always plays the top left corner. */
function cornerEngine() {
  const file = path.join(scratchFolder(), 'corner.cjs');
  const source = `#!${process.execPath}
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      if (line.startsWith('START')) console.log('OK');
      if (line.startsWith('DONE')) console.log('0,0');
    });`;
  fs.writeFileSync(file, source, { mode: 0o755 });
  return file;
}

afterEach(async () => expect(await closeWindows()).toEqual([]));

describe.each([
  ['desktop', hasElectron],
  ['browser', hasBrowser],
])('in the %s shell', (shell, isThere) => {
  test.runIf(isThere)(
    'a step interrupts the search, answers keep to their position, and a reload stops it',
    async () => {
      const { page } = await openPlayer('Ann', [], { shell });
      const [quiet, four] = [after('h8 i9'), after('h8 g8 i8 a1 j8 a3 k8')];
      await listen(page);
      await call(page, 'analyse', { line: quiet });
      await expect.poll(async () => (await about(page, quiet)).length).toBeGreaterThan(3);
      for (const line of [four, quiet, four, quiet, four]) await call(page, 'analyse', { line });
      await expect.poll(async () => (await about(page, four)).length).toBeGreaterThan(0);
      const firstMoves = async (line) => (await about(page, line)).map(({ figures }) => figures.best[0]);
      expect(new Set(await firstMoves(four))).toEqual(new Set(['l8']));
      expect(await firstMoves(quiet)).not.toContain('l8');

      await call(page, 'analyse', { line: after('c3 m12') });
      await page.reload();
      await listen(page);
      // A search that had gone on would report while this job's worker starts and answers.
      expect((await call(page, 'findWin', after('h8 a1 i8 a3 j8 a5'))).value.win).toMatchObject({
        moves: 2,
        by: 'fours',
      });
      expect(await heard(page)).toEqual([]);

      if (process.platform === 'win32') return;
      await call(page, 'analyse', { line: quiet, engine: cornerEngine() });
      await expect
        .poll(() => heard(page))
        .toEqual([{ position: analysisKey(quiet, USUAL_QUESTION), kind: 'move', move: 'a15' }]);
    },
  );
});
