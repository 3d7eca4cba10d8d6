import { afterEach, describe, expect } from 'vitest';
import { test } from '../cli/fixtures';
import { inspect } from '../support/inspect';
import { JunqiScreen } from '../support/junqi-screen';
import { hasDiscovery } from '../support/shells';
import { changeKey, freePort } from '../support/terminal';
import {
  button,
  choose,
  click,
  closeWindows,
  dial,
  hallAddress,
  hasWindow,
  movesOn,
  openClub,
  openGame,
  openPlayer,
  openProjector,
  openWindow,
  placeOf,
  playMoves,
  reviewGame,
  sees,
  startOnOneScreen,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

describe.skipIf(!hasWindow)('every screen is accessible and fits', { timeout: 300_000 }, () => {
  test('from Home through a game to its review', async () => {
    const [ann, bo] = await Promise.all([
      openPlayer('Ann'),
      openPlayer('Bo', ['--color', 'white', '--clock', '10+5', '--rule', 'renju']),
    ]);
    const { page } = ann;
    if (hasDiscovery()) await sees(page, bo.name);
    await inspect(page, 'home');
    for (const [opener, screen] of [
      ['Settings', 'settings'],
      ['Change', 'game-settings'],
      ['Engines…', 'computer'],
      ['Open a hall', 'hall-dialog'],
    ]) {
      await click(page, opener);
      await inspect(page, screen);
      await page.keyboard.press('Escape');
    }
    await click(page, 'Show the code');
    await inspect(page, 'home-code');
    await click(page, 'Enlarge');
    await inspect(page, 'phones');
    await click(page.getByRole('dialog'), 'Turn off');
    await dial(page, `127.0.0.1:${await freePort()}`);
    await sees(page, 'firewall');
    await inspect(page, 'calling');
    await click(page, 'Trouble connecting?');
    await inspect(page, 'trouble');
    await click(page, 'Close');
    await click(page, 'Cancel');

    await dial(bo.page, ann.address);
    await sees(page, 'invites you');
    await inspect(page, 'invitation');
    await click(page, 'Accept');
    await sees(page, 'Your move');
    await playMoves([page, bo.page], 'h8 h7 h9 h10 i7 g9 g7 i9 f6 i11 j12 j8');
    await click(bo.page, 'Nice move');
    await click(bo.page, 'Ask to undo');
    await sees(page, 'Take back');
    await inspect(page, 'undo');
    await click(bo.page, 'Withdraw');
    await playMoves([page, bo.page], 'e5');
    await bo.kill();
    await sees(page, 'Claim the win');
    await inspect(page, 'reconnecting');
    await click(page, 'Leave');
    await inspect(page, 'leaving');
    await click(page, 'Cancel');
    await click(page, 'Settings');
    await click(page, 'Done');
    await click(page, 'Resign');
    await click(page.getByRole('dialog'), 'Resign');
    await inspect(page, 'ending');

    await click(page, 'Leave');
    await click(page, 'History');
    await sees(page, bo.name);
    await inspect(page, 'history');
    await click(page, new RegExp(`^${bo.name}`));
    await reviewGame(page);
    await page.locator('.main-line button:has(b)').first().click();
    await page.getByRole('checkbox', { name: 'Analysis' }).check();
    await page.locator('.best-lines button').first().waitFor();
    await inspect(page, 'review');
    await page.getByLabel('What to look for').selectOption('every');
    await click(page, 'Bar points');
    await click(page, 'Where have I had this position?');
    await sees(page, 'None of your other games');
    await inspect(page, 'every-point');
    await click(page, 'Done');
    await page.getByRole('checkbox', { name: 'Analysis' }).uncheck();
    for (const [opener, screen] of [
      ['Share', 'share'],
      ['Set up', 'set-up'],
      ['Marks', 'marks'],
    ]) {
      await click(page, opener);
      await inspect(page, screen);
      await page.keyboard.press('Escape');
    }
  });

  test('in Learn', async () => {
    const { page } = await openPlayer('Ann');
    await click(page, 'Learn');
    await sees(page, 'Win in two');
    await inspect(page, 'learn');
    await click(page, /^Open threes/);
    await inspect(page, 'lesson');
    await click(page, '‹ Learn');
    await click(page, /^Fighting/);
    await inspect(page, 'junqi-lesson');
    await click(page, '‹ Learn');
    await click(page, 'Make a set…');
    await sees(page, '1. Set up');
    await page.mouse.click(...(await placeOf(page, 'h8')));
    await inspect(page, 'problem-position');
    await click(page, 'Next: play the answer');
    await page.mouse.click(...(await placeOf(page, 'h9')));
    await page.locator('.answer-check.unsound').waitFor();
    await inspect(page, 'problem-answer');
    await click(page, /^Add (as a problem|it anyway)$/);
    await sees(page, '1 problem');
    await click(page, 'Done');
    await sees(page, 'Try it as a pupil');
    await inspect(page, 'own-set');
    await click(page, 'Learn');
    await click(page, /^Win in two/);
    await page.locator('.puzzle-status[aria-busy=false]').waitFor();
    await inspect(page, 'puzzle');
  });

  test('after a loss', async () => {
    const [{ page }, { page: other }] = await openGame();
    await choose(page, 'Rules');
    await inspect(page, 'gomoku-rules');
    await playMoves([page, other], 'i9 i8 j8 h10 j7 j9 k8 k10 j10 l11 h7 m12');
    await click(page, 'Where did I lose it?');
    await button(page, 'Try again from there').click({ trial: true });
    await inspect(page, 'turning-point');
    await click(other, 'Study together');
    await sees(page, 'Studying with');
    await inspect(page, 'together');
  });

  test('when the other player’s key has changed', async () => {
    const [ann, bo] = await Promise.all([openPlayer('Ann', ['--color', 'black']), openPlayer('Bo')]);
    const { page } = ann;
    await dial(bo.page, ann.address);
    await click(page, 'Accept');
    await playMoves([page, bo.page], 'h8 h7');
    await click(page, 'Connected');
    await sees(page, /\d{4}( \d{4}){5}/);
    await inspect(page, 'link-details');
    await click(page, 'Close');

    await bo.kill();
    changeKey(bo.dataDir);
    const back = await bo.restart();
    await sees(page, `Is this really ${bo.name}?`);
    await inspect(page, 'new-key');
    await sees(back.page, 'does not recognise');
    await inspect(back.page, 'not-recognised');
    await click(page, 'Yes, go on');
    await sees(back.page, 'Connected');
    await playMoves([page, back.page], 'h9');

    await back.kill();
    await sees(page, 'Reconnecting');
    const reinstalled = await openWindow({ flags: ['--name', bo.name, '--port', String(await freePort())] });
    await dial(reinstalled.page, ann.address);
    await sees(page, 'asks for their seat back');
    await inspect(page, 'seat-request');
    await click(page, 'Give them the seat');
    await expect.poll(() => movesOn(reinstalled.page)).toEqual(['h8', 'h7', 'h9']);

    await page.evaluate(() => wuzi.call('leave', 'leave'));
    await reinstalled.kill();
    changeKey(bo.dataDir);
    const again = await bo.restart();
    await again.page.evaluate(() => wuzi.call('leave', 'leave'));
    await dial(page, bo.address);
    await sees(page, `Is this really ${bo.name}?`);
    await inspect(page, 'new-key-calling');
    await click(page, 'No');
    await click(page, 'Close');
    await dial(again.page, ann.address);
    await sees(page, 'does not match');
    await inspect(page, 'new-key-invitation');
  });

  test('in a hall, and at Junqi', async () => {
    const { page } = await openPlayer('Ann', ['--game', 'junqi', '--untimed']);
    await click(page, 'Open a hall');
    await click(page, 'Open the hall');
    await click(page, 'Go in and play');
    await click(page.getByRole('region', { name: 'Room 1', exact: true }), /^Sit as South/);
    await sees(page, 'Stand');
    await inspect(page, 'lobby');
    await click(page, 'Register');
    await inspect(page, 'register');
    await click(page, 'Cancel');
    await click(page, 'Your hall');
    await inspect(page, 'organiser');
    await click(page, 'Hall');
    await click(page, 'Leave the hall');

    await inspect(page, 'home-junqi');
    await click(page, /^Play level/);
    await sees(page, 'Setting up');
    await inspect(page, 'junqi-set-up');
    await click(page, /^Ready/);
    await click(page, 'Hint');
    await sees(page, 'Hint: ');
    await inspect(page, 'junqi');
  });

  test('at the flip game', async () => {
    const { page } = await openPlayer('Ann');
    await choose(page, 'Flip Junqi');
    await startOnOneScreen(page);
    await page.locator('canvas.board').waitFor();
    await new JunqiScreen(page, 'flip', 'south').click('c7');
    await choose(page, 'Rules');
    await inspect(page, 'flip');
  });

  test('at a table for four', async () => {
    const [ann, bo] = await Promise.all([openPlayer('Ann'), openPlayer('Bo')]);
    const { page } = ann;
    await choose(page, 'Junqi for four');
    await inspect(page, 'home-four');
    await click(page, 'Open a table');
    await button(page, 'Invite').first().click();
    await page.getByLabel('Their address').fill(bo.address);
    await click(page, 'Send');
    await sees(bo.page, 'invites you to a table');
    await inspect(page, 'seating-invite');
    await inspect(bo.page, 'table-invitation');
    await click(bo.page, 'Accept');
    await sees(page, '2 of 4 seats');
    await click(page, 'Show the code');
    await inspect(page, 'seating');
    await click(bo.page, 'Ready');
    await inspect(bo.page, 'seating-guest');
    for (const taken of [3, 4]) {
      await button(page, 'Add a computer').first().click();
      await sees(page, `${taken} of 4 seats`);
    }
    await click(page, 'Start');
    await sees(page, 'Your move');
    await new JunqiScreen(page, 'four', 'south').click('k12', 'l11');
    await click(bo.page, 'Nice move');
    await click(bo.page, 'Offer draw');
    await sees(page, 'Agree to a draw?');
    await inspect(page, 'four');
    await bo.kill();
    await sees(page, 'Put them out');
    await inspect(page, 'four-away');
    await click(page, 'Leave');
    await inspect(page, 'four-leaving');
    await click(page, 'Leave the game');
    await click(page, 'History');
    await page.locator('button.game').click();
    await inspect(page, 'four-replay');
    await click(page, 'Keep an army…');
    await inspect(page, 'keep-army');
  });

  test('in a club', async () => {
    const [teacher, { page: pupil }] = await Promise.all([openClub('Ann\nBo\n小明'), openPlayer('Dee')]);
    const { page } = teacher;
    const projector = await openProjector(teacher);
    await choose(page, 'Today');
    const address = await hallAddress(page);
    await click(pupil, 'Enter one…');
    await pupil.getByLabel('The hall’s address').fill(address);
    await pupil.keyboard.press('Enter');
    await click(pupil, 'Pick your name');
    await inspect(pupil, 'pick-name');
    await click(pupil, 'Bo');
    await choose(page, 'Members');
    await sees(page, '1 to confirm');
    await inspect(page, 'members');
    await click(page, 'Confirm');
    await click(page, /^Bo/);
    await inspect(page, 'member');
    await choose(page, 'Events');
    await inspect(page, 'events');
    await choose(page, 'Puzzles');
    await click(page, 'Set to the class…');
    await inspect(page, 'set-to-class');
    await button(page, /^Win in two/)
      .first()
      .click();
    await click(page, /^Win in two.*finished/);
    await inspect(page, 'class-work');

    await choose(page, 'Lesson');
    await page.getByLabel('Ask the class').click();
    await sees(pupil, 'The teacher asks');
    await pupil.mouse.click(...(await placeOf(pupil, 'h8')));
    await click(pupil, 'Answer H8');
    await inspect(pupil, 'answering');
    await click(page, 'Show the answers');
    await inspect(page, 'asking');
    await inspect(projector, 'projector-lesson', page);
  });

  test('through a tournament', async ({ sandbox }) => {
    const ann = await openPlayer('Ann', ['--clock', '10+5']);
    const { page } = ann;
    await click(page, 'Open a hall');
    await click(page, 'Open the hall');
    const projector = await openProjector(ann);
    await sandbox.play(['--name', 'Bo', '--hall', await hallAddress(page)]);
    await sees(page, 'Here (1/60)');
    await sees(page, 'Your projector');
    await page.locator('.addresses').scrollIntoViewIfNeeded();
    await inspect(page, 'joining');
    await choose(page, 'Boards');
    await click(page, 'Run a tournament…');
    await page.setViewportSize({ width: 640, height: 480 });
    const buttons = await page.locator('.modal .buttons').boundingBox();
    const dialog = await page.locator('.modal').boundingBox();
    expect(buttons.y + buttons.height).toBeLessThanOrEqual(dialog.y + dialog.height);
    await inspect(page, 'tournament-dialog');
    await click(page, 'Open the tournament');
    await click(page, 'Go in and play');
    await sees(page, 'Waiting for the organiser');
    await page.evaluate(() => wuzi.call('announce', 'Phones on silent, please'));
    await inspect(page, 'tournament-lobby');
    await page.evaluate(() => wuzi.call('pairRound'));
    await sees(page, 'Resign');
    await page.evaluate(() => wuzi.call('announce', 'Five minutes left'));
    await inspect(page, 'tournament-table');
    await page.evaluate(() => wuzi.call('announce', 'Bring your score sheets to the front desk. '.repeat(3)));
    await sees(page, 'Bring your score sheets');
    await click(page, 'Your hall');
    await page.evaluate(() => wuzi.call('announce', 'Five minutes left'));
    await click(page, 'History');
    await page.locator('.toasts .announcement').waitFor();
    await click(page, 'Back to the game');
    await click(page.locator('.side-panel .announcement'), 'Dismiss');
    await page.locator('.announcement').waitFor({ state: 'detached' });
    await projector.locator('.wall button').waitFor();
    await inspect(projector, 'projector', page);

    await click(page, 'Your hall');
    await choose(page, /^Here/);
    await click(page.getByRole('listitem').filter({ hasText: 'Your projector' }), 'Remove');
    await sees(projector, 'The organiser has removed you');
    await choose(page, 'Players');
    await inspect(page, 'tournament');
    for (const [opener, screen] of [
      ['Result…', 'result'],
      ['Bo', 'player'],
      ['Print…', 'results-sheet'],
    ]) {
      await page.keyboard.press('Escape');
      await click(page, opener);
      await inspect(page, screen);
    }
  });
});
