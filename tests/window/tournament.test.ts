import { afterEach, describe, expect } from 'vitest';
import { test } from '../cli/fixtures';
import { newPhone, scanWindow, stateOn, touchMove, visit } from '../support/phone';
import {
  button,
  choose,
  click,
  closeWindows,
  hasBrowser,
  movesOn,
  openPlayer,
  openProjector,
  printWindow,
  saveByButton,
  sees,
  sharedBrowser,
} from '../support/window';

const errors = [];
afterEach(async () => expect([...errors.splice(0), ...(await closeWindows())]).toEqual([]));

const boardOf = (page, name) => page.locator('.board-card').filter({ has: page.getByText(name, { exact: true }) });

const standingsOn = (page) =>
  page
    .locator('.standings tbody tr')
    .evaluateAll((rows) =>
      Object.fromEntries(
        rows.map(({ cells }) => [(cells[1].querySelector('.clipped') ?? cells[1]).textContent, cells[2].textContent]),
      ),
    );

const dialogCloses = (page) => page.getByRole('dialog').waitFor({ state: 'detached' });

async function enterResult(page, board, result) {
  await click(board, /^(Result|Correct)…/);
  await choose(page, result);
  await click(page, 'Enter the result');
  await dialogCloses(page);
}

async function addPlayer(page, name) {
  await page.getByLabel('Add someone with no device').fill(name);
  await click(page, 'Add');
  await button(page, new RegExp(`^${name}`)).waitFor();
}

/** The phone makes five in a row, whichever side it has. */
async function winOnPhone(phone, opponent) {
  const replies = ['a1', 'a3', 'a5', 'a7', 'a9'];
  for (const move of ['h8', 'i8', 'j8', 'k8', 'l8']) {
    const isOpening = move === 'h8' && opponent.state.me === 'white';
    if (!isOpening) {
      const before = await opponent.reaches(({ turn, me }) => turn === me);
      opponent.type(replies.pop());
      await opponent.reaches(({ moves }) => moves.length > before.moves.length);
    }
    await touchMove(phone, move);
  }
  await sees(phone, 'You win');
}

