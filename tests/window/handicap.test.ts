import { afterEach, expect, test } from 'vitest';
import { choose, click, closeWindows, dial, hasWindow, openPlayer, placeOf, playMoves, sees } from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

/** Whether the stone on that point has a red ring, by the pixels along a line through it. */
async function isMarked(page, move) {
  const [x, y] = await placeOf(page, move);
  return page.evaluate(
    ([x, y]) => {
      const canvas = document.elementFromPoint(x, y);
      const box = canvas.getBoundingClientRect();
      const scale = canvas.width / box.width;
      const reach = Math.round(canvas.width / 40);
      const { data } = canvas
        .getContext('2d')
        .getImageData((x - box.left) * scale + reach / 2, (y - box.top) * scale, reach / 2, 1);
      return data.some((red, index) => index % 4 === 0 && red > 180 && data[index + 1] < 110);
    },
    [x, y],
  );
}

test.skipIf(!hasWindow)('a weaker player gets marks and a stone, and a rematch can take them away', async () => {
  const [ann, bo] = await Promise.all([openPlayer('Ann'), openPlayer('Bo')]);
  await click(ann.page, 'Change');
  await ann.page.getByText('Help the weaker player').click();
  await ann.page.getByLabel('Mark White’s open threes and fours').click();
  await choose(ann.page, 'One stone');
  expect(await ann.page.getByRole('radio', { name: 'Either' }).count()).toBe(0);
  await choose(ann.page, 'You');
  await click(ann.page, 'Done');
  await sees(ann.page, 'You get the help');
  await dial(ann.page, bo.address);
  await sees(bo.page, 'Handicap: marks on White’s threes and fours, one stone to start with');
  await click(bo.page, 'Accept');

  await playMoves([ann.page, bo.page], 'i8 e4 j8 f4 a1 g4');
  await expect.poll(() => isMarked(ann.page, 'f4')).toBe(true);
  expect(await isMarked(bo.page, 'f4')).toBe(false);
  await playMoves([ann.page, bo.page], 'k8 a15 l8');

  await click(ann.page, 'Change sides or settings…');
  await ann.page.getByRole('dialog').getByText('Handicap:').click();
  await choose(ann.page, 'No stone');
  await click(ann.page, 'Play this');
  await sees(bo.page, `${ann.name} would get the help, and play Black. New settings:`);
  await click(bo.page, 'Accept');
  await playMoves([ann.page, bo.page], 'h8');
});
