import { expect } from 'vitest';
import { placeOf } from './window';

export const dispatchTransfer = (page, kind, content) =>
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

export const movesIn = (page, rows) =>
  page.locator(`${rows} [data-move]`).evaluateAll((items) => items.map(({ dataset }) => dataset.move).join(' '));
export const expectMainLine = (page, moves) =>
  expect.poll(() => movesIn(page, '.main-line'), { timeout: 10_000 }).toBe(moves);
export const shownMove = (page) => page.locator('.move-tree [aria-current=true]');
export const expectShown = (page, name) => expect.poll(() => shownMove(page).textContent()).toMatch(name);
export const clickPoint = async (page, point) => page.mouse.click(...(await placeOf(page, point)));
export const verdict = (page) => page.locator('.analysis h2');
export const analysisSwitch = (page) => page.getByRole('checkbox', { name: 'Analysis' });

export async function paste(page, moves) {
  await dispatchTransfer(page, 'paste', moves);
  await expectMainLine(page, moves.match(/[a-o]\d+/g).join(' '));
}
