import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { clickPoint, dispatchTransfer, expectMainLine, expectShown, movesIn } from '../support/study-screen';
import {
  button,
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
  reviewGame,
  saveByButton,
  scratchFolder,
  sees,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

describe.skipIf(!hasWindow)('records', () => {
  test('a Swap2 game is played over UDP, looked back through, replayed from History and saved', async () => {
    const [ann, bo] = await openGame(['--opening', 'swap2', '--rule', 'standard']);
    const pages = [ann.page, bo.page];
    await sees(ann.page, 'your opponent picks a colour after move 3');
    await playMoves(pages, 'h8 a1 i8');
    await sees(bo.page, 'hand the choice back');
    await bo.page.setViewportSize({ width: 400, height: 600 });
    const bottomOf = (box) => box.y + box.height;
    await expect.poll(async () => bottomOf(await button(bo.page, 'Take White').boundingBox())).toBeLessThan(600);
    await bo.page.setViewportSize({ width: 1180, height: 780 });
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
    await sees(page, 'Computer 6 · Gomoku');
    await page.evaluate(() => wuzi.call('prefer', { language: 'zh' }));
    await sees(page, '电脑 6 级 · 五子棋');
    await page.evaluate(() => wuzi.call('prefer', { language: 'en' }));
    await click(page, 'Delete this game');
    await click(page, 'Delete');
    await sees(page, 'Every game that you play is kept here.');
  });
});
