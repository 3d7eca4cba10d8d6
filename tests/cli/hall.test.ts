import fs from 'node:fs';
import path from 'node:path';
import { describe } from 'vitest';
import { playMoves } from '../support/terminal';
import { need, test } from './desk';

const enter = (desk, hall, name, password?, ...flags) =>
  desk.play(['--hall', hall.address, '--room', '1', '--name', name, ...flags], { env: { WUZI_PASSWORD: password } });

describe.concurrent('wuzi hall', () => {
  test('the organiser lists, removes and stops, and the game outlives the stop', async ({ desk, expect }) => {
    const hall = await desk.open('hall', ['--name', 'Club', '--max-users', '3']);
    expect(hall.output).toContain(`Club is open at ${hall.address}`);
    const players = await Promise.all(['Ann', 'Bo'].map((name) => enter(desk, hall, name)));
    const cy = await enter(desk, hall, 'Cy Young', undefined, '--watch');
    await Promise.all([...players, cy].map((each) => each.reaches({ turn: 'black' })));
    await playMoves([...players, cy], 'h8 h9');
    const late = await enter(desk, hall, 'Di');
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
    desk.again(hall).child.stdin.end();
    await Promise.all(players.map((each) => each.reaches({ link: 'connected' })));
    await playMoves(players, 'h10');
  });

  test('a wish for a taken side gets the other, and a full or missing room is final', async ({ desk, expect }) => {
    const hall = await desk.open('hall', ['--rooms', '2']);
    const players = await Promise.all(
      ['Ann', 'Bo'].map((name) => enter(desk, hall, name, undefined, '--color', 'black')),
    );
    await Promise.all(players.map((each) => each.reaches({ turn: 'black' })));
    const [cy, di] = await Promise.all([enter(desk, hall, 'Cy'), enter(desk, hall, 'Di', undefined, '--room', '3')]);
    expect([await cy.exited, cy.errors]).toEqual([1, [expect.stringContaining('seat is taken')]]);
    expect([await di.exited, di.errors]).toEqual([1, [expect.stringContaining('rooms 1 to 2')]]);
  });

  test('passwords are required, checked, reset, and never written down', async ({ desk, expect }) => {
    const folder = desk.folder();
    const hall = await desk.open('hall', ['--registered-only', '--data-dir', folder]);
    const refusalOf = async (password) => {
      const visitor = await enter(desk, hall, 'Ann', password);
      expect(await visitor.exited).toBe(1);
      return visitor.errors.join();
    };
    expect(await refusalOf(undefined)).toMatch(/for registered players/);
    const ann = await enter(desk, hall, 'Ann', 'first secret');
    await ann.reaches({ link: 'connected' });
    expect(await refusalOf('wrong secret')).toMatch(/not the password/);

    hall.type('reset Ann second-secret');
    await hall.prints(/password of Ann was reset/);
    expect(await refusalOf('first secret')).toMatch(/not the password/);
    await (await enter(desk, hall, 'Ann', 'second-secret')).reaches({ link: 'connected' });
    const files = fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
    const kept = files.filter((file) => fs.statSync(file).isFile()).map((file) => fs.readFileSync(file, 'utf8'));
    expect(kept.join()).toContain('Ann');
    expect([...kept, hall.output].join()).not.toMatch(/(first|second).secret/);
  });

  test('with no terminal a hall outlives a hang-up, and stops cleanly when told', async ({ desk, expect, skip }) => {
    need(skip, process.platform !== 'win32', 'signals');
    const hall = await desk.open('hall');
    hall.type('list');
    await hall.prints(/^0 of 60 users$/);
    hall.child.kill('SIGHUP');
    await (await enter(desk, hall, 'Ann')).reaches({ link: 'connected' });
    hall.child.kill('SIGTERM');
    expect(await hall.exited).toBe(0);
  });

  test('a second hall may not use the same data folder', async ({ desk, expect }) => {
    const hall = await desk.open('hall', ['--lang', 'zh']);
    expect(hall.output).toContain('开放');
    expect(await desk.run(hall.args)).toMatchObject({ code: 1, stderr: expect.stringContaining('同一个数据文件夹') });
  });
});
