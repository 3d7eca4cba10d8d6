import fs from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { boardOf } from '../../shared/games/junqi/board';
import type { Side } from '../../shared/games/junqi/piece';
import { JunqiScreen, positionOn } from '../support/junqi-screen';
import { stateOn } from '../support/phone';
import {
  type AppWindow,
  choose,
  click,
  closeWindows,
  hasWindow,
  movesOn,
  openGame,
  openPlayer,
  sees,
  startOnOneScreen,
} from '../support/window';

/** Stations whose pieces never move in the game below. Column d is left out, as North's flag on d1 gets revealed. */
const unmovedStations = (side: Side): string[] =>
  boardOf('standard').territory[side].filter(
    (station) => /^[bc]/.test(station) && !boardOf('standard').camps.has(station),
  );

/** Saves the layout that a new player is dealt, declines to delete it, and loads a preset. Returns the saved one. */
async function saveLayoutAndLoadPreset({ page, dataDir }: AppWindow): Promise<string> {
  await click(page, 'Layouts…');
  await page.getByLabel('A name for your layout').fill('As dealt');
  await click(page, 'Save');
  await click(page, 'Delete');
  await click(page, 'Cancel');
  await click(page, 'Balanced');
  return JSON.parse(fs.readFileSync(path.join(dataDir, 'settings.json'), 'utf8')).preferences.savedSetUps[0].setUp;
}

describe.skipIf(!hasWindow)('Junqi in two windows', () => {
  afterAll(closeWindows);

  test('is set up, played to a captured flag and replayed, with no enemy rank shown before the end', async () => {
    const [ann, bo] = await openGame(['--game', 'junqi', '--untimed']);
    const [south, north] = [
      new JunqiScreen(ann.page, 'standard', 'south'),
      new JunqiScreen(bo.page, 'standard', 'north'),
    ];
    async function waitForMoves(count: number): Promise<void> {
      for (const { page } of [south, north]) await expect.poll(() => movesOn(page)).toHaveLength(count);
    }

    expect(await saveLayoutAndLoadPreset(ann)).not.toBe(await saveLayoutAndLoadPreset(bo));
    await south.click('a9', 'a7');
    await sees(south.page, 'Bombs may not be in the front row.');
    await south.drag('e9', 'e7');
    await click(south.page, 'Ready');
    await sees(south.page, 'You are ready');
    expect(await south.page.locator('.player.mine strong').textContent()).toMatch(/^Ready/);
    await north.click('e4', 'c3', 'd2', 'b2', 'a4', 'a6');
    await click(north.page, 'Ready');
    await sees(south.page, 'Your move');
    expect(await south.countFaces(unmovedStations('south'))).toBeGreaterThan(4);

    await south.click('c6');
    for (const key of ['ArrowDown', 'ArrowRight']) await south.page.keyboard.press(key);
    expect(await south.page.locator('.kinds button:nth-child(2):focus').count()).toBe(1);
    await click(south.page, 'Bomb');
    await expect.poll(() => south.countFaces(['b6', 'c6'])).toBe(2);
    await south.page.reload();
    await south.press('ArrowUp ArrowUp');
    await sees(south.page, 'C6, North’s piece, guessed Bomb');
    await south.press('Delete');
    await sees(south.page, 'C6, North’s piece, railway');

    await south.click('e7', 'e5');
    await sees(south.page, 'E5 is out of reach');
    await south.press('ArrowUp ArrowRight ArrowRight Enter ArrowUp Enter');
    await sees(south.page, 'Your Marshal took their piece on E6.');
    await sees(north.page, 'Their piece took your Division on E6.');

    const moves = 'a6-a7 e6-e5 a7-a8 e5-e4 a8-a9 e4-e3 a5-a8 e3-e2 a8-a7 e2-d2 a7-a6'.split(' ');
    for (const [index, move] of moves.entries()) {
      const [from, to] = move.split('-');
      await waitForMoves(index + 1);
      await (index % 2 ? south.drag(from, to) : north.click(from, to));
      if (move === 'a8-a9') await sees(south.page, 'Their Marshal is gone, so the flag is shown.');
    }
    await waitForMoves(12);
    await expect.poll(() => south.countFaces(unmovedStations('north'))).toBe(1);
    await expect.poll(() => north.countFaces(unmovedStations('south'))).toBe(1);
    expect(await south.countFaces(['b1', 'd1'])).toBe(2);

    await south.click('d2', 'd1');
    await sees(south.page, 'You win');
    await sees(north.page, 'The flag was taken');
    for (const { page } of [south, north]) await sees(page, 'Check passed');
    await expect.poll(() => north.countFaces(unmovedStations('south'))).toBeGreaterThan(4);

    await click(south.page, 'Leave');
    await click(south.page, 'History');
    await south.page.locator('button.game').click();
    await expect.poll(() => movesOn(south.page)).toEqual(['e7-e6', ...moves, 'd2-d1']);
    await sees(south.page, 'Your Marshal took their Flag on D1.');
    await south.page.keyboard.press('Home');
    await sees(south.page, 'The armies as they were set up.');
    expect(await south.countFaces(unmovedStations('north'))).toBeGreaterThan(4);
    await click(south.page, 'Next move');
    await sees(south.page, 'Your Marshal took their Division on E6.');

    await choose(south.page, 'North');
    await sees(south.page, 'Your piece took their Division on E6.');
    await expect
      .poll(() => new JunqiScreen(south.page, 'standard', 'north').countFaces(unmovedStations('south')))
      .toBe(1);
    await click(south.page, 'Keep an army…');
    await click(south.page, bo.name);
    await south.page.getByLabel('A name for your layout').fill('Theirs');
    await click(south.page, 'Save');
    await sees(south.page, 'Saved among your layouts.');
    const { state } = await positionOn(north.page);
    const [kept] = (await stateOn(south.page)).preferences.savedSetUps;
    expect(kept).toEqual({ name: 'Theirs', setUp: state.armies.north?.secret?.layout });
    expect(await closeWindows()).toEqual([]);
  });
});

