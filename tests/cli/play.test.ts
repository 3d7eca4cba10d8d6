import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe } from 'vitest';
import { changeKey, playMoves } from '../support/terminal';
import { need, test } from './fixtures';

describe.concurrent('wuzi play --json', () => {
  test('one waits, one dials and a third watches a whole game', async ({ sandbox, expect }) => {
    const { ann, bo } = await sandbox.pair();
    expect(JSON.parse(ann.lines[0])).toMatchObject({ link: 'waiting', me: null, moves: [], result: null });
    expect(await ann.refusal('h8')).toMatch(/turn/);
    expect(await bo.refusal('hello')).toMatch(/Type help/);
    await playMoves([ann, bo], 'h8 a1 i8 o15');
    expect(await bo.refusal('h8')).toBe('h8 is taken.');
    ann.type('undo');
    await bo.reaches({ offer: { kind: 'undo', from: 'white' } });
    bo.type('say 你好 | hi', 'yes');

    const cy = await sandbox.play(['--peer', bo.address, '--watch']);
    const all = [ann, bo, cy];
    const chat = [{ from: 'Bo', text: '你好 | hi' }];
    await Promise.all(all.map((each) => each.reaches({ moves: ['h8', 'a1', 'i8'], chat })));
    expect(cy.state.me).toBeNull();
    expect(await cy.refusal('resign')).toMatch(/spectator/i);
    await playMoves(all, 'a2 j8 a3 k8 a4 l8');
    for (const { state } of all)
      expect(state).toMatchObject({ turn: null, result: { winner: 'black', reason: 'five' } });

    for (const each of [ann, bo]) each.type('rematch');
    expect(await ann.reaches({ moves: [] })).toMatchObject({ me: 'black', result: null });
  });

  test.for([
    ['quit', (terminal) => terminal.type('quit')],
    ['the end of input', (terminal) => terminal.child.stdin.end()],
  ])('%s leaves, and loses a game in progress', async ([, leave], { sandbox, expect }) => {
    const { ann, bo } = await sandbox.pair();
    await playMoves([ann, bo], 'h8 h9');
    leave(bo);
    expect(await bo.exited).toBe(0);
    expect((await ann.reaches({ link: 'closed' })).result).toEqual({ winner: 'white', reason: 'left' });
    leave(ann);
    expect(await ann.exited).toBe(0);
  });

  test('the default port moves on, so a bare loopback address reaches the other copy', async ({
    sandbox,
    expect,
    skip,
  }) => {
    need(skip, process.platform !== 'darwin', 'a second loopback address');
    const own = `127.${randomInt(1, 255)}.${randomInt(255)}.2`;
    const start = (...flags) => sandbox.start(['play', '--bind', own, '--data-dir', sandbox.folder(), ...flags]);
    const first = start('--peer', own);
    await first.prints(new RegExp(`Calling ${own}:5887`));
    const second = start('--peer', own);
    await Promise.all([first, second].map((each) => each.prints(/Gomoku, game 1/)));
    expect(await start().prints(/Waiting/)).toMatch(/:\d{5}\b/);
  });

  test('when both dial with different settings, one of them is asked', async ({ sandbox, expect }) => {
    const ann = await sandbox.play(['--size', '9']);
    ann.child.stdin.end();
    await ann.exited;
    const bo = await sandbox.play(['--size', '19', '--peer', ann.address]);
    const both = [bo, sandbox.start([...ann.args, '--peer', bo.address])];
    const asked = await Promise.any(both.map((each) => each.reaches((state) => state.invitation).then(() => each)));
    expect(asked.state.invitation.settings.size).toBe(asked === bo ? 9 : 19);
    asked.type('yes');
    await Promise.all(both.map((each) => each.reaches({ link: 'connected' })));
  });

  test('both see the same flag fall', async ({ sandbox, expect }) => {
    const { ann, bo } = await sandbox.pair(['--clock', '0.05+1']);
    await playMoves([ann, bo], 'h8');
    const ends = await Promise.all([ann, bo].map((each) => each.reaches((state) => state.result)));
    expect(ends[0]).toMatchObject({ result: { winner: 'black', reason: 'time' }, clocks: { white: 0 } });
    expect(ends[1]).toEqual({ ...ends[0], me: 'black' });
  });

  test('Renju refuses a double three, and allows a pass', async ({ sandbox, expect }) => {
    const { ann, bo } = await sandbox.pair(['--rule', 'renju']);
    await playMoves([ann, bo], 'f8 a1 g8 a3 h6 a5 h7 a7');
    expect(await bo.refusal('h8')).toMatch(/two open threes/);
    await playMoves([ann, bo], 'pass pass');
    expect(ann.state.result).toEqual({ winner: null, reason: 'passes' });
  });

  test('Swap2 hands the choice back, and the colours follow', async ({ sandbox, expect }) => {
    const { ann, bo } = await sandbox.pair(['--opening', 'swap2']);
    await playMoves([ann, bo], 'h8 h9 i8 a1 a2');
    expect(await bo.refusal('b1')).toMatch(/Choose Black or White/);
    bo.type('color white');
    expect(await bo.reaches({ stage: 'play' })).toMatchObject({ me: 'white', turn: 'white' });
    expect(await ann.reaches({ stage: 'play' })).toMatchObject({ me: 'black', turn: 'white' });
  });

  test('Junqi starts when both are ready, and hides the other army', async ({ sandbox, expect }) => {
    const { ann, bo } = await sandbox.pair(['--game', 'junqi']);
    for (const each of [ann, bo]) each.type('ready');
    const [{ legal, board, me }] = await Promise.all([bo, ann].map((each) => each.reaches((state) => state.turn)));
    const theirs = Object.values(board).filter((piece) => piece[0] !== me[0].toUpperCase());
    expect(theirs.map((piece) => piece[1])).toEqual(Array(25).fill('?'));
    const armies = await Promise.all([ann, bo].map((each) => each.reaches((state) => state.turn)));
    const [mine, other] = armies.map((state) => Object.values(state.board).filter((piece) => piece[1] !== '?'));
    expect(mine.map((piece) => piece[1])).not.toEqual(other.map((piece) => piece[1]));
    await playMoves([ann, bo], legal[0]);
  });

  test('the computer answers, allows an undo, and does not hold up quit', async ({ sandbox, expect }) => {
    const me = await sandbox.play(['--computer', '1', '--color', 'black']);
    me.type('h8');
    await me.reaches(({ moves }) => moves.length === 2);
    me.type('undo');
    await me.reaches({ moves: [] });
    me.type('a1', 'quit');
    expect([await me.exited, me.errors, me.stderr]).toEqual([0, [], '']);
  });

  test('a broken engine is named, and can be tried again once mended', async ({ sandbox, expect, skip }) => {
    const engine = path.join(sandbox.folder(), 'pbrain-x');
    const me = await sandbox.play(['--computer', '1', '--color', 'white', '--engine', engine]);
    expect(await me.prints(/"error"/)).toContain('pbrain-x');
    need(skip, process.platform !== 'win32', 'scripts that run by their first line');
    const script = `process.stdin.on('data', (line) => console.log(/START/.test(line) ? 'OK' : '0,0'));`;
    fs.writeFileSync(engine, `#!${process.execPath}\n${script}`, { mode: 0o755 });
    me.type('retry');
    await me.reaches({ moves: ['a15'] });
  });
});

