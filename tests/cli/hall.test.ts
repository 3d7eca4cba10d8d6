import fs from 'node:fs';
import path from 'node:path';
import { describe } from 'vitest';
import { playMoves } from '../support/terminal';
import { need, test } from './fixtures';

const enter = (sandbox, hall, name, password?, ...flags) =>
  sandbox.play(['--hall', hall.address, '--room', '1', '--name', name, ...flags], { env: { WUZI_PASSWORD: password } });

describe.concurrent('wuzi hall', () => {
  test('the organiser lists, removes and stops, and the game outlives the stop', async ({ sandbox, expect }) => {
    const hall = await sandbox.open('hall', ['--name', 'Club', '--max-users', '3']);
    expect(hall.output).toContain(`Club is open at ${hall.address}`);
    const players = await Promise.all(['Ann', 'Bo'].map((name) => enter(sandbox, hall, name)));
    const cy = await enter(sandbox, hall, 'Cy Young', undefined, '--watch');
    await Promise.all([...players, cy].map((each) => each.reaches({ turn: 'black' })));
    await playMoves([...players, cy], 'h8 h9');
    const late = await enter(sandbox, hall, 'Di');
    expect([await late.exited, late.errors]).toEqual([1, [expect.stringContaining('hall is full')]]);

    hall.type('list', 'dance', 'remove Nobody', 'remove cy young');
    await hall.prints(/^3 of 3 users$/);
    await hall.prints(new RegExp(`^  Ann  ${players[0].address}  room 1$`));
    await hall.prints(/^! Commands: list/);
    await hall.prints(/^! Nobody of that name/);
    await cy.prints(/removed you/);

    hall.type('stop');
    expect([await hall.exited, hall.lines.at(-1)]).toEqual([0, expect.stringContaining('Club is closed')]);
    await Promise.all(players.map((each) => each.reaches({ link: 'reconnecting' })));
    // A service has no input, and must not take that for `stop`.
    sandbox.again(hall).child.stdin.end();
    await Promise.all(players.map((each) => each.reaches({ link: 'connected' })));
    await playMoves(players, 'h10');
  });

  test('a wish for a taken side gets the other, and a full or missing room is final', async ({ sandbox, expect }) => {
    const hall = await sandbox.open('hall', ['--rooms', '2']);
    const players = await Promise.all(
      ['Ann', 'Bo'].map((name) => enter(sandbox, hall, name, undefined, '--color', 'black')),
    );
    await Promise.all(players.map((each) => each.reaches({ turn: 'black' })));
    const [cy, di] = await Promise.all([
      enter(sandbox, hall, 'Cy'),
      enter(sandbox, hall, 'Di', undefined, '--room', '3'),
    ]);
    expect([await cy.exited, cy.errors]).toEqual([1, [expect.stringContaining('seat is taken')]]);
    expect([await di.exited, di.errors]).toEqual([1, [expect.stringContaining('rooms 1 to 2')]]);
  });

  test('passwords are required, checked, reset, and never written down', async ({ sandbox, expect }) => {
    const folder = sandbox.folder();
    const hall = await sandbox.open('hall', ['--registered-only', '--data-dir', folder]);
    const refusalOf = async (password) => {
      const guest = await enter(sandbox, hall, 'Ann', password);
      expect(await guest.exited).toBe(1);
      return guest.errors.join();
    };
    expect(await refusalOf(undefined)).toMatch(/for registered players/);
    const ann = await enter(sandbox, hall, 'Ann', 'first secret');
    await ann.reaches({ link: 'connected' });
    expect(await refusalOf('wrong secret')).toMatch(/not the password/);

    hall.type('reset Ann second-secret');
    await hall.prints(/password of Ann was reset/);
    expect(await refusalOf('first secret')).toMatch(/not the password/);
    await (await enter(sandbox, hall, 'Ann', 'second-secret')).reaches({ link: 'connected' });
    await hall.kill();
    const files = fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
    const kept = files.filter((file) => fs.statSync(file).isFile()).map((file) => fs.readFileSync(file, 'utf8'));
    expect(kept.join()).toContain('Ann');
    expect([...kept, hall.output].join()).not.toMatch(/(first|second).secret/);
  });

  test('with no terminal a hall outlives a hang-up, and stops cleanly when told', async ({ sandbox, expect, skip }) => {
    need(skip, process.platform !== 'win32', 'signals');
    const hall = await sandbox.open('hall');
    hall.type('list');
    await hall.prints(/^0 of 60 users$/);
    hall.child.kill('SIGHUP');
    await (await enter(sandbox, hall, 'Ann')).reaches({ link: 'connected' });
    hall.child.kill('SIGTERM');
    expect(await hall.exited).toBe(0);
  });

  test('a second hall may not use the same data folder', async ({ sandbox, expect }) => {
    const hall = await sandbox.open('hall', ['--lang', 'zh']);
    expect(hall.output).toContain('开放');
    expect(await sandbox.run(hall.args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('同一个数据文件夹'),
    });
  });
});
