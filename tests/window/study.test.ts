import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import {
  changeSettings,
  choose,
  click,
  closeWindows,
  hasWindow,
  movesOn,
  openGame,
  openPlayer,
  placeOf,
  playMoves,
  ROOT,
  reviewGame,
  saveByButton,
  scratchFolder,
  sees,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

const dispatchTransfer = (page, kind, content) =>
  page.evaluate(
    ([type, given]) => {
      const data = new DataTransfer();
      if (typeof given === 'string') data.setData('text/plain', given);
      else data.items.add(new File([Uint8Array.from(given)], 'game'));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      document.body.dispatchEvent(type === 'paste' ? new ClipboardEvent(type, init) : new DragEvent(type, init));
    },
    [kind, content],
  );

const movesIn = (page, rows) =>
  page.locator(`${rows} [data-move]`).evaluateAll((items) => items.map(({ dataset }) => dataset.move).join(' '));
const expectMainLine = (page, moves) => expect.poll(() => movesIn(page, '.main-line'), { timeout: 10_000 }).toBe(moves);
const shownMove = (page) => page.locator('.move-tree [aria-current=true]');
const expectShown = (page, name) => expect.poll(() => shownMove(page).textContent()).toMatch(name);
const clickPoint = async (page, point) => page.mouse.click(...(await placeOf(page, point)));
const verdict = (page) => page.locator('.analysis h2');
const analysisSwitch = (page) => page.getByRole('checkbox', { name: 'Analysis' });

async function paste(page, moves) {
  await dispatchTransfer(page, 'paste', moves);
  await expectMainLine(page, moves.match(/[a-o]\d+/g).join(' '));
}

describe.skipIf(!hasWindow)('records', () => {
  test('a Swap2 game is played over UDP, looked back through, replayed from History and saved', async () => {
    const [ann, bo] = await openGame(['--opening', 'swap2', '--rule', 'standard']);
    const pages = [ann.page, bo.page];
    await sees(ann.page, 'your opponent picks a colour after move 3');
    await playMoves(pages, 'h8 a1 i8');
    await sees(bo.page, 'hand the choice back');
    await playMoves(pages, 'a3 j8');
    await click(ann.page, 'Take White');
    await bo.page.getByRole('region', { name: `${bo.name}, Black` }).waitFor();
    await playMoves(pages, 'a5');

    await choose(ann.page, 'Moves');
    await click(ann.page, 'Previous move');
    await playMoves(pages, 'k8');
    await sees(ann.page, 'Looking at move 5 of 7');
    await click(ann.page, 'Back to the game');
    await playMoves(pages, 'a7 l8');
    await sees(bo.page, 'You win');

    const { page } = ann;
    await click(page, 'Leave');
    await click(page, 'History');
    await page.getByLabel('Search').fill('swap2 lost');
    await click(page, new RegExp(`^${bo.name}`));
    await expectMainLine(page, 'h8 a1 i8 a3 j8 a5 k8 a7 l8');
    await page.keyboard.press('Escape');
    await page.locator('.game:focus').waitFor();
    await page.keyboard.press('Enter');
    await click(page, 'Share');
    await sees(page, 'The line on show, up to move 9 L8');
    const sgf = (await saveByButton(ann, 'SGF')).toString();
    expect(sgf).toContain(`PB[${bo.name}]`);
    expect(sgf).toContain(';B[hh];W[ao];B[ih]');
    await click(page, 'Close');
    for (const key of ['Home', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
    await expectShown(page, '2 A1');
    await clickPoint(page, 'c3');
    await expect.poll(() => movesIn(page, '.variation')).toBe('c3');

    await click(page, 'Share');
    expect((await saveByButton(ann, 'SGF')).toString()).toContain(';B[hh];W[ao];B[cm])');
    expect((await saveByButton(ann, 'Whole tree as SGF')).toString()).toMatch(/\(;B\[ih\].*\(;B\[cm\]\)/s);
    expect((await saveByButton(ann, 'Diagram as PNG')).subarray(1, 4).toString()).toBe('PNG');
    await click(page, 'Close');
    await click(page, 'Play from here');
    await click(page, 'Same screen');
    await page.locator('.player.awaited').waitFor();
    expect(await movesOn(page)).toEqual(['h8', 'a1', 'c3']);
  });

  test('are opened from the command line, pasted and dropped, and a broken one says where it is wrong', async () => {
    const file = path.join(scratchFolder(), 'two.sgf');
    fs.writeFileSync(file, '(;GM[4]SZ[15]PB[甲];B[hh];W[ig])(;GM[4]SZ[15]PB[乙];B[aa])');
    const { page } = await openPlayer('Ann', [file]);
    await click(page, /^2\. 乙/);
    await expectMainLine(page, 'a15');
    await sees(page, 'No rule is named, so Freestyle is used');

    await dispatchTransfer(page, 'paste', '1. H8 2. I9 3. Ｇ１０');
    await expectMainLine(page, 'h8 i9 g10');
    await dispatchTransfer(page, 'drop', [2, 112, 113]);
    await expectMainLine(page, 'h8 i8');
    await dispatchTransfer(page, 'drop', [...Buffer.from('(;GM[4]PB[\xdf\xed];B[hh])', 'latin1')]);
    await click(page, /Text read as/);
    await page.getByLabel('Encoding').selectOption('windows-1251');
    await sees(page, 'Ян – White');
    await click(page, 'Done');
    await dispatchTransfer(page, 'paste', 'h8i9h8');
    await page.locator('.toast', { hasText: /move 3.*h8/i }).waitFor();

    await click(page, 'History');
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', 'h8h9h10');
      const paste = new ClipboardEvent('paste', { bubbles: true, cancelable: true, clipboardData });
      document.querySelector('[type=search]').dispatchEvent(paste);
    });
    await expectMainLine(page, 'h8 h9 h10');
    await sees(page, 'Kansei opening (D1)');
  });

  test('are pasted while a switch has the focus, and dropped several at a time', async () => {
    const { page } = await openPlayer('Ann');
    await page.getByRole('radio', { name: 'Gomoku' }).evaluate((radio) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', 'h8i9');
      radio.dispatchEvent(new ClipboardEvent('paste', { bubbles: true, cancelable: true, clipboardData }));
    });
    await expectMainLine(page, 'h8 i9');
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      const files = { 'one.txt': 'a1a2', 'bad.txt': 'h8h8', 'two.txt': 'b1b2' };
      for (const [name, moves] of Object.entries(files)) dataTransfer.items.add(new File([moves], name));
      document.body.dispatchEvent(new DragEvent('drop', { bubbles: true, cancelable: true, dataTransfer }));
    });
    await sees(page, /^2 of 3 files are now among your studies.* bad\.txt: /);
    await expectMainLine(page, 'a1 a2');
    await click(page, 'History');
    await sees(page, 'one.txt');
    await sees(page, 'two.txt');
  });

  test('stay on show when a second tab leaves Study', async () => {
    const { page } = await openPlayer('Ann');
    await dispatchTransfer(page, 'paste', 'h8i9');
    await expectMainLine(page, 'h8 i9');
    await page.evaluate(() => window.wuzi.call('showStudy', false));
    await page.evaluate(() => window.wuzi.call('editStudy', { edit: { kind: 'play', moves: ['j10'] } }));
    await expectMainLine(page, 'h8 i9 j10');
  });

  test('a collection is searched by player and by the position on the board, in any orientation', async () => {
    const { page } = await openPlayer('Ann');
    const games = ['PB[Eva]RE[B+];B[hh];W[hg];B[jf]', 'PB[Ida]RE[W+];B[hh];W[ih];B[jj]', 'PB[Eva];B[aa]'];
    await dispatchTransfer(page, 'paste', games.map((game) => `(;GM[4]SZ[15]${game})`).join(''));
    await page.getByLabel('Player').fill('eva');
    await sees(page, '2 games');
    await page.getByLabel('Player').fill('');
    await click(page, 'Previous move');
    await page.getByLabel('With this position').check();
    await click(page, /^2\. Ida/);
    await sees(page, 'Ida – White · White won');
    await click(page, /^[A-O]\d+ 2 50% 50%$/);
    await choose(page, 'Moves');
    await expectShown(page, /^3 J/);
  });
});