describe.skipIf(!hasBrowser)('a club’s evening', { timeout: 120_000 }, () => {
  test('runs two rounds from the organiser’s window, with a phone among the players', async ({ sandbox }) => {
    const organiser = await openPlayer('Club');
    const { page } = organiser;
    await click(page, 'Open a hall');
    await click(page, 'Open the hall');
    const projector = await openProjector(organiser);
    const join = await scanWindow(projector);
    const phone = await visit(await newPhone(await sharedBrowser(), errors), join, 'Pia');
    const names = ['Ann', 'Bo', 'Cy'];
    const terminals = await Promise.all(
      names.map((name) => sandbox.play(['--name', name, '--hall', new URL(join).host])),
    );
    await sees(page, 'Here (4/60)');
    await choose(page, 'How to join');
    await sees(page, '1 phone connected');
    await choose(page, 'Boards');

    await click(page, 'Run a tournament…');
    expect(await page.getByText('Help the weaker player').count()).toBe(0);
    await page.getByLabel('Rounds').fill('2');
    await choose(page, '10 + 5');
    await click(page, 'Open the tournament');
    await sees(phone, 'Waiting for the organiser to pair round 1');
    await button(page, 'Pair round 1').evaluate((pair) => {
      for (const detail of [1, 2]) pair.dispatchEvent(new MouseEvent('click', { bubbles: true, detail }));
    });
    await sees(phone, 'Round 1 of 2');
    await button(page, 'Pair again').waitFor();
    expect(await page.locator('.toast').allTextContents()).toEqual([]);
    const first = (await stateOn(phone)).lobby.participation.opponent;
    const [winner, loser] = names.filter((name) => name !== first);
    await button(phone, 'Resign').waitFor();
    expect(await button(phone, /undo/i).count()).toBe(0);

    await click(page, 'Announce…');
    await page.getByRole('textbox', { name: 'Announcement' }).fill('<b>Five</b> minutes left');
    await page.keyboard.press('Enter');
    await sees(phone, '<b>Five</b> minutes left');
    await sees(projector, '<b>Five</b> minutes left');
    await click(page, 'Take down');

    await projector.locator('.wall button', { hasText: 'Pia' }).click();
    await expect.poll(() => projector.locator('.wall button').count()).toBe(1);
    await projector.keyboard.press('Escape');
    await expect.poll(() => projector.locator('.wall button').count()).toBe(2);

    const firstOpponent = terminals[names.indexOf(first)];
    await firstOpponent.reaches(({ me }) => me);
    await winOnPhone(phone, firstOpponent);
    await sees(phone, 'Waiting for this round’s other games');
    expect(await button(phone, 'Rematch').count()).toBe(0);
    await enterResult(page, boardOf(page, winner), `${loser} won`);
    await enterResult(page, boardOf(page, winner), `${winner} won`);

    await click(page, loser);
    await click(page, 'Withdraw');
    await dialogCloses(page);
    await addPlayer(page, '王芳');
    await click(page, 'Pair round 2');
    await sees(phone, 'Round 2 of 2 · 1 point');
    const secondOpponent = terminals[names.indexOf(winner)];
    await secondOpponent.reaches(({ tournament, result }) => tournament.round === 2 && !result);

    const spare = await visit(await newPhone(await sharedBrowser(), errors), join, 'Spare');
    await click(page, 'Pia');
    await choose(page, 'The device of “Spare”');
    await click(page, 'Move');
    await winOnPhone(spare, secondOpponent);
    await enterResult(page, boardOf(page, '王芳'), 'Draw');
    await sees(page, 'Won by Pia');
    await sees(spare, 'Your place is 1 of');
    // A projector that opens after the end does not linger on the last boards.
    await projector.reload();
    await sees(projector, 'Final standings');
    const points = { Pia: '2', [winner]: '1', [first]: '½', 王芳: '½', [loser]: '0' };
    await expect.poll(() => standingsOn(page)).toEqual(points);
    await expect.poll(() => standingsOn(projector)).toEqual(points);

    await click(page, 'Save…');
    expect(String(await saveByButton(organiser, 'Save standings.csv'))).toMatch(/^\uFEFFrank,name.*1,Pia,2,.*王芳/s);
    expect(String(await saveByButton(organiser, 'Save games.sgf')).match(/P[BW]\[Pia\]/g)).toHaveLength(2);
    await click(page, 'Done');
    await click(page, 'Print…');
    expect(await page.getByRole('row', { name: /Pia/ }).locator('.encounter b').allTextContents()).toEqual(['1', '1']);
    if (organiser.electron) expect((await printWindow(organiser)).pages).toBe(1);
    await click(page, 'Close');

    await choose(page, 'All games');
    await button(page, /Pia won/)
      .first()
      .click();
    await expect.poll(() => movesOn(page)).toContain('l8');
    await click(page, 'Your hall');
    await click(page, 'Stop the hall');
    await click(page.getByRole('dialog'), 'Stop the hall');
    if (organiser.electron) await expect.poll(() => projector.isClosed()).toBe(true);
  });

  test('has a corrected result on every screen, and the last round’s stay on the projector', async () => {
    const [organiser, guest] = await Promise.all([openPlayer('Club'), openPlayer('Bo')]);
    const { page } = organiser;
    await click(page, 'Open a hall');
    await click(page, 'Open the hall');
    const projector = await openProjector(organiser);
    const join = await scanWindow(projector);
    const phone = await visit(await newPhone(await sharedBrowser(), errors), join, 'Pia');
    await guest.page.evaluate((address) => window.wuzi.call('enterHall', { at: { address } }), new URL(join).host);
    await sees(page, 'Here (2/60)');
    await click(page, 'Run a tournament…');
    await page.getByLabel('Rounds').fill('1');
    await click(page, 'Open the tournament');
    await click(page, 'Pair round 1');

    await click(guest.page, 'Leave');
    await sees(guest.page, 'Leaving now loses the game.');
    await click(guest.page, 'Cancel');
    await guest.page.evaluate(() => window.wuzi.call('act', { kind: 'resign' }));
    await sees(phone, 'You win');
    await sees(projector, 'The tournament is over');
    expect(await projector.locator('.wall .score').allTextContents()).toEqual(expect.arrayContaining(['1', '0']));

    await enterResult(page, boardOf(page, 'Pia'), `${guest.name} won`);
    await sees(guest.page, 'You win');
    await sees(phone, `${guest.name} wins`);
    await click(guest.page, 'Leave');
    await click(guest.page, 'History');
    await guest.page.locator('.games .badge', { hasText: 'Won' }).waitFor();
    await choose(page, 'All games');
    await page.locator('.games .badge', { hasText: `${guest.name} won` }).waitFor();
    // The podium comes 15 s after the last result.
    await projector.locator('.last-round', { hasText: 'Pia' }).waitFor({ timeout: 45_000 });
  });

  test('has a projector in a browser for a hall with no window, through a restart', async ({ sandbox }) => {
    const hall = await sandbox.open('hall', ['--phones']);
    const [link] = /http:\S+/.exec(await hall.prints(/projector/));
    const projector = await (await sharedBrowser()).newPage();
    projector.on('pageerror', (error) => errors.push(error.message));
    await projector.goto(link);
    expect(await scanWindow(projector)).toBe(/http:\S+/.exec(await hall.prints(/On a phone/))[0]);

    const flags = ['--hall', hall.address, '--room', '1', '--game', 'junqi'];
    const players = await Promise.all(['Ann', 'Bo'].map((name) => sandbox.play(['--name', name, ...flags])));
    for (const player of players) {
      await player.reaches(({ me }) => me);
      player.type('ready');
    }
    await projector.locator('.contestant.to-move').waitFor();
    const heard = JSON.stringify(await stateOn(projector));
    expect([...new Set(/"sketch":"([^"]*)/.exec(heard)[1])].sort()).toEqual(['.', 'n', 's']);
    expect(heard).not.toContain('deploy');

    await hall.kill();
    await sees(projector, 'Waiting for the hall');
    const again = sandbox.again(hall);
    await projector.getByText('Waiting for the hall').waitFor({ state: 'detached' });
    players[0].type('resign');
    await projector.locator('.contestant', { hasText: 'Bo' }).locator('.won').waitFor();

    again.type('list');
    again.type(`remove ${(await again.prints(/^A projector at/)).split(' ').at(-1)}`);
    await sees(projector, 'The organiser has removed you');
  });
});
