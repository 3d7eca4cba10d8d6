import path from 'node:path';
import { afterAll, afterEach, describe, expect } from 'vitest';
import { test } from '../cli/fixtures';
import { JunqiScreen } from '../support/junqi-screen';
import { newPhone, stateOn, stepsOn, tap, tapBeside, touchMove, visit } from '../support/phone';
import {
  button,
  choose,
  click,
  closePages,
  closeWindows,
  hallAddress,
  hasBrowser,
  openClub,
  placeOf,
  sees,
  sharedBrowser,
} from '../support/window';

/* With WUZI_SHOTS set to a folder, a screenshot at each size is saved there. */

const SHOTS = process.env.WUZI_SHOTS;
const LOOKS = [
  [320, 568, 'en', 'light'],
  [568, 320, 'zh', 'dark'],
  [844, 390, 'en', 'light'],
  [390, 664, 'zh', 'dark'],
  [390, 844, 'en', 'light'],
];

const errors = [];
afterEach(async () => expect([...errors.splice(0), ...(await closePages())]).toEqual([]));
afterAll(closeWindows);

async function joinByPhone(sandbox, flags) {
  const ann = await sandbox.play(['--phones', '--name', 'Ann', '--color', 'white', ...flags]);
  const { join } = await ann.reaches((state) => state.join);
  const page = await visit(await newPhone(await sharedBrowser(), errors), join, 'Bo');
  await page.locator('.player.awaited.mine').waitFor();
  return { ann, page };
}

/* Runs in the page. Lists what is too small for a finger, makes iOS zoom, overflows sideways, or needs scrolling to.
   So is an announcement or a tournament's card that shares its place with something else. */
function findFaults(inSight) {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility({ contentVisibilityAuto: true }));
  const faults = (fault, selector, isFaulty) =>
    shown(selector)
      .filter((each) => isFaulty(each, each.getBoundingClientRect()))
      .map((each) => `${fault}: ${each.outerHTML.slice(0, 100)}`);
  const targets = 'button, summary, select, .switch, input:not([type=checkbox])';
  const boxes = 'body, main, dialog, .card, .side-panel, .segments span, button:not(.clipped)';
  const others = shown('.bar, .board, .player, .card.tabs').map((each) => each.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return [
    ...faults('overlaps', '.announcement, .tournament-card', (_, box) => others.some((other) => meet(box, other))),
    ...faults('small', targets, (_, { width, height }) => Math.min(width, height) < 43.9),
    ...faults('zooms', '[type=text], textarea', (each) => Number.parseFloat(getComputedStyle(each).fontSize) < 16),
    ...faults('clipped', boxes, (each) => each.scrollWidth > each.clientWidth + 1),
    ...faults('out of sight', inSight, (_, { bottom, right }) => bottom > innerHeight || right > innerWidth),
  ];
}

/** At each size. The board's share is of the screen's shorter side. */
async function inspect(page, screen, inSight) {
  for (const [width, height, language, theme] of LOOKS) {
    const name = `${screen}-${width}x${height}`;
    await page.setViewportSize({ width, height });
    await page.evaluate((changes) => wuzi.call('prefer', changes), { language, theme });
    await page.locator(`html[lang^=${language}][data-theme=${theme}]`).waitFor();
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    if (SHOTS) await page.screenshot({ path: path.join(SHOTS, `${name}.png`), scale: 'css' });
    expect.soft(await page.evaluate(findFaults, inSight), name).toEqual([]);
    for (const board of await page.locator('canvas.board').all()) {
      const box = await board.boundingBox();
      expect.soft(width < height ? box.width / width : box.height / height, name).toBeGreaterThanOrEqual(0.92);
    }
  }
}

async function slide(page, ...moves) {
  const input = await page.context().newCDPSession(page);
  for (const [index, move] of moves.entries()) {
    const [x, y] = await placeOf(page, move);
    await input.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints: [{ x, y }] });
  }
  await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

