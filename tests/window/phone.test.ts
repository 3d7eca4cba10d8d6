import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { afterAll, afterEach, describe, expect } from 'vitest';
import { boxOf, gridFor } from '../../renderer/games/junqi/grid';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { test } from '../cli/fixtures';
import {
  fillStorage,
  newPhone,
  PHONE,
  scanWindow,
  stateOn,
  stepsOn,
  tap,
  tapBeside,
  touchMove,
  visit,
} from '../support/phone';
import {
  button,
  click,
  closePages,
  closeWindows,
  hasBrowser,
  openPlayer,
  sees,
  sharedBrowser,
} from '../support/window';

const errors = [];
const aPhone = async (options) => newPhone(await sharedBrowser(), errors, options);

afterEach(async () => expect([...errors.splice(0), ...(await closePages())]).toEqual([]));
afterAll(closeWindows);

/** Ann plays White in a terminal, and Bo has opened on a phone. */
async function begin(sandbox, prepare = async () => {}) {
  const ann = await sandbox.play(['--phones', '--name', 'Ann', '--color', 'white']);
  const { join } = await ann.reaches((state) => state.join);
  const phone = await aPhone();
  await prepare(phone);
  const bo = await visit(phone, join, 'Bo');
  await touchMove(bo, 'h8');
  await ann.reaches({ moves: ['h8'] });
  return { ann, bo, phone, join };
}

async function playOn(ann, bo) {
  ann.type('a1');
  await touchMove(bo, 'i8');
  expect((await ann.reaches(({ moves }) => moves.length === 3)).moves).toEqual(['h8', 'a1', 'i8']);
}

