import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { hasDiscovery } from '../support/shells';
import {
  button,
  click,
  closeWindows,
  dial,
  hasElectron,
  hasWindow,
  movesOn,
  openWindow,
  playMoves,
  pressClose,
  sees,
} from '../support/window';

/* These tests take the default ports, and so share one file. */

afterEach(async () => expect(await closeWindows()).toEqual([]));

const idIn = (...folder) => JSON.parse(fs.readFileSync(path.join(...folder, 'settings.json'), 'utf8')).id;

describe.skipIf(!hasWindow)('two copies on one machine', () => {
  test('type 127.0.0.1 in both, and play from the first word to the exit', async () => {
    const first = await openWindow({ flags: ['--name', 'Ann', '--color', 'black'] });
    const second = await openWindow({ flags: ['--name', 'Bo'], dataDir: first.dataDir });
    const pages = [first.page, second.page];
    const [ann, bo] = pages;
    await sees(ann, '127.0.0.1:5888');
    await sees(bo, '127.0.0.1:5887');
    expect(idIn(first.dataDir, 'copy-2')).not.toBe(idIn(first.dataDir));

    await dial(ann, '127.0.0.1');
    await sees(bo, 'Ann invites you to Gomoku');
    await dial(bo, ' １２７。０。０。１ ');
    await sees(ann, 'Your move');
    expect(await ann.locator('.player.mine .note').innerText()).toBe('Your move · Black');

    await ann.getByLabel('Message').fill('你好 | <b>hi</b>');
    await click(ann, 'Send');
    await sees(bo, '你好 | <b>hi</b>');
    await click(bo, 'Nice move');
    await ann.locator('.bubble', { hasText: 'Nice move' }).waitFor();

    await playMoves(pages, 'h8 h9 i8');
    await bo.getByLabel('Message').fill('half a');
    await click(ann, 'Ask to undo');
    await bo.getByRole('dialog', { name: 'Take back I8?' }).waitFor();
    await bo.keyboard.type(' line');
    expect(await bo.getByLabel('Message').inputValue()).toBe('half a line');
    await click(bo, 'Decline');
    await sees(ann, 'Bo declined the undo.');
    expect(await movesOn(ann)).toEqual(['h8', 'h9', 'i8']);

    await click(bo, 'Ask to undo');
    await ann.getByRole('dialog', { name: 'Take back H9 and I8?' }).waitFor();
    await click(ann, 'Allow');
    for (const page of pages) await expect.poll(() => movesOn(page)).toEqual(['h8']);

    await playMoves(pages, 'a1 i8 a2 j8 a3 k8 a4 l8');
    await sees(ann, 'You win');
    await sees(bo, 'Ann wins');

    await click(bo, 'Rematch');
    await click(ann, 'Accept');
    await bo.getByRole('region', { name: 'Bo, Black' }).waitFor();
    expect(await bo.locator('.player.mine .note').innerText()).toBe('Your move · 0 wins · 1 loss this match');
    await playMoves(pages, 'h8 h9');

    // Bo's leave dialog closes by itself when Ann's leaving ends the game.
    await click(bo, 'Leave');
    await click(ann, 'Leave');
    await sees(ann, 'Leaving now loses the game.');
    await click(ann, 'Leave the game');
    await sees(bo, 'Ann left.');
    await sees(bo, 'You win');
    await button(ann, '127.0.0.1').waitFor();
    await click(bo, 'Back to Home');
    if (hasDiscovery()) await sees(bo, /tied 1–\u20601 in all games/);
  });

  test.skipIf(!hasElectron)('the second window opens already connected, and closing it tells the first', async () => {
    const first = await openWindow();
    const opening = first.electron.waitForEvent('window');
    await click(first.page, 'Try it with a second window');
    const pages = [first.page, await opening];
    for (const page of pages) await page.locator('.player.awaited').waitFor();
    await Promise.all([pressClose(first), Promise.race(pages.map((page) => page.waitForEvent('close')))]);
    const left = pages.find((page) => !page.isClosed());
    await sees(left, /left\.$/);
    expect(await left.locator('.status-light').textContent()).toBe('Disconnected');
  });
});