describe.skipIf(!hasBrowser)('in the hand', () => {
  test('a touch aims, sliding adjusts, and a second touch or the button places', async ({ sandbox }) => {
    const { ann, page } = await joinByPhone(sandbox, []);
    async function answer(move) {
      await ann.reaches(({ moves }) => moves.length % 2 === 1);
      ann.type(move);
      await expect.poll(() => stepsOn(page)).toContain(move);
    }
    await slide(page, 'c3');
    await sees(page, 'Place at C3');
    await slide(page, 'c3', 'f6', 'h8');
    await sees(page, 'Place at H8');
    expect(await stepsOn(page)).toEqual([]);
    await tap(page, 'Place at H8');
    await answer('a1');
    await slide(page, 'a1');
    await sees(page, 'A1 is taken');
    await touchMove(page, 'i8');
    await answer('a2');

    await tap(page, 'Menu');
    await tap(page, 'Settings');
    await page.getByLabel('Aim first').tap();
    await expect.poll(async () => (await stateOn(page)).preferences.touchAims).toBe(false);
    await tap(page, 'Done');
    await page.touchscreen.tap(...(await placeOf(page, 'j8')));
    await expect.poll(() => stepsOn(page)).toEqual(['h8', 'a1', 'i8', 'a2', 'j8']);
  });

  test('the button takes a tap straight after a quick slide', async ({ sandbox }) => {
    const { page } = await joinByPhone(sandbox, []);
    const input = await page.context().newCDPSession(page);
    const [x, y] = await placeOf(page, 'a8');
    const [endX] = await placeOf(page, 'h8');
    const began = Date.now() / 1000;
    const touch = (type, step, touchPoints) =>
      input.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: began + step * 0.008 });
    await touch('touchStart', 0, [{ x, y }]);
    for (let step = 1; step <= 7; step++) await touch('touchMove', step, [{ x: x + ((endX - x) * step) / 7, y }]);
    await touch('touchEnd', 8, []);
    await tap(page, 'Place at H8');
    await expect.poll(() => stepsOn(page)).toEqual(['h8']);
  });

  test('a touch between narrow stations of the cross opens the lens', async ({ sandbox }) => {
    const { ann, page } = await joinByPhone(sandbox, ['--game', 'junqi', '--board', 'cross', '--untimed']);
    const screen = new JunqiScreen(page, 'cross', 'south');
    await tap(page, 'Ready');
    ann.type('ready');
    await sees(page, 'Your move');
    await screen.tap('g12', 'f11');
    await sees(page, 'Move here?');
    expect(await stepsOn(page)).toHaveLength(2);
    await inspect(page, 'lens', '.lens canvas, .lens button');
    await tap(page, 'Move');
    await expect.poll(async () => (await stepsOn(page))[2]).toContain('g12-f11');
    await screen.tap('g6');
    await sees(page, 'Your guess at G6');
    await inspect(page, 'guess', '.guesses');
  });

  test('Gomoku, its chat and its dialogs fit', async ({ sandbox }) => {
    const { ann, page } = await joinByPhone(sandbox, ['--rule', 'renju', '--clock', '10+5']);
    await touchMove(page, 'h8');
    await ann.reaches({ moves: ['h8'] });
    ann.type('i9');
    ann.type('say Nice move');
    await sees(page, 'Ann: Nice move');
    await slide(page, 'k7');
    await inspect(page, 'gomoku', '.board, .player, .controls button');

    await tap(page, /^Chat/);
    await inspect(page, 'chat', '.composer');
    await page.getByLabel('Message').tap();
    // Safari's keyboard shrinks only the visual viewport.
    await page.evaluate(() => {
      Object.defineProperty(visualViewport, 'height', { value: 480, configurable: true });
      visualViewport.dispatchEvent(new Event('resize'));
      delete visualViewport.height;
    });
    const line = await page.getByLabel('Message').boundingBox();
    expect(line.y + line.height).toBeLessThanOrEqual(480);
    await page.getByRole('radio', { name: 'Moves' }).tap();
    await inspect(page, 'moves', '.stepper');

    ann.type('draw');
    await sees(page, 'Agree to a draw?');
    await inspect(page, 'offer', '.board, dialog button');
    await tap(page, 'Accept');
    await sees(page, 'Rematch');
    await inspect(page, 'result', '.board, .result button');
    await tap(page, 'Menu');
    await inspect(page, 'menu', '.bar-menu button');
    await tap(page, 'Settings');
    await inspect(page, 'settings', '.modal .buttons');
  });

  test.for(['standard', 'cross'])('Junqi fits on the %s board, from its set-up on', async (board, { sandbox }) => {
    const { ann, page } = await joinByPhone(sandbox, ['--game', 'junqi', '--board', board]);
    await inspect(page, `set-up-${board}`, '.board, .player, .set-up button');
    await tap(page, 'Ready');
    ann.type('ready');
    await sees(page, 'Your move');
    await inspect(page, `junqi-${board}`, '.board, .player, .controls button');
  });

  test('the flip game fits', async ({ sandbox }) => {
    const { page } = await joinByPhone(sandbox, ['--game', 'flip']);
    await new JunqiScreen(page, 'flip', 'south').tap('c7');
    await sees(page, 'Turned up');
    await inspect(page, 'flip', '.board, .player, .controls button');
  });

  test('Home fits, and so do the screens that it leads to', async ({ sandbox }) => {
    const ann = await sandbox.play(['--phones', '--name', 'Ann']);
    await ann.reaches((state) => state.join);
    const open = async (name) => visit(await newPhone(await sharedBrowser(), errors), `http://${ann.address}`, name);
    const [page, other] = [await open(), await open('奶奶')];
    await page.getByLabel('Your nickname').waitFor();
    await inspect(page, 'welcome', 'form button');
    await page.getByLabel('Your nickname').fill('Bo');
    await tap(page, 'Join');
    await sees(page, '奶奶');
    await inspect(page, 'home', '.game-card, .game-settings');
    await tap(page, 'Change');
    await inspect(page, 'game-settings', '.modal .buttons');
    await tap(page, 'Done');
    await tapBeside(page, '奶奶', 'Invite');
    await sees(page, 'Invitation sent');
    await inspect(page, 'inviting', '.modal .buttons');
    await inspect(other, 'invited', '.invitation');
    await tap(other, 'Decline');
    await tap(page, 'Close');

    await tap(page, 'Learn');
    await sees(page, 'Win in two');
    await inspect(page, 'learn', '.bar button');
    for (const [lesson, screen] of [
      [/^Renju’s/, 'lesson'],
      [/^Setting up/, 'junqi-lesson'],
    ]) {
      await tap(page, lesson);
      await inspect(page, screen, '.board, .lesson-task, .lesson-buttons');
      await tap(page, '‹ Learn');
    }
    await tap(page, /^Win in two/);
    await page.locator('.puzzle-status[aria-busy=false]').waitFor();
    await inspect(page, 'puzzle', '.board, .puzzle-status');
    await tap(page, 'Play');

    await page.evaluate(() => wuzi.call('prefer', { wish: 'first' }));
    await tap(page, 'Play level 1');
    await touchMove(page, 'h8');
    await expect.poll(() => stepsOn(page)).toHaveLength(2);
    await inspect(page, 'computer', '.board, .player, .controls button');
    await tap(page, 'Menu');
    await tap(page, 'Rules');
    await sees(page, 'Five in a row wins');
    await inspect(page, 'gomoku-rules', '.sheet');
    await tap(page, 'Close');
    await page.evaluate(() => wuzi.call('act', { kind: 'resign' }));
    await tap(page, 'Replay');
    await inspect(page, 'replay', '.board, .stepper');
    await tap(page, 'Share');
    await inspect(page, 'share', '.modal .buttons');
    await tap(page.getByRole('dialog'), 'Close');
    await tap(page, 'Close');
    await page.evaluate(() => wuzi.call('leave', 'leave'));

    await page.getByRole('radio', { name: 'Junqi', exact: true }).tap();
    await tap(page, 'Play level 1');
    await tap(page, 'Ready');
    await sees(page, 'Your move');
    await page.evaluate(() => wuzi.call('act', { kind: 'move', text: 'a7-b8' }));
    await page.evaluate(() => wuzi.call('leave', 'adjourn'));
    await ann.kill();
    await sees(page, 'out of reach');
    await inspect(page, 'home-alone', '.game-card');
    await tap(page, 'History');
    await sees(page, 'Computer 1');
    await inspect(page, 'history', '.bar button');
    await tap(page, /^Computer 1 Junqi/);
    await inspect(page, 'junqi-replay', '.board');
  });

  test('a room for four fits, from its seating on', async ({ sandbox }) => {
    const hall = await sandbox.open('hall', ['--phones']);
    const [join] = /http:\S+/.exec(await hall.prints(/On a phone/));
    const page = await visit(await newPhone(await sharedBrowser(), errors), join, 'Bo');
    await tap(page, /^In a free room/);
    await page.getByRole('radio', { name: 'Junqi for four' }).tap();
    await tap(page, 'Done');
    await inspect(page, 'lobby-four', '.composer');
    await tap(page.getByRole('region', { name: 'Room 1', exact: true }), 'Sit as South');
    await sees(page, '1 of 4 seats');
    await inspect(page, 'seating', '.board, .plate, .seating button');
    for (const taken of [2, 3, 4]) {
      await tap(page, /^Free seat/);
      await tap(page, 'Add a computer');
      await sees(page, `${taken} of 4 seats`);
    }
    await tap(page, 'Start');
    await sees(page, 'Your move');
    await inspect(page, 'four', '.board, .plate, .turn-banner, .controls button');
    await tap(page, /^Chat/);
    await page.getByRole('radio', { name: 'Losses' }).tap();
    await inspect(page, 'four-losses', '.sheet');
    await tap(page, 'Close');
    await tap(page, 'Resign');
    await tap(page.getByRole('dialog'), 'Resign');
    await sees(page, 'You are out.');
    await inspect(page, 'four-out', '.board, .plate, .controls button');
  });

  test('a club’s screens fit, and so does a lesson', async () => {
    const teacher = await openClub('Ann\nBo\nMaximiliana Featherstonehaugh');
    await teacher.page.evaluate(() => wuzi.call('prefer', { hallPhones: true }));
    await choose(teacher.page, 'Today');
    const url = `http://${await hallAddress(teacher.page)}`;
    await teacher.page.locator('.qr-code').waitFor();
    const page = await visit(await newPhone(await sharedBrowser(), errors), url);
    await sees(page, 'Who are you?');
    await inspect(page, 'pick-name', 'input');
    await tap(page, /^Maximiliana/);
    await click(teacher.page, 'Confirm');
    await button(page, /^Maximiliana/).waitFor();
    await inspect(page, 'member-lobby', '.composer');
    await tap(page, /^Maximiliana/);
    await sees(page, 'No games yet');
    await inspect(page, 'own-page', '.modal .buttons');

    await choose(teacher.page, 'Lesson');
    await teacher.page.getByLabel('Ask the class').click();
    await sees(page, 'The teacher asks');
    await slide(page, 'h8');
    await inspect(page, 'answering', '.board, .question, .place');
  });

  test('a hall’s lobby fits, and so does a tournament', async ({ sandbox }) => {
    const hall = await sandbox.open('hall', ['--phones']);
    const [join] = /http:\S+/.exec(await hall.prints(/On a phone/));
    const page = await visit(await newPhone(await sharedBrowser(), errors), join, 'Bo');
    await tap(page.getByRole('region', { name: 'Room 1', exact: true }), 'Sit as Black');
    await sees(page, 'Stand');
    await inspect(page, 'lobby', '.composer');
    await tap(page, /^In a free room/);
    await inspect(page, 'room-settings', '.modal .buttons');

    await tap(page, 'Done');
    await sandbox.play(['--name', 'Ann', '--hall', hall.address]);
    await sees(page, 'Here (2)');
    hall.type('tournament swiss 1', 'announce Phones on silent, please');
    await sees(page, 'Waiting for the organiser');
    await inspect(page, 'tournament-lobby', '.tournament-card');
    hall.type('round', 'announce Five minutes left');
    await sees(page, 'Resign');
    await inspect(page, 'tournament-table', '.board, .player, .announcement, .controls button');
    hall.type('result 1 draw');
    await sees(page, 'Your place');
    await inspect(page, 'tournament-result', '.board');
  });
});