describe.skipIf(!hasWindow)('Flip Junqi at one screen', () => {
  afterAll(closeWindows);

  test('turns pieces up by click and by key, and says why an attack is refused', async () => {
    const { page } = await openPlayer('Ann');
    const screen = new JunqiScreen(page, 'flip', 'south');
    await choose(page, 'Flip Junqi');
    await startOnOneScreen(page);
    await screen.press('ArrowUp');
    await sees(page, 'C7, face down');
    await screen.press('Enter');
    await sees(page, /Turned up Red’s \w+, on C7/);

    async function flipUntilOutranked(): Promise<{ from: string; to: string; faceDown: string }> {
      const { pieces, toMove, faceDown, moves } = (await positionOn(page)).state;
      const ranked = Object.keys(pieces).filter((station) => Number(pieces[station].kind));
      for (const from of ranked.filter((station) => pieces[station].side === toMove)) {
        const outranks = (station: string) => Number(pieces[station].kind) > Number(pieces[from].kind);
        const to = ranked.find((station) => pieces[station].side !== toMove && outranks(station));
        if (to) return { from, to, faceDown: faceDown[0] };
      }
      await screen.click(faceDown[0]);
      await expect.poll(() => movesOn(page)).toHaveLength(moves.length + 1);
      return flipUntilOutranked();
    }
    const { from, to, faceDown } = await flipUntilOutranked();
    const played = await movesOn(page);
    await screen.click(from, to);
    await sees(page, /Your \w+ is lower than their \w+, so it cannot attack it/);
    await screen.click(from, faceDown);
    await sees(page, 'A face-down piece cannot be attacked.');
    expect(await movesOn(page)).toEqual(played);
    expect(await closeWindows()).toEqual([]);
  });
});