describe.skipIf(!hasWindow)('the computer', () => {
  test('is played with a hint and an undo, and the game is reviewed and deleted', async () => {
    const { page } = await openPlayer('Ann', ['--clock', '0.2+1']);
    await choose(page, '3');
    await page.keyboard.press('ArrowRight');
    await page.getByRole('radio', { name: '4', checked: true }).waitFor();
    await choose(page, '6');
    await changeSettings(page, 'Black');
    await click(page, 'Play level 6');
    const move = async (point) => {
      const count = (await movesOn(page)).length;
      await page.mouse.click(...(await placeOf(page, point)));
      await page
        .locator('.moves button')
        .nth(count + 1)
        .waitFor();
    };
    await click(page, 'Hint');
    await sees(page, /^Hint: [A-O]\d+$/);
    await move('a1');
    await click(page, 'Undo');
    await expect.poll(() => movesOn(page)).toEqual([]);

    for (const point of 'a1 o1 a15 o15 a8 o8 h1 h15 c1 m1 c15 m15'.split(' ')) {
      if (await page.locator('.result').count()) break;
      if (!(await movesOn(page)).includes(point)) await move(point);
    }
    await sees(page, 'Computer 6 wins');
    await click(page, 'Study');
    await click(page, 'Review the game');
    await click(page, 'Cancel');
    await reviewGame(page);
    const remark = page.locator('.main-line button:has(b)').first();
    await remark.click();
    const remarked = Number.parseInt(await remark.textContent(), 10);
    expect(remarked % 2).toBe(1);
    await expectShown(page, new RegExp(`^${remarked} `));

    await click(page, 'Back to the game');
    await click(page, 'Leave');
    await click(page, 'History');
    await click(page, /^Computer 6/);
    await expectShown(page, new RegExp(`^${remarked} `));
    await click(page, 'History');
    await click(page, 'Delete this game');
    await click(page, 'Delete');
    await sees(page, 'Every game that you play is kept here.');
  });
});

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
    await click(page, /^W2 J8/);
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
