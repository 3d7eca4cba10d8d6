import { afterEach, describe, expect, test } from 'vitest';
import { freePort } from '../support/terminal';
import { button, choose, click, closeWindows, dial, hasWindow, openGame, openPlayer, sees } from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

describe.skipIf(!hasWindow)('Home', () => {
  test('changes the nickname in place, fits its tabs, and offers the encoding where the classic program is played', async () => {
    const { page } = await openPlayer('Ann');
    await click(page, 'Change your nickname');
    await page.getByLabel('Your nickname', { exact: true }).fill('Desk PC');
    await page.keyboard.press('Enter');
    await expect.poll(() => page.locator('.own-name b').textContent()).toBe('Desk PC');
    expect(await page.getByRole('radio', { name: 'Swap2' }).isVisible()).toBe(true);

    await page.setViewportSize({ width: 320, height: 568 });
    await button(page, 'Menu').waitFor();
    expect(await page.locator('.bar nav').evaluate((tabs) => tabs.scrollWidth - tabs.clientWidth)).toBe(0);

    await dial(page, `127.0.0.1:${await freePort()}`);
    await page.getByText('Its encoding').click();
    await choose(page, 'UTF-8');
    await page.getByRole('radio', { name: 'UTF-8', checked: true }).waitFor();
  });

  test('leaves the round-trip time to the troubleshooting view', async () => {
    const [{ page }] = await openGame();
    await click(page, 'Connected');
    await sees(page, 'Round trip');
    expect(await page.getByRole('dialog').textContent()).toMatch(/Round trip\d+ ms/);
  });
});