describe.concurrent('someone whose key has changed', () => {
  async function changed(sandbox, terminal) {
    await terminal.kill();
    changeKey(terminal.args[terminal.args.indexOf('--data-dir') + 1]);
    return sandbox.again(terminal);
  }

  test('is back in the game once the other has typed yes', async ({ sandbox, expect }) => {
    const { ann, bo } = await sandbox.pair();
    await playMoves([ann, bo], 'h8');
    const back = await changed(sandbox, bo);
    expect((await ann.reaches(({ newKey }) => newKey)).newKey).toEqual({ name: 'Bo', address: bo.address });
    ann.type('yes');
    await back.reaches({ link: 'connected' });
    await playMoves([ann, back], 'a1');
  });

  test('is not accepted unasked by a copy that waits', async ({ sandbox, expect }) => {
    const { ann, bo } = await sandbox.pair();
    ann.type('quit');
    await Promise.all([ann.exited, bo.reaches({ link: 'closed' })]);
    bo.type('quit');
    await bo.exited;
    const waiting = sandbox.start(ann.args.filter((flag) => flag !== '--json'));
    await changed(sandbox, bo);
    expect(await waiting.prints(/yes or no/)).toMatch(/does not match .* Is this really Bo\? yes or no\?$/);
    waiting.type('yes');
    await waiting.prints(/Type help for the moves/);
  });
});
