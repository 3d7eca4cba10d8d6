import { afterEach, expect, test } from 'vitest';
import {
  choose,
  click,
  closeWindows,
  dial,
  hasWindow,
  movesOn,
  openPlayer,
  placeOf,
  playMoves,
  sees,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

async function pick(page, points) {
  for (const point of points.split(' ')) await page.mouse.click(...(await placeOf(page, point)));
}

test.skipIf(!hasWindow)('Soosyrv-8 is chosen, played by mouse, and opened in Study with its offers', async () => {
  const [ann, bo] = await Promise.all([openPlayer('Ann'), openPlayer('Bo')]);
  const pages = [ann.page, bo.page];
  await click(ann.page, 'Change');
  await choose(ann.page, 'More');
  await ann.page.getByLabel('Tournament opening').selectOption('soosyrv8');
  await choose(ann.page, 'Black');
  await click(ann.page, 'Done');
  await dial(ann.page, bo.address);
  await sees(bo.page, 'Soosyrv-8');
  await click(bo.page, 'Accept');

  await sees(ann.page, 'Place move 1, a black stone, on the centre');
  await playMoves(pages, 'h8');
  await pick(ann.page, 'h10');
  await sees(ann.page, 'Move 2 must be inside the central 3×3');
  await playMoves(pages, 'h9 h7');
  await click(bo.page, 'Take White');
  await sees(bo.page, 'Place move 4');
  await playMoves(pages, 'h6');
  await click(bo.page, 'More');
  await click(bo.page, 'Name 3 offers');
  await click(ann.page, 'Take Black');

  await sees(ann.page, '0 of 3 marked');
  await pick(ann.page, 'g8 i7');
  await sees(ann.page, 'i7 makes the same shape as g8');
  await pick(ann.page, 'a1 i10 a1');
  await sees(ann.page, '2 of 3 marked');
  await click(ann.page, 'Unmark');
  await pick(ann.page, 'g8 i10 j8');
  await click(ann.page, 'Offer these 3');
  await sees(bo.page, 'Keep one of the numbered stones');
  await playMoves(pages, 'i10');
  await sees(ann.page, `${bo.name} kept I10`);
  await playMoves(pages, 'a1');
  expect(await movesOn(ann.page)).toEqual('h8 h9 h7 h6 i10 a1'.split(' '));

  await click(ann.page, 'Resign');
  await ann.page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await click(ann.page, 'Study');
  await sees(ann.page, 'Soosyrv-8 · Shogetsu opening (D8) · offered G8 I10 J8');
});
