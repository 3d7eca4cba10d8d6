import fs from 'node:fs';
import path from 'node:path';
import { describe } from 'vitest';
import { playMoves } from '../support/terminal';
import { need, test } from './fixtures';

const idIn = (...folder) => JSON.parse(fs.readFileSync(path.join(...folder, 'settings.json'), 'utf8')).id;

describe.concurrent('saved games', () => {
  test('a network game survives the death of the host, the guest, and both', async ({ sandbox, expect }) => {
    let players = Object.values(await sandbox.pair(['--clock', '5+0']));
    players[1].type('say before');
    for (const [dying, moves] of [
      [[0], 'h8 a1'],
      [[1], 'i8 a2'],
      [[0, 1], 'j8 a3'],
    ]) {
      await playMoves(players, moves);
      const before = players[0].state.moves;
      await Promise.all(dying.map((index) => players[index].kill()));
      players = players.map((each, index) => (dying.includes(index) ? sandbox.again(each) : each));
      await Promise.all(players.map((each) => each.reaches({ link: 'connected', moves: before })));
    }
    await playMoves(players, 'k8 a4 l8');
    expect(players[0].state).toMatchObject({ result: { winner: 'black' }, chat: [{ from: 'Bo', text: 'before' }] });
  });

  test('a game with the computer survives a kill and an adjournment, but not quit', async ({ sandbox, expect }) => {
    const first = await sandbox.play(['--computer', '1', '--color', 'black']);
    await playMoves([first], 'h8');
    await first.kill();
    const second = sandbox.again(first);
    const { moves } = await second.reaches((state) => state.moves.length === 2);
    second.type('adjourn');
    expect([await second.exited, moves[0]]).toEqual([0, 'h8']);
    const third = sandbox.again(first);
    await third.reaches({ moves });
    third.type('quit');
    await third.exited;
    expect(await sandbox.again(first).reaches({ link: 'connected' })).toMatchObject({ moves: [] });
  });

  test('Ctrl+C adjourns', async ({ sandbox, expect, skip }) => {
    need(skip, process.platform !== 'win32', 'signals');
    const { ann, bo } = await sandbox.pair();
    await playMoves([ann, bo], 'h8 h9');
    bo.child.kill('SIGINT');
    expect(await bo.exited).toBe(0);
    expect(await sandbox.again(bo).reaches({ link: 'connected' })).toMatchObject({ moves: ['h8', 'h9'], result: null });
  });

  test('two copies with one data folder have their own ids and games', async ({ sandbox, expect }) => {
    const folder = sandbox.folder();
    const ann = await sandbox.play(['--data-dir', folder]);
    const bo = await sandbox.play(['--data-dir', folder, '--peer', ann.address]);
    await Promise.all([ann, bo].map((each) => each.reaches({ link: 'connected' })));
    await playMoves([ann, bo], 'h8 h9');
    expect(idIn(folder)).not.toBe(idIn(folder, 'copy-2'));
    await Promise.all([ann.kill(), bo.kill()]);
    await sandbox.again(ann).reaches({ link: 'reconnecting', moves: ['h8', 'h9'] });
    await sandbox.again(bo).reaches({ link: 'connected', moves: ['h8', 'h9'] });
  });

  test('damaged settings are set aside and reported', async ({ sandbox, expect }) => {
    const folder = sandbox.folder();
    fs.writeFileSync(path.join(folder, 'settings.json'), '{"id": ');
    const me = await sandbox.play(['--data-dir', folder]);
    expect(await me.prints(/"error"/)).toMatch(/damaged file was set aside.*settings\.json\.aside/);
    expect(fs.readFileSync(path.join(folder, 'settings.json.aside'), 'utf8')).toBe('{"id": ');
    expect(idIn(folder)).toMatch(/^[\da-f]{16}$/);
  });

  test('a data folder that cannot be made is reported, and play goes on', async ({ sandbox, expect }) => {
    const file = path.join(sandbox.folder(), 'a file');
    fs.writeFileSync(file, '');
    const me = await sandbox.play(['--data-dir', file, '--computer', '1', '--color', 'black']);
    me.type('h8');
    await me.reaches(({ moves }) => moves.length === 2);
    expect(me.errors).toContainEqual(expect.stringMatching(/a file.*cannot be saved/));
  });

  test.for(['hall', 'play'])(
    'wuzi %s fails if it ends with something unsaved',
    async (command, { sandbox, expect }) => {
      const preload = path.join(sandbox.folder(), 'disk.cjs');
      fs.writeFileSync(
        preload,
        `require('node:fs').writeFileSync = () => { throw Object.assign(new Error(), { code: 'EROFS' }); };`,
      );
      const running = await sandbox.open(command, [], { nodeFlags: ['--require', preload] });
      running.type(command === 'hall' ? 'stop' : 'quit');
      expect(await running.exited).toBe(1);
    },
  );

  test.for(['ENOSPC', 'EROFS'])(
    'after %s the game is saved whole once there is room',
    async (code, { sandbox, expect }) => {
      const [trouble, preload] = ['trouble', 'disk.cjs'].map((name) => path.join(sandbox.folder(), name));
      fs.writeFileSync(
        preload,
        `const fs = require('node:fs');
      for (const [name, write] of Object.entries({ writeSync: fs.writeSync, writeFileSync: fs.writeFileSync })) {
        fs[name] = (...given) => {
          if (fs.existsSync(${JSON.stringify(trouble)})) throw Object.assign(new Error(), { code: '${code}' });
          return write(...given);
        };
      }`,
      );
      const ann = await sandbox.play([], { nodeFlags: ['--require', preload] });
      const bo = await sandbox.play(['--peer', ann.address]);
      await Promise.all([ann, bo].map((each) => each.reaches({ link: 'connected' })));
      fs.writeFileSync(trouble, '');
      await playMoves([ann, bo], 'h8 h9');
      expect(ann.errors).toEqual([expect.stringContaining(`cannot be saved (${code})`)]);
      fs.unlinkSync(trouble);
      await playMoves([ann, bo], 'h10');
      await Promise.all([ann.kill(), bo.kill()]);
      await sandbox.again(ann).reaches({ moves: ['h8', 'h9', 'h10'] });
    },
  );
});
