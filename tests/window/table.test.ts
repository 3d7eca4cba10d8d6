import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { hasDiscovery } from '../support/shells';
import {
  button,
  changeSettings,
  choose,
  click,
  closeWindows,
  dial,
  hasWindow,
  movesOn,
  openGame,
  openPlayer,
  playMoves,
  sees,
  startOnOneScreen,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

const act = (page, action) => page.evaluate((sent) => wuzi.call('act', sent), action);
const hiddenBelow = (page) =>
  page.getByRole('log').evaluate((log) => log.scrollHeight - log.scrollTop - log.clientHeight);

/** Clicks twice on one spot, and lets the screen change in between. */
async function slowDoubleClick(page, name, between) {
  await button(page, name).hover();
  await click(page, name);
  await between();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

/** Runs in the page. A rebuild of the index sends many states a second, so History's rows must not follow each. */
async function datesDrawnByOtherNews() {
  const format = Date.prototype.toLocaleString;
  let count = 0;
  // The answer to this comes after those to the page's own questions.
  await wuzi.call('history', { search: '', offset: 0 });
  await new Promise(requestAnimationFrame);
  Date.prototype.toLocaleString = function (...given) {
    count++;
    return format.apply(this, given);
  };
  await wuzi.call('prefer', { theme: 'dark' });
  while (document.documentElement.dataset.theme !== 'dark') await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return count;
}

describe.skipIf(!hasWindow)('the table tells the truth', () => {
  test('about chat, requests and looking back', async () => {
    const [{ page: ann }, { page: bo }] = await openGame();
    await playMoves([ann, bo], 'h8 h9 i8 i9 j8');
    for (const page of [ann, bo]) await act(page, { kind: 'talk', text: 'long '.repeat(99) });
    await click(ann, 'Offer draw');
    await ann.getByRole('dialog', { name: 'You offered a draw' }).waitFor();
    await click(bo, 'Decline');
    await sees(ann, 'declined the draw');
    for (const page of [ann, bo]) await expect.poll(() => hiddenBelow(page)).toBeLessThan(2);

    await bo.getByRole('log').hover();
    await bo.mouse.wheel(0, -2000);
    await expect.poll(() => hiddenBelow(bo)).toBeGreaterThan(50);
    await click(ann, 'Start over');
    await click(bo, 'Decline');
    await sees(ann, 'declined the new game');
    expect(await button(ann, /^Start over/).isDisabled()).toBe(true);
    await click(bo, 'New lines ↓');
    await expect.poll(() => hiddenBelow(bo)).toBeLessThan(2);

    await choose(bo, 'Moves');
    await click(bo, 'Previous move');
    await sees(bo, 'Looking at move 4');
    await click(ann, 'Ask to undo');
    await click(bo, 'Allow');
    await expect.poll(() => movesOn(ann)).toHaveLength(4);
    await playMoves([ann, bo], 'k8');
    expect(await bo.getByText('Looking at move').count()).toBe(0);

    await ann.evaluate(() =>
      Promise.all(Array.from({ length: 40 }, () => wuzi.call('act', { kind: 'talk', text: 'again' }))),
    );
    await expect.poll(() => ann.getByLabel('Message').inputValue()).toMatch(/^again/);

    await click(bo, 'Resign');
    await act(ann, { kind: 'resign' });
    await sees(bo, 'You win');
    expect(await bo.getByRole('dialog').count()).toBe(0);

    const firstSight = bo.waitForFunction(() => {
      const decline = document.querySelector('dialog.prompt button');
      return decline && { disabled: decline.matches(':disabled') };
    });
    await click(ann, 'Rematch');
    expect(await (await firstSight).jsonValue()).toEqual({ disabled: true });
  });

  test('about what waits for a host that has died', async () => {
    const [{ page }, host] = await openGame();
    await playMoves([page, host.page], 'h8 h9');
    await host.kill();
    await click(page, 'Good game');
    await click(page, 'Resign');
    await click(page.getByRole('dialog'), 'Resign');
    await page.locator('.bubble.waiting', { hasText: 'Good game' }).waitFor();
    await sees(page, 'Waiting to send your resignation.');
    await click(page, 'Adjourn…');
    await sees(page, 'adjourning does not let them claim');
    await click(page, 'Cancel');
    const back = await host.restart();
    await sees(back.page, 'You win');
    await sees(page, 'By resignation');
    expect(await back.page.locator('.bubble').allTextContents()).toEqual(['Good game']);
    expect(await page.getByText('Waiting to send').count()).toBe(0);
  });

  test('to a host whose guest has lost the game, and about a result that nobody has confirmed', async () => {
    const [guest, host] = await openGame();
    await playMoves([guest.page, host.page], 'h8 h9');
    await guest.kill();
    await fs.promises.rm(path.join(guest.dataDir, 'games'), { recursive: true });
    const { page } = await guest.restart();
    await click(host.page, 'Adjourn…');
    await sees(host.page, 'They are away, so adjourning does not let them claim');
    await click(host.page, 'Cancel');
    await dial(page, host.address);
    await sees(page, `Waiting for ${hasDiscovery() ? host.name : host.address} to accept`);
    await click(host.page, 'Give them the seat');
    await expect.poll(() => movesOn(page)).toEqual(['h8', 'h9']);

    await click(page, 'Leave');
    await sees(page, 'they may claim the game 60 s into your turn');
    await host.kill();
    await sees(page, 'Reconnecting…');
    await click(page, 'Leave the game');
    await click(page, 'History');
    await sees(page, 'Lost · Unconfirmed');
  });

  test('to a guest whose host has adjourned, and to a spectator who is shut out', async () => {
    const [guest, host] = await openGame();
    const watcher = await openPlayer('Cy', ['--peer', host.address, '--watch']);
    await playMoves([guest.page, host.page], 'h8 h9');
    await sees(watcher.page, 'Watching');
    await host.page.evaluate(() => window.wuzi.call('prefer', { watchable: false }));
    await sees(watcher.page, 'You are no longer watching');
    await click(host.page, 'Leave');
    await click(host.page, 'Adjourn');
    await sees(guest.page, `${host.name} has adjourned the game`);
    await sees(guest.page, 'It is your turn. You may claim the win 60 s after your move.');
    expect(await guest.page.getByText('Reconnecting…').count()).toBe(0);
  });

  test('about a seat that the computer plays', async () => {
    const [ann, bo] = await openGame();
    await ann.page.evaluate(() => wuzi.call('autoPlay', { level: 1 }));
    await sees(bo.page, `Computer (${ann.name})`);
    await expect.poll(() => movesOn(bo.page)).toHaveLength(1);
  });

  test('a clock that has just been typed outlasts the next tap, however quick', async () => {
    const { page } = await openPlayer('Ann');
    await click(page, 'Change');
    await choose(page, 'Custom');
    const minutes = page.getByLabel('Minutes each');
    await minutes.fill('7');
    // As on a phone, the tap does not take the focus. No answer from the app can come between the two.
    await page.getByRole('radio', { name: 'Renju' }).evaluate(async (renju) => {
      renju.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
      await Promise.resolve();
      renju.click();
    });
    await page.reload();
    await click(page, 'Change');
    await expect.poll(() => page.getByRole('radio', { name: 'Renju' }).isChecked()).toBe(true);
    expect(await minutes.inputValue()).toBe('7');
  });

  test('a quick phrase is sent once, though it is clicked twice', async () => {
    const [guest, host] = await openGame();
    const chips = guest.page.locator('.phrases .chip');
    const [first, second] = await chips.allTextContents();
    await chips.first().dblclick();
    await chips.nth(1).click();
    await expect.poll(() => host.page.locator('.bubble').allTextContents()).toEqual([first, second]);
  });

  test('at one screen, and against the computer', async () => {
    const { page } = await openPlayer('Ann');
    await click(page, 'Change');
    await choose(page, 'Custom');
    await page.getByLabel('Minutes each').fill('0.5');
    await page.keyboard.press('Tab');
    await sees(page, 'Enter a whole number from 1 to 180.');
    expect(await page.getByLabel('Minutes each').inputValue()).toBe('20');
    await click(page, 'Done');
    await click(page, 'Engines…');
    await choose(page.getByRole('dialog'), '6');
    await click(page, 'Cancel');
    await button(page, 'Play level 1').waitFor();

    await startOnOneScreen(page);
    await sees(page, 'To move');
    await playMoves([page], 'h8');
    await click(page, 'Resign');
    await click(page.getByRole('dialog', { name: 'Resign for White?' }), 'Resign');
    await click(page, 'New game');
    await page.getByRole('region', { name: 'Player 1, White' }).getByText('1 win · 0 losses this match').waitFor();
    await click(page, 'Leave');

    await click(page, 'History');
    await page.getByLabel('Search').fill('Black won');
    await sees(page, 'Your record in the games found');
    await button(page, /^Same screen/).waitFor();
    expect(await page.evaluate(datesDrawnByOtherNews)).toBe(0);
    await click(page, /^Same screen/);
    await click(page, 'Play from here');
    await click(page, 'Against the computer');
    await choose(page, '1');
    await click(page.getByRole('dialog'), 'Start');
    await page.getByRole('region', { name: 'Computer 1, Black' }).getByText('Practice').waitFor();
    await click(page, 'Leave');

    await choose(page, 'Junqi');
    await page.getByRole('radio', { name: 'Junqi', exact: true, checked: true }).waitFor();
    await startOnOneScreen(page);
    await slowDoubleClick(page, 'Ready', () => sees(page, 'North, set up your army'));
    await click(page, 'Shuffle');
    await sees(page, 'North, set up your army');
    await click(page, 'Leave');
    await click(page, 'Leave the game');

    await changeSettings(page, 'South');
    await click(page, /^Play level/);
    await click(page, 'Ready');
    await click(page, 'Hint');
    await sees(page, /Hint: .*[A-E]\d+/);
    expect(await page.getByRole('timer').count()).toBe(0);
    await act(page, { kind: 'move', text: 'c7-c6' });
    await expect.poll(() => movesOn(page)).toHaveLength(2);
    expect(await page.locator('.move-summary .note').first().textContent()).toMatch(/^(Fight|Both fell).* C6/);
    expect(await page.locator('.moves button').first().getAttribute('data-mark')).toBe('×');

    await page.setViewportSize({ width: 800, height: 600 });
    const overflow = await page
      .locator('.moves button')
      .first()
      .evaluate((move) => {
        move.firstChild.textContent = '199';
        move.lastChild.textContent = 'D10-D11';
        return move.scrollWidth - move.clientWidth;
      });
    expect(overflow).toBe(0);
  });
});
