import { once } from 'node:events';
import path from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import {
  analysisSwitch,
  clickPoint,
  dispatchTransfer,
  expectMainLine,
  expectShown,
  movesIn,
  paste,
  shownMove,
  verdict,
} from '../support/study-screen';
import {
  choose,
  click,
  closeWindows,
  hasElectron,
  hasWindow,
  openPlayer,
  pressClose,
  ROOT,
  reviewGame,
  scratchFolder,
  sees,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

describe.skipIf(!hasWindow)('Study', () => {
  test('a position is set up, analysed and given a commented variation, and all of it survives a crash', async () => {
    const ann = await openPlayer('Ann');
    const { page } = ann;
    await click(page, 'Study');
    await click(page, 'Set up');
    for (const point of ['a1', 'a3']) await clickPoint(page, point);
    await choose(page, 'Add white');
    for (const point of ['g8', 'h8', 'i8']) await clickPoint(page, point);
    await choose(page, 'White to move');
    await choose(page, 'Exact five');
    await click(page, 'Done');
    await analysisSwitch(page).check();
    await sees(page, 'White wins in 2');

    await clickPoint(page, 'o15');
    await expectShown(page, '1 O15');
    await page.keyboard.press('ArrowLeft');
    await click(page, /^\+2 J8/);
    await click(page, 'Add to the tree');
    await sees(page, 'White has won');
    await page.getByLabel('Comment').fill('An open four 活四');
    await page.locator('.move-row p', { hasText: 'An open four 活四' }).waitFor();
    const variation = await movesIn(page, '.variation');
    expect(variation.split(' ')).toHaveLength(3);
    await ann.kill();

    const { page: again } = await ann.restart();
    await click(again, 'History');
    await click(again, /^Untitled study/);
    await expectMainLine(again, 'o15');
    expect(await movesIn(again, '.variation')).toBe(variation);
    expect(await again.getByLabel('Comment').inputValue()).toBe('An open four 活四');
    await sees(again, 'Exact five ▾ · 15×15 · saved');
    await again.keyboard.press('Home');
    await analysisSwitch(again).check();
    await sees(again, 'White wins in 2');
  });

  test.skipIf(!hasElectron)('a comment that is being typed is saved when the window closes', async () => {
    const ann = await openPlayer('Ann');
    await click(ann.page, 'Study');
    await clickPoint(ann.page, 'h8');
    await expectShown(ann.page, '1 H8');
    // The pause after which a comment is saved never comes.
    await ann.page.evaluate('window.setTimeout = () => 0');
    await ann.page.getByLabel('Comment').fill('The centre');
    await Promise.all([once(ann.process, 'exit'), pressClose(ann)]);

    const { page } = await ann.restart();
    await click(page, 'History');
    await click(page, /^Untitled study/);
    await expectShown(page, '1 H8');
    expect(await page.getByLabel('Comment').inputValue()).toBe('The centre');
  });

  test('an opening is evened, defences are judged with one barred, and the proofs are there after a restart', async () => {
    const ann = await openPlayer('Ann');
    const { page } = ann;
    const lookFor = (label) => page.getByLabel('What to look for').selectOption({ label });
    const lines = page.locator('.best-lines button');
    await paste(page, 'd12e11');
    await analysisSwitch(page).check();
    await page.getByLabel('Lines').selectOption('5');
    await page.getByLabel('Time for each position').selectOption('1');
    await lookFor('An even pair');
    await expect.poll(() => lines.allTextContents()).toEqual(Array(5).fill(expect.stringMatching(/^\d+% \w+ \w+$/)));
    await lines.first().click();
    await click(page, 'Add to the tree');
    await expectShown(page, /^4 /);

    await paste(page, 'h8h9i8i9j8a1');
    await lookFor('Every point');
    await sees(page, 'Black wins in 2');
    await page.keyboard.press('ArrowLeft');
    await expectShown(page, '5 J8');
    await click(page, 'Bar points');
    for (const point of ['g8', 'k8']) await clickPoint(page, point);
    await sees(page, 'Without G8 K8');
    await sees(page, 'Black wins in 2');
    await click(page, 'Allow all');
    await expect.poll(() => lines.first().textContent()).toMatch(/^\d+% [GK]8/);
    await expectMainLine(page, 'h8 h9 i8 i9 j8 a1');

    // Opening another study saves this one.
    await click(page, 'New');
    await expectMainLine(page, '');
    await ann.kill();
    const { page: again } = await ann.restart();
    await paste(again, 'j8i9i8h9h8');
    await click(again, 'Where have I had this position?');
    await sees(again, 'Found once');
    await click(again, /^Untitled study Study/);
    await expectMainLine(again, 'h8 h9 i8 i9 j8 a1');
    await expectShown(again, '5 J8');
    await again.getByRole('img', { name: 'Black wins in 2' }).waitFor();
  });

  test('a position that is reached by another order shows its comment, and leads to where that is', async () => {
    const { page } = await openPlayer('Ann');
    await dispatchTransfer(page, 'paste', '(;B[hh];W[hg];B[ig]C[Flower moon];W[jf])');
    await expectMainLine(page, 'h8 h9 i9 j10');
    await page.keyboard.press('Home');
    for (const [index, point] of ['i9', 'h9', 'h8'].entries()) {
      await clickPoint(page, point);
      await expectShown(page, `${index + 1} `);
    }
    await page.locator('.transpositions', { hasText: 'Flower moon' }).waitFor();
    await click(page, 'Also after H8 H9 I9');
    await expectShown(page, '3 I9');
  });

  test('the tree is edited by keys, and a turned board takes clicks where its points are', async () => {
    const { page } = await openPlayer('Ann');
    await paste(page, 'h8i9');
    await click(page, 'Turn the board');
    await page.keyboard.press('ArrowLeft');
    // Calls are answered in order, so the board has turned by the time the step back shows.
    await expectShown(page, '1 H8');
    await clickPoint(page, 'o15');
    await expectShown(page, '2 A15');
    await page.keyboard.press('ArrowUp');
    await expectShown(page, '2 I9');
    await page.keyboard.press('Delete');
    await expectMainLine(page, 'h8 a15');
    await page.keyboard.press('Control+z');
    await expectMainLine(page, 'h8 i9');
    await page.keyboard.press('ArrowDown');
    await click(page, 'Make main line');
    await expectMainLine(page, 'h8 a15');
    await page.reload();
    await expectShown(page, '2 A15');
  });

  test('a review fits a small window, and stays with its own game, through a paste and a reload', async () => {
    const { page } = await openPlayer('Ann');
    await paste(page, 'h7g7h9h6f8i6f7f6g6e5c3h8c12i9');
    await reviewGame(page);
    await page.setViewportSize({ width: 640, height: 480 });
    const panel = page.locator('.side-panel');
    await expect.poll(() => panel.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
    const hiddenBelow = (move) =>
      move.getBoundingClientRect().bottom - move.closest('.move-tree').getBoundingClientRect().bottom;
    await expect.poll(() => shownMove(page).evaluate(hiddenBelow)).toBeLessThan(1);
    await analysisSwitch(page).check();
    const steps = await page.locator('.steps').boundingBox();
    expect(steps.y + steps.height).toBeLessThanOrEqual(480);
    await analysisSwitch(page).uncheck();
    await page.setViewportSize({ width: 1180, height: 780 });
    await paste(page, 'h8i9g10');
    expect(await page.locator('.graph').count()).toBe(0);
    await page.reload();
    await expectMainLine(page, 'h8 i9 g10');
    expect(await page.locator('.graph, .move-row b').count()).toBe(0);

    await click(page, 'History');
    await click(page, /^Untitled study/);
    await page.locator('.graph').waitFor();
    await page.locator('.variation button').first().click();
    // A variation is listed whole only once it is on show.
    await page.locator('.variation [aria-current=true]').waitFor();
    const better = await movesIn(page, '.variation');
    await page.keyboard.press('ArrowLeft');
    await page.locator('.main-line [aria-current=true]').waitFor();
    await clickPoint(page, better.split(' ')[0]);
    await page.locator('.variation [aria-current=true]').waitFor();
    expect(await movesIn(page, '.variation')).toBe(better);
  });

  test('the figures follow a move that is tried, and an added engine that fails is not asked again', async () => {
    const { page } = await openPlayer('Ann');
    await paste(page, 'h8a1i8a2j8a3');
    await click(page, 'Find a forced win');
    await click(page, 'Back to the position');
    await analysisSwitch(page).check();
    await sees(page, 'Black wins in 2');
    await clickPoint(page, 'o15');
    await clickPoint(page, 'a4');
    await clickPoint(page, 'o13');
    await expectShown(page, '9 O13');
    expect(await verdict(page).textContent()).not.toMatch(/^Black wins/);
    await sees(page, 'White wins in 1');

    const engines = [path.join(ROOT, 'dist/pbrain-wuzi.cjs'), path.join(scratchFolder(), 'missing')];
    await page.evaluate((changes) => wuzi.call('prefer', changes), { engines });
    await page.getByLabel('Engine').selectOption('missing');
    await sees(page, 'missing could not be started');
    await analysisSwitch(page).check();
    await sees(page, 'White wins in 1');
    if (process.platform === 'win32') return;
    await page.getByLabel('Engine').selectOption('pbrain-wuzi.cjs');
    await click(page, 'Play A5');
    await expectShown(page, '10 A5');
  });

  test('a screen that fails shows a message and a way back', async () => {
    const ann = await openPlayer('Ann');
    await ann.page.evaluate(() => {
      Element.prototype.scrollIntoView = () => {
        throw new Error('No scrolling today');
      };
    });
    await click(ann.page, 'Study');
    await sees(ann.page, 'This screen could not be shown');
    await sees(ann.page, 'No scrolling today');
    await click(ann.page, 'Back to Home');
    await ann.page.getByLabel('Their address').waitFor();
    expect(ann.errors.splice(0).join()).toContain('No scrolling today');
  });
});
