import { afterAll, afterEach, describe, expect } from 'vitest';
import { GAME_NAMES, GAMES } from '../../shared/games/registry';
import { test } from '../cli/fixtures';
import { JunqiScreen } from '../support/junqi-screen';
import {
  fillStorage,
  newPhone,
  scanWindow,
  stateOn,
  stepsOn,
  tap,
  tapBeside,
  touchMove,
  visit,
} from '../support/phone';
import {
  click,
  closePages,
  closeWindows,
  hasBrowser,
  openPlayer,
  placeOf,
  sees,
  sharedBrowser,
} from '../support/window';

const errors = [];
const aPhone = async () => newPhone(await sharedBrowser(), errors);

afterEach(async () => expect([...errors.splice(0), ...(await closePages())]).toEqual([]));
afterAll(closeWindows);

/** Bo is at Home on his phone, with the page of Ann's terminal. `fetched` are the paths that it has had from there. */
async function atHome(sandbox, prepare = async () => {}) {
  const ann = await sandbox.play(['--phones', '--name', 'Ann']);
  await ann.reaches((state) => state.join);
  const phone = await aPhone();
  const fetched = [];
  phone.on('requestfinished', (request) => fetched.push(new URL(request.url()).pathname));
  await prepare(phone);
  const bo = await visit(phone, `http://${ann.address}`, 'Bo');
  await sees(bo, 'Free');
  await bo.evaluate(() => wuzi.call('prefer', { wish: 'first' }));
  return { ann, bo, phone, fetched };
}

const leave = (page) => page.evaluate(() => wuzi.call('leave', 'leave'));
const hasSteps = (page, count) => expect.poll(async () => (await stepsOn(page)).length).toBeGreaterThanOrEqual(count);

describe.skipIf(!hasBrowser)('a phone by itself', () => {
  test('fetches the engine on first use, shows that, and plays every game against it', async ({ sandbox }) => {
    const { bo, phone, fetched } = await atHome(sandbox);
    let release = () => {};
    const released = new Promise((resolve) => {
      release = resolve;
    });
    // Requests are counted as they are made, since a body that is read as a stream is not always reported as finished.
    let engineRequests = 0;
    await phone.route('**/engine.js', (route) => {
      engineRequests++;
      return released.then(() => route.continue());
    });
    await expect.poll(() => fetched.join()).toContain('/deferred');
    expect(engineRequests).toBe(0);
    await tap(bo, 'Play level 1');
    await sees(bo, 'Fetching the computer player…');
    await touchMove(bo, 'h8');
    release();
    await hasSteps(bo, 2);

    for (const name of GAME_NAMES) {
      for (const level of [1, 6]) {
        await leave(bo);
        const choice = { settings: GAMES[name].usual, wish: 'second', bot: { level } };
        await bo.evaluate((choice) => wuzi.call('playComputer', choice), choice);
        if (name.startsWith('junqi')) await tap(bo, 'Ready');
        const moved = ({ table }) => table.turn === table.seat && table.steps.some(({ seat }) => seat !== table.seat);
        await expect.poll(async () => moved((await stateOn(bo)).session), { message: `${name} ${level}` }).toBe(true);
      }
    }
    expect(engineRequests).toBe(1);
  });

  test('goes on with the computer, one screen, puzzles and History once the laptop is shut', async ({ sandbox }) => {
    const { ann, bo, fetched } = await atHome(sandbox);
    await tap(bo, 'Play level 1');
    await touchMove(bo, 'h8');
    await hasSteps(bo, 2);
    await expect.poll(() => fetched.join()).toMatch(/(?=.*\/deferred)(?=.*\/trainer)(?=.*\/Play)(?=.*\/tabs)/);
    await ann.kill();

    // An undo while it thinks ends the worker, and the next is started from the script that the page has kept.
    await bo.evaluate(async () => {
      await wuzi.call('act', { kind: 'move', text: 'a1' });
      await new Promise((resolve) => setTimeout(resolve));
      await wuzi.call('act', { kind: 'offer', offer: 'undo' });
    });
    await touchMove(bo, 'a15');
    await hasSteps(bo, 4);
    await tap(bo, 'Resign');
    await tap(bo.getByRole('dialog'), 'Resign');
    await leave(bo);
    await sees(bo, 'out of reach');

    await bo.getByRole('radio', { name: 'Flip Junqi' }).tap();
    await tap(bo, 'Same screen');
    await bo.locator('canvas.board').waitFor();
    await new JunqiScreen(bo, 'flip', 'south').tap('c7');
    await sees(bo, 'Turned up');
    await leave(bo);

    await tap(bo, 'Learn');
    await tap(bo, /^Make five/);
    await tap(bo, 'Hint');
    const { value } = await bo.evaluate(() => wuzi.call('hintPuzzle'));
    for (const _touch of ['aim', 'place']) await bo.touchscreen.tap(...(await placeOf(bo, value.hint)));
    await bo.locator('.puzzle-status.solved').waitFor();

    await tap(bo, 'History');
    await tap(bo, /^Computer 1/);
    await sees(bo, '4 / 4');
    await tap(bo, 'Previous move');
    await sees(bo, '3 / 4');
    await tap(bo, 'Close');
    await tap(bo, /^Same screen/);
    await sees(bo, '1 / 1');
  });

  test('says that the engine needs the laptop the first time, and plays once that is back', async ({ sandbox }) => {
    const { ann, bo } = await atHome(sandbox);
    await ann.kill();
    await sees(bo, 'out of reach');
    await tap(bo, 'Play level 1');
    await touchMove(bo, 'h8');
    await sees(bo, 'The computer player could not be fetched.');
    await sandbox.again(ann).reaches((state) => state.join);
    await tap(bo, 'Try again');
    await hasSteps(bo, 2);
    await bo.reload();
    await hasSteps(bo, 2);
  });

  test('plays level 6 in a worker that lacks SIMD, shared memory and what else iOS 15 lacks', async ({ sandbox }) => {
    const older = `WebAssembly.validate = () => false; delete self.SharedArrayBuffer; delete Object.hasOwn;
      for (const name of ['at', 'findLast', 'findLastIndex']) delete Array.prototype[name];`;
    const { bo } = await atHome(sandbox, (phone) =>
      phone.route('**/engine.js', async (route) =>
        route.fulfill({ body: older + (await (await route.fetch()).text()) }),
      ),
    );
    await bo.getByRole('radio', { name: '6' }).tap();
    await tap(bo, 'Play level 6');
    await touchMove(bo, 'h8');
    await hasSteps(bo, 2);
    await touchMove(bo, 'a1');
    await hasSteps(bo, 4);
  });

  test('goes towards Home on Back, and leaves the page only from there', async ({ sandbox }) => {
    const { bo } = await atHome(sandbox);
    const back = () => bo.evaluate(() => history.back());
    await tap(bo, 'Learn');
    await sees(bo, 'Make five');
    await back();
    await tap(bo, 'Same screen');
    await touchMove(bo, 'h8');
    await bo.locator('.moves button').waitFor({ state: 'attached' });
    await tap(bo, 'Moves');
    await back();
    await bo.locator('.sheet').waitFor({ state: 'hidden' });
    await back();
    await tap(bo.getByRole('dialog'), 'Cancel');
    await bo.reload();
    await expect.poll(() => stepsOn(bo)).toEqual(['h8']);
    await leave(bo);
    await sees(bo, 'People here');
    await back();
    await bo.waitForURL('about:blank');
  });

  test('whose storage is nearly full deletes its oldest finished game, and says so', async ({ sandbox }) => {
    const { bo } = await atHome(sandbox);
    const ids = [];
    for (const move of ['a1', 'b1', 'c1']) {
      await tap(bo, 'Same screen');
      await touchMove(bo, move);
      ids.push((await stateOn(bo)).session.table.id);
      await bo.evaluate(() => wuzi.call('act', { kind: 'resign' }));
      await sees(bo, 'New game');
      await leave(bo);
    }
    await bo.evaluate(fillStorage);
    await tap(bo, 'Same screen');
    await touchMove(bo, 'h8');
    await sees(bo, 'the oldest finished games were deleted');
    await bo.reload();
    await expect.poll(() => stepsOn(bo)).toEqual(['h8']);
    const stored = await bo.evaluate(() => Object.keys(localStorage).join());
    expect(stored).not.toContain(ids[0]);
    expect(stored).toContain(ids[2]);
  });
});