describe.skipIf(!hasBrowser)('a phone', () => {
  test('moves its game to a second tab, and back', async ({ sandbox }) => {
    const { ann, bo, phone, join } = await begin(sandbox);
    const second = await visit(phone, join);
    await sees(bo, 'Wuzi is open in another tab');
    await expect.poll(() => stepsOn(second)).toEqual(['h8']);
    await tap(bo, 'Play here instead');
    await sees(second, 'Wuzi is open in another tab');
    await playOn(ann, bo);
  });

  test('sends neither the code nor the nickname of an unlisted host in the clear', async ({ sandbox }) => {
    const dataDir = sandbox.folder();
    const profile = { format: 1, id: 'a'.repeat(16), secret: 'b'.repeat(32), preferences: { listed: false } };
    fs.writeFileSync(path.join(dataDir, 'settings.json'), JSON.stringify(profile));
    const ann = await sandbox.play(['--phones', '--name', 'Ann Lee', '--data-dir', dataDir]);
    const { join } = await ann.reaches((state) => state.join);
    const page = await visit(await aPhone(), 'about:blank');
    const wire = [];
    page.on('websocket', (socket) => {
      wire.push(socket.url());
      for (const event of ['framesent', 'framereceived']) socket.on(event, ({ payload }) => wire.push(String(payload)));
    });
    await page.goto(join);
    await page.getByLabel('Your nickname').fill('Bo Wu');
    await tap(page, 'Join');
    await sees(page, 'Ann Lee');
    expect(wire.join()).toContain('|Invite|');
    expect(wire.join()).not.toMatch(new RegExp(`Ann Lee|${join.split('code=')[1]}`));
  });

  test('starts a game when the code is scanned again into the same tab', async ({ sandbox }) => {
    const { ann, bo, join } = await begin(sandbox);
    await bo.evaluate(() => wuzi.call('leave', 'leave'));
    await ann.reaches({ link: 'closed' });
    await bo.evaluate((url) => location.assign(url), join);
    expect(await ann.reaches({ link: 'connected', moves: [] })).toMatchObject({ result: null });
  });

  test('reads its game’s terms', async ({ sandbox }) => {
    const { bo } = await begin(sandbox);
    await tap(bo, 'Menu');
    await tap(bo, 'This game');
    await expect.poll(() => bo.getByRole('dialog').textContent()).toContain('Five or more in a row wins.');
  });

  test('keeps its screen on in a game, and no longer', async ({ sandbox }) => {
    const { ann, bo } = await begin(sandbox, (phone) =>
      phone.addInitScript(() => {
        // Loopback counts as secure, and a phone's address does not.
        delete Navigator.prototype.wakeLock;
        const { play } = HTMLMediaElement.prototype;
        HTMLMediaElement.prototype.play = function () {
          window.video = this;
          return play.call(this);
        };
      }),
    );
    await expect.poll(() => bo.evaluate(() => !window.video?.paused && window.video?.currentTime > 0)).toBe(true);
    ann.type('resign');
    await expect.poll(() => bo.evaluate(() => window.video.paused)).toBe(true);
  });

  test('that has adjourned is back in its game when it scans the code again', async ({ sandbox }) => {
    const { ann, bo, phone, join } = await begin(sandbox);
    await bo.evaluate(() => window.wuzi.call('leave', 'adjourn'));
    await bo.close();
    await playOn(ann, await visit(phone, join));
  });

  test('in WeChat copies the record, as it cannot download one', async ({ sandbox }) => {
    const ann = await sandbox.play(['--phones', '--name', 'Ann', '--color', 'white']);
    const { join } = await ann.reaches((state) => state.join);
    const phone = await aPhone({ ...PHONE, userAgent: 'Mozilla/5.0 (iPhone) Mobile MicroMessenger/8.0.40' });
    await phone.addInitScript(() => {
      delete Navigator.prototype.clipboard;
      addEventListener('copy', ({ target }) => Object.assign(window, { copied: target.value }));
    });
    const bo = await visit(phone, join, 'Bo');
    await touchMove(bo, 'h8');
    await ann.reaches({ moves: ['h8'] });
    ann.type('resign');
    await tap(bo, 'Replay');
    await tap(bo, 'Share');
    await tap(bo, 'Copy the record');
    await sees(bo, 'Copied');
    expect(await bo.evaluate(() => window.copied)).toMatch(/^\(;GM\[4\].*;B\[hh\]\)/s);
  });

  test('plays without the functions that iOS 15 lacks', async ({ sandbox }) => {
    const { ann, bo } = await begin(sandbox, (phone) =>
      phone.addInitScript(() => {
        for (const name of ['at', 'findLast', 'findLastIndex', 'toSorted']) delete Array.prototype[name];
        delete String.prototype.at;
        delete Object.hasOwn;
      }),
    );
    await playOn(ann, bo);
    expect(await bo.locator('.old-browser').count()).toBe(0);
  });

  test('that is older still is told so', async ({ sandbox }) => {
    const ann = await sandbox.play(['--phones']);
    const { join } = await ann.reaches((state) => state.join);
    const page = await visit(await aPhone({ ...PHONE, javaScriptEnabled: false }), join);
    expect(await page.locator('body').innerText()).toContain('This browser is too old for Wuzi');
  });

  test('goes on once a host that crashed is back', async ({ sandbox }) => {
    const { ann, bo } = await begin(sandbox);
    await ann.kill();
    await sees(bo, 'The computer whose code you scanned is out of reach');
    const again = sandbox.again(ann);
    await again.reaches({ link: 'connected' });
    await playOn(again, bo);
  });

  test('whose storage was cleared gets its seat back if the host agrees', async ({ sandbox }) => {
    const { ann, bo } = await begin(sandbox);
    await bo.evaluate(() => localStorage.clear());
    await bo.reload();
    await ann.reaches((state) => state.invitation);
    ann.type('yes');
    await expect.poll(() => stepsOn(bo)).toEqual(['h8']);
    await playOn(ann, bo);
  });

  const refuse = () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('', 'SecurityError');
      },
    });
  test.for([
    ['full', fillStorage],
    ['refused', refuse],
  ])('whose storage is %s says so, and plays on', async ([, script], { sandbox }) => {
    const { ann, bo } = await begin(sandbox, (phone) => phone.addInitScript(script));
    await sees(bo, /This browser.*cannot be saved/);
    await playOn(ann, bo);
  });

  test('that scans during a game is offered to watch, in its own language and theme', async ({ sandbox }) => {
    const { join } = await begin(sandbox);
    const cy = await visit(await aPhone({ ...PHONE, locale: 'zh-CN', colorScheme: 'dark' }), join);
    await cy.getByLabel('你的昵称').fill('小西');
    await tap(cy, '加入');
    await tapBeside(cy, 'Bo', '观战');
    await expect.poll(() => stepsOn(cy)).toEqual(['h8']);
    await cy.reload();
    await expect.poll(() => stepsOn(cy)).toEqual(['h8']);
    expect(await cy.locator('html').getAttribute('data-theme')).toBe('dark');
  });

  test('saves a finished game, and starts no other by a reload once it has left', async ({ sandbox }) => {
    const { ann, bo } = await begin(sandbox);
    ann.type('resign');
    await tap(bo, 'Replay');
    await tap(bo, 'Share');
    await sees(bo, /Black: Bo/);
    const [download] = await Promise.all([bo.waitForEvent('download'), tap(bo, 'Save the record')]);
    expect(fs.readFileSync(await download.path(), 'utf8')).toMatch(/PB\[Bo\].*;B\[hh\]/s);
    await tap(bo.getByRole('dialog'), 'Close');
    await tap(bo, 'Close');
    ann.type('quit');
    await tap(bo, 'Back to Home');
    await ann.exited;
    await sandbox.again(ann).reaches((state) => state.join);
    await bo.reload();
    await sees(bo, 'Free');
    expect((await stateOn(bo)).session).toBeNull();
  });

  test('rings without the code or with an old one, and is told when phones are turned off', async () => {
    const ann = await openPlayer('Ann');
    const other = net.createServer().listen(Number(ann.address.split(':')[1]), '127.0.0.1');
    await click(ann.page, 'Show the code');
    await sees(ann.page, 'another program has TCP port');
    other.close();
    const oldLink = await scanWindow(ann.page);

    const bo = await visit(await aPhone(), `http://${ann.address}`, 'Bo');
    await tap(bo, 'Invite');
    await sees(bo, `Waiting for ${ann.name} to accept`);
    await click(ann.page, 'Decline');
    await sees(bo, 'They declined the invitation.');
    await tap(bo, 'Close');
    await click(ann.page, 'Turn off');
    await sees(bo, 'The host has turned phones off');

    await click(ann.page, 'Show the code');
    expect(await scanWindow(ann.page)).not.toBe(oldLink);
    await bo.getByText('The host has turned phones off').waitFor({ state: 'detached' });
    await bo.close();
    await sees(ann.page, 'On this Wi-Fi');
    const cy = await visit(await aPhone(), oldLink, 'Cy');
    await sees(ann.page, 'Cy invites you');
    await click(ann.page, 'Accept');
    await expect.poll(async () => (await stateOn(cy)).session?.link).toBe('connected');
  });

  test('that waits is shown with no side once the host takes the handicap away', async () => {
    const ann = await openPlayer('Ann');
    const choose = (game) => ann.page.evaluate((game) => window.wuzi.call('prefer', { game }), game);
    await choose({ ...USUAL_GOMOKU, handicap: { marks: true, time: 1, stones: 0 } });
    await click(ann.page, 'Show the code');
    await visit(await aPhone(), (await scanWindow(ann.page)).replace(/code=\w+/, `code=${'0'.repeat(16)}`), 'Bo');
    await sees(ann.page, 'they get the help');
    await choose(USUAL_GOMOKU);
    await ann.page.getByText('they get the help').waitFor({ state: 'detached' });
    expect(await ann.page.locator('.invitation').textContent()).not.toContain('wishes to play');
  });
});

