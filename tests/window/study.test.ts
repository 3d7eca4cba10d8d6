import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import {
  choose,
  click,
  closeWindows,
  hasWindow,
  inMain,
  movesOn,
  openGame,
  openPlayer,
  placeOf,
  playMoves,
  scratchFolder,
  sees,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

/** Clicks a button that saves a file, and returns the file's bytes. */
async function saveByButton({ page, electron }, name) {
  const file = path.join(scratchFolder(), 'saved');
  const done = electron
    ? inMain(
        { electron },
        ({ session }, to) =>
          new Promise((resolve) =>
            session.fromPartition('wuzi').once('will-download', (_event, item) => {
              item.setSavePath(to);
              item.once('done', (_done, state) => resolve(state));
            }),
          ),
        file,
      )
    : page.waitForEvent('download').then((download) => download.saveAs(file));
  await click(page, name);
  await done;
  return fs.readFileSync(file);
}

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

const stepperText = (page) => page.locator('.stepper output').textContent();

describe.skipIf(!hasWindow)('records', () => {
  test('a Swap2 game is played over UDP, looked back through, replayed from History and saved', async () => {
    const [ann, bo] = await openGame(['--opening', 'swap2', '--rule', 'standard']);
    const pages = [ann.page, bo.page];
    await sees(ann.page, 'Place two black stones and a white one');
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
    expect(await movesOn(page)).toEqual('h8 a1 i8 a3 j8 a5 k8 a7 l8'.split(' '));
    await page.keyboard.press('Escape');
    await page.locator('.game:focus').waitFor();
    await page.keyboard.press('Enter');
    await choose(page, 'Review');
    for (const key of ['Home', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
    await expect.poll(() => stepperText(page)).toBe('2 / 9');
    await page.mouse.click(...(await placeOf(page, 'c3')));
    await sees(page, 'Trying other moves after move 2');

    await choose(page, 'Play or save');
    const sgf = (await saveByButton(ann, 'SGF')).toString();
    expect(sgf).toContain(`PB[${bo.name}]`);
    expect(sgf).toContain(';B[hh];W[ao];B[ih]');
    expect((await saveByButton(ann, 'Diagram as PNG')).subarray(1, 4).toString()).toBe('PNG');
    await click(page, 'Same screen');
    await sees(page, 'To move');
    expect(await movesOn(page)).toEqual(['h8', 'a1', 'c3']);
  });

  test('are opened from the command line, pasted and dropped, and a broken one says where it is wrong', async () => {
    const file = path.join(scratchFolder(), 'two.sgf');
    fs.writeFileSync(file, '(;GM[4]SZ[15]PB[甲];B[hh];W[ig])(;GM[4]SZ[15]PB[乙];B[aa])');
    const { page } = await openPlayer('Ann', [file]);
    await click(page, /^2\. 乙/);
    expect(await movesOn(page)).toEqual(['a15']);

    await dispatchTransfer(page, 'paste', '1. H8 2. I9 3. Ｇ１０');
    await expect.poll(() => movesOn(page)).toEqual(['h8', 'i9', 'g10']);
    await dispatchTransfer(page, 'drop', [2, 112, 113]);
    await expect.poll(() => movesOn(page)).toEqual(['h8', 'i8']);
    await dispatchTransfer(page, 'paste', 'h8i9h8');
    await page.locator('.toast', { hasText: /move 3.*h8/i }).waitFor();
  });
});

describe.skipIf(!hasWindow)('the computer', () => {
  test('is played with a hint and an undo, and the game is reviewed and deleted', async () => {
    const { page } = await openPlayer('Ann', ['--clock', '0.2+1']);
    await click(page, /^Computer/);
    await page.keyboard.press('ArrowRight');
    await page.getByRole('radio', { name: '4', checked: true }).waitFor();
    await choose(page, '6');
    await choose(page, 'Black');
    await click(page, 'Start');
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
    await click(page, 'Leave');
    await click(page, 'History');
    await click(page, /^Computer 6/);
    await choose(page, 'Review');
    await click(page, 'Review this game');
    await click(page, 'Cancel');
    await click(page, 'Review this game');
    await page.getByRole('img', { name: 'Who stood better' }).waitFor();
    const remark = page.locator('.list-button').first();
    await remark.click();
    const remarked = Number.parseInt(await remark.textContent(), 10);
    expect(remarked % 2).toBe(1);
    expect(await stepperText(page)).toMatch(new RegExp(`^${remarked - 1} /`));

    await click(page, 'Close');
    await click(page, 'Delete this game');
    await click(page, 'Delete');
    await sees(page, 'Every game that you play is kept here.');
  });
});