describe.skipIf(!hasBrowser)('a phone on a window’s code', () => {
  test('finds it still within reach while the first phone plays the owner', async () => {
    const ann = await openPlayer('Ann');
    await click(ann.page, 'Show the code');
    await visit(await aPhone(), await scanWindow(ann.page), 'Bo');
    await ann.page.locator('canvas.board').waitFor();
    await click(ann.page, 'Show the code');
    const cy = await visit(await aPhone(), await scanWindow(ann.page));
    await cy.getByLabel('Your nickname').fill('bo');
    await sees(cy, 'Someone here has that nickname');
    await cy.getByLabel('Your nickname').fill('Cy');
    await tap(cy, 'Join');
    await tapBeside(cy, 'Bo', 'Watch');
    await expect.poll(async () => (await stateOn(ann.page)).session.watchers).toEqual(['Cy']);
  });

  test('leaves an owner who studies alone, enters their hall with a tap, and can be put out', async () => {
    const ann = await openPlayer('Ann');
    await click(ann.page, 'Show the code');
    const url = await scanWindow(ann.page);
    await click(ann.page, 'Study');
    await ann.page.locator('canvas.board').waitFor();
    const bo = await visit(await aPhone(), url, 'Bo');
    await sees(bo, 'Free');
    expect((await stateOn(ann.page)).session).toBeNull();

    await click(ann.page, 'Play');
    await click(ann.page, 'Open a hall');
    await click(ann.page, 'Open the hall');
    await tapBeside(bo, 'Hall', 'Enter');
    await bo.getByRole('region', { name: 'Room 1', exact: true }).waitFor();
    await leave(bo);

    await click(ann.page, 'Play');
    await click(ann.page, '1 connected');
    await click(ann.page.getByRole('dialog').getByRole('listitem').filter({ hasText: 'Bo' }), 'Put out');
    await sees(bo, 'The host has put this phone out');
    await click(ann.page, 'Let back in');
    await sees(bo, 'Free');
  });
});
