import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { newPhone, stateOn, tap, touchPoint, visit } from '../support/phone';
import {
  button,
  choose,
  click,
  closeWindows,
  hallAddress,
  hasBrowser,
  openClub,
  openGame,
  openPlayer,
  openProjector,
  placeOf,
  playMoves,
  saveByButton,
  scratchFolder,
  sees,
  sharedBrowser,
} from '../support/window';

const errors = [];
afterEach(async () => expect([...errors.splice(0), ...(await closeWindows())]).toEqual([]));

/** A teacher with the projector open, and a phone for each name, which the teacher has confirmed. */
async function classroom(...names) {
  const teacher = await openClub(`No.\tName\n${names.map((name, index) => `${index + 1}\t${name}`).join('\n\n')}`);
  const projector = await openProjector(teacher);
  await choose(teacher.page, 'Today');
  const url = `http://${await hallAddress(teacher.page)}`;
  const phones = [];
  for (const name of names) {
    const page = await visit(await newPhone(await sharedBrowser(), errors), url);
    await tap(page, name);
    await sees(page, `confirm that you are ${name}`);
    phones.push(page);
  }
  await click(teacher.page, 'Confirm all');
  await Promise.all(phones.map((page, index) => button(page, names[index]).waitFor()));
  return { teacher, projector, phones };
}

const bars = (page) => page.locator('.count-bars li').allTextContents();
const rows = (page) => page.locator('tbody tr').allTextContents();
const shownMoves = async (page) => (await stateOn(page)).shown?.frame.line.moves;

describe.skipIf(!hasBrowser)('a club', { timeout: 120_000 }, () => {
  test('has a lesson on the projector and three phones', async () => {
    const { teacher, projector, phones } = await classroom('Ann', 'Bo', '小明');
    const { page } = teacher;
    const [ann, bo, ming] = phones;
    await choose(page, 'Lesson');
    for (const [index, move] of ['h8', 'g8', 'i8'].entries()) {
      await page.mouse.click(...(await placeOf(page, move)));
      await page.locator('.main-line [data-move]').nth(index).waitFor();
    }
    await click(page, 'Previous move');
    await click(page, 'Show to the class');
    for (const screen of [projector, ...phones]) await sees(screen, 'Move 2 · Black to move');
    expect(JSON.stringify((await stateOn(ann)).shown)).not.toContain('i8');

    await tap(bo, 'Close');
    await page.getByLabel('The question').fill('Where would <b>you</b> go?');
    await page.keyboard.press('Enter');
    await ming.reload();
    for (const [phone, point] of [
      [ann, 'a1'],
      [ann, 'i8'],
      [bo, 'i8'],
      [ming, 'h9'],
    ]) {
      await sees(phone, 'Where would <b>you</b> go?');
      await touchPoint(phone, point);
      await tap(phone, `Answer ${point.toUpperCase()}`);
      await sees(phone, `You answered ${point.toUpperCase()}`);
    }
    await expect.poll(() => bars(page)).toEqual(['I82', 'H91']);
    await sees(projector, '3 of 3 answered');
    expect([await bars(projector), await bars(ann)]).toEqual([[], []]);

    await click(page, 'Show the answers');
    await expect.poll(() => bars(projector)).toEqual(['I82', 'H91']);
    await expect.poll(() => bars(ming)).toEqual(['I82', 'H91, with yours']);
    await click(page, 'Next move');
    await expect.poll(() => shownMoves(bo)).toEqual(['h8', 'g8', 'i8']);
    await click(page, 'Stop showing');
    await sees(ann, 'Room 1');
    await projector.locator('.qr-code').waitFor();
  });

  test('sets work, and comes back from a backup on another computer', async () => {
    const { teacher, projector, phones } = await classroom('Ann', 'Bo');
    const { page } = teacher;
    await expect.poll(() => rows(projector)).toEqual(['AnnNew', 'BoNew']);
    await choose(phones[0], /^Here/);
    await expect.poll(() => phones[0].locator('.list li').allTextContents()).toContain('BoNew');
    await choose(page, 'Puzzles');
    await click(page, 'Set to the class…');
    await button(page, /^Make five/)
      .first()
      .click();
    await tap(phones[1], 'Solve');
    await phones[1].locator('.puzzle-status[aria-busy=false]').waitFor();
    await touchPoint(phones[1], 'a1');
    await tap(phones[1], 'Place at A1');
    await click(page, /^Make five/);
    await sees(page, '1 of the 1 who tried it');

    await choose(page, 'Members');
    await click(page, /^Bo/);
    await click(page, 'Rename…');
    await page.getByRole('dialog').getByLabel('Name').fill('Bo Li');
    await click(page, 'Save');
    await click(page, 'All members');
    await click(page, 'Back up');
    await sees(page, 'holds the hall’s key');
    const backup = await saveByButton(teacher, 'Save the file');
    await sees(page, 'Not backed up');
    await click(page, 'It is saved');
    await sees(page, 'Backed up today');

    const { page: other } = await openPlayer('Cy');
    await click(other, 'Open a hall');
    await click(other, 'Open the hall');
    await choose(other, 'Members');
    async function restore(name, bytes) {
      const file = path.join(scratchFolder(), name);
      fs.writeFileSync(file, bytes);
      const [chooser] = await Promise.all([other.waitForEvent('filechooser'), click(other, 'Restore…')]);
      await chooser.setFiles(file);
      await click(other, 'Restore');
    }
    await restore('half.wuzi-club', backup.subarray(0, backup.length / 2));
    await other.getByRole('alert').filter({ hasText: 'half.wuzi-club' }).waitFor();
    await click(other, 'Cancel');
    await restore('whole.wuzi-club', backup);
    await sees(other, 'The club is restored');
    await click(other, 'Done');
    await expect.poll(() => other.locator('tbody th').allTextContents()).toEqual(['Ann', 'Bo Li']);
    await choose(other, 'Puzzles');
    await click(other, /^Make five/);
    await sees(other, '1 of the 1 who tried it');
    expect(await rows(other)).toEqual(['Ann00', 'Bo Li00']);
  });

  test('is not needed for two players to study their game together', async () => {
    const [{ page: ann }, { page: bo }] = await openGame();
    await playMoves([ann, bo], 'h8 a1 i8 a2 j8 a3 k8 a4 l8');
    await click(ann, 'Study together');
    await sees(bo, 'Move 9 · Five in a row');
    await click(bo, 'Previous move');
    await sees(ann, 'Move 8');
    await ann.mouse.click(...(await placeOf(ann, 'g8')));
    await sees(bo, 'A line of your own, from move 9');
    await bo.getByLabel('Message').fill('That wins too');
    await bo.keyboard.press('ArrowLeft');
    await bo.keyboard.press('Enter');
    await sees(ann, 'That wins too');
    expect((await shownMoves(ann)).at(-1)).toBe('g8');

    await click(bo, 'Close');
    await sees(ann, 'has closed this board');
    await click(ann, 'Call them back');
    await click(bo, 'Close');
    await click(bo, 'Rematch');
    await click(ann, 'Accept');
    await playMoves([ann, bo], 'h8 h9');
  });
});