describe.skipIf(!hasBrowser)('two phones in a hall', () => {
  async function touchStations(page, side, move) {
    await page.locator('.player.awaited.mine').waitFor();
    const board = await page.locator('canvas.board').boundingBox();
    for (const station of move.split('-')) {
      const { x, y } = boxOf(gridFor('standard', side, board.width, board.height), station);
      await page.touchscreen.tap(board.x + x, board.y + y);
    }
  }

  test('play hidden Junqi through a reload, and neither is sent the other’s army', async () => {
    const organiser = await openPlayer('Club');
    await click(organiser.page, 'Open a hall');
    await click(organiser.page, 'Open the hall');
    await click(organiser.page, 'Invite people');
    await click(organiser.page, 'Show the code');
    const url = await scanWindow(organiser.page);
    const [ann, bo] = [await visit(await aPhone(), url, 'Ann'), await (await aPhone()).newPage()];
    const heardByBo = [];
    bo.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => heardByBo.push(String(payload))));
    await bo.goto(url);
    await bo.getByLabel('Your nickname').fill('Bo');
    await tap(bo, 'Join');
    await sees(organiser.page, '2 phones connected');

    await tap(ann, 'Register');
    await ann.getByLabel('New password').fill('a secret');
    await ann.getByLabel('The same again').fill('a secret');
    await tap(ann, 'Save');
    await button(ann, 'Ann').waitFor();

    await tap(ann, /^In a free room/);
    await ann.getByRole('radio', { name: 'Junqi', exact: true }).tap();
    await tap(ann, 'Done');
    for (const [page, side] of [
      [ann, 'South'],
      [bo, 'North'],
    ]) {
      const room = page.getByRole('region', { name: 'Room 1', exact: true });
      await tap(room, `Sit as ${side}`);
      await tap(room, 'Ready');
    }
    for (const page of [ann, bo]) {
      await page.locator('canvas.board').waitFor();
      await tap(page, 'Ready');
    }
    await touchStations(ann, 'south', 'a7-b8');
    await touchStations(bo, 'north', 'a6-b5');
    await expect.poll(() => stepsOn(ann)).toHaveLength(4);
    await ann.reload();
    await expect.poll(async () => (await stateOn(ann)).session?.link).toBe('connected');
    await touchStations(ann, 'south', 'e7-e6');
    await expect.poll(() => stepsOn(bo)).toHaveLength(5);

    const { steps, seat } = (await stateOn(ann)).session.table;
    const army = steps
      .find((step) => step.seat === seat)
      .text.split(' ')
      .at(-1);
    expect(army.length).toBeGreaterThanOrEqual(25);
    const toldToBo = await bo.evaluate(() => JSON.stringify(localStorage));
    expect(toldToBo).toContain('e7-e6');
    expect(toldToBo).not.toContain(army);
    expect(heardByBo.join('\n')).toContain('|Move|');
    expect(heardByBo.join('\n')).not.toContain('e7-e6');
    await tap(ann, 'Resign');
    await ann.getByRole('dialog').getByRole('button', { name: 'Resign' }).tap();
    await sees(bo, 'You win');
  });
});
