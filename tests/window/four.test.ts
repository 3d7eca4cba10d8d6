import { afterAll, describe, expect, test } from 'vitest';
import { JunqiScreen } from '../support/junqi-screen';
import { newPhone, stateOn, stepsOn, tap, visit } from '../support/phone';
import { button, choose, click, closeWindows, hasBrowser, openPlayer, sees, sharedBrowser } from '../support/window';

describe.skipIf(!hasBrowser)('Junqi for four, with a window, a phone and two computers', () => {
  afterAll(closeWindows);

  test('is seated, turned to each player, played through the lens, and watched by whoever is out', async () => {
    const errors: string[] = [];
    const { page, name } = await openPlayer('Ann');
    await choose(page, 'Junqi for four');
    await click(page, 'Open a table');
    await click(page, 'Show the code');
    await page.locator('.qr-code').waitFor();
    const [{ url }] = (await stateOn(page)).phones.links;
    const phone = await visit(await newPhone(await sharedBrowser(), errors), url, 'Bo');
    await tap(phone, 'Ready');
    await sees(phone, 'Waiting for the seats to fill.');
    for (const taken of [3, 4]) {
      expect(await button(page, 'Start').isDisabled()).toBe(true);
      await button(page, 'Add a computer').first().click();
      await sees(page, `${taken} of 4 seats`);
    }
    await sees(phone, `Waiting for ${name}.`);
    await click(page, 'Start');

    const [south, east] = [new JunqiScreen(page, 'four', 'south'), new JunqiScreen(phone, 'four', 'east')];
    await sees(page, 'Your move');
    await sees(phone, `${name} to move`);
    expect(await phone.locator('.corner.near .plate').getAttribute('aria-label')).toBe('Bo, East');
    expect(await phone.locator('.corner.left .plate.awaited').getAttribute('aria-label')).toBe(`${name}, South`);
    const scrolled = await phone
      .locator('html, main, .side-panel')
      .evaluateAll((boxes) => boxes.filter((box) => box.scrollHeight > box.clientHeight).map((box) => box.className));
    expect(scrolled).toEqual([]);
    await south.press('ArrowUp ArrowRight ArrowRight Enter ArrowUp Enter');

    await phone.locator('.plate.awaited.mine').waitFor();
    await east.tap('l11', 'k12');
    await sees(phone, 'Move here?');
    await tap(phone, 'Cancel');
    await east.tap('k12');
    // K12 is in the middle of the lens, and K13 one station to its left.
    const lens = await phone.locator('.lens canvas').boundingBox();
    if (!lens) throw new Error('The lens is not open');
    await phone.touchscreen.tap(lens.x + lens.width / 2 - 48, lens.y + lens.height / 2);
    await sees(phone, 'Attack this piece?');
    expect((await stepsOn(page)).at(-1)).toBe('k12-k11');
    await tap(phone, 'Attack');
    await expect.poll(async () => (await stepsOn(page)).at(5)).toMatch(/^l11-k13 (win|lose|both)/);

    await tap(phone, 'Resign');
    await phone.getByRole('dialog').getByRole('button', { name: 'Resign' }).tap();
    await sees(phone, 'You are out.');
    expect(await button(phone, 'Resign').count()).toBe(0);
    await expect.poll(() => page.locator('.corner.right .plate.out').textContent()).toContain('Resigned');
    await click(page, 'Leave');
    await sees(page, 'the game ends for everyone, with no result');
    await click(page, 'Adjourn');
    await sees(phone, `Waiting for ${name}, the host`);
    expect([...errors, ...(await closeWindows())]).toEqual([]);
  });
});
