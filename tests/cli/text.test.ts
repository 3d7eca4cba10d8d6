import { describe } from 'vitest';
import { playMoves, uniqueName } from '../support/terminal';
import { need, test } from './fixtures';

describe.concurrent('wuzi play, for people', () => {
  test('a game in English against one in Chinese', async ({ sandbox, expect }) => {
    const ann = await sandbox.open('play', ['--name', 'Ann']);
    expect(ann.output).toContain(`Waiting for an invitation at ${ann.address}`);
    const bo = await sandbox.open(
      'play',
      ['--name', '小波', '--peer', ann.address, '--size', '9', '--color', 'black'],
      {
        env: { LC_ALL: 'zh_CN.UTF-8' },
      },
    );
    await bo.prints(/^轮到你（黑方）。$/);
    bo.type('help', 'Ｅ ５');
    await bo.prints(/resign +认输/);
    await ann.prints(/^Your move \(White\)\.$/);
    expect(ann.lines).toContain(' 5  ·  ·  ·  · (X) ·  ·  ·  · ');
    expect(ann.lines).toContain('White: Ann   Black: 小波   Last move: e5');
    expect(ann.output).not.toContain('yes or no');

    ann.type('e5', 'e6', 'draw');
    await ann.prints(/^! e5 is taken\.$/);
    await ann.prints(/^Waiting for 小波 to answer \(draw\)/);
    await bo.prints(/^Ann 请求和棋。yes 或 no？$/);
    bo.type('N');
    await ann.prints(/^小波 declined the draw\.$/);

    ann.type('quit');
    await ann.prints(/^! Leaving now loses the game/);
    ann.type('quit');
    expect(await ann.exited).toBe(0);
    await bo.prints(/^你赢了：.*输入 quit 退出。$/);
  });

  test('control codes in names and chat never reach the terminal', async ({ sandbox, expect }) => {
    const ann = await sandbox.open('play');
    const bo = await sandbox.play(['--name', 'B\x1b[31mo', '--peer', ann.address]);
    await bo.reaches({ link: 'connected' });
    bo.type('say one\x1b[2J\x07\x08\u009b\u202etwo');
    await ann.prints(/^<B.*o> one.*two$/);
    expect(ann.lines.join('')).not.toMatch(/[\p{Cc}\u202e]/u);
  });

  test('Swap2 says what to type, and an adjournment how to go on', async ({ sandbox, expect }) => {
    const ann = await sandbox.open('play');
    const bo = await sandbox.play(['--peer', ann.address, '--opening', 'swap2', '--color', 'black']);
    await bo.reaches({ link: 'connected' });
    await playMoves([bo], 'h8 h9 i8');
    await ann.prints(/^Swap2: Pick a colour.* Type color black or color white, or a point/);
    ann.type('adjourn');
    await ann.exited;
    expect(ann.lines.at(-1)).toMatch(/Run the same command to go on/);
    expect(ann.lines.at(-2)).toMatch(/they may claim the game 60 s into your turn/);
  });

  test('a line that a broken link holds up is shown as waiting', async ({ sandbox, expect }) => {
    const ann = await sandbox.play();
    const bo = await sandbox.open('play', ['--peer', ann.address]);
    await bo.prints(/Type help/);
    await ann.kill();
    bo.type('say hello');
    expect(await bo.prints(/^Waiting to send/)).toBe('Waiting to send “hello”.');
  });

  test('neighbours are listed, and invited by name', async ({ sandbox, expect, skip }) => {
    need(skip, process.platform === 'linux', 'broadcasts on the loopback adapter');
    const name = uniqueName('Ann');
    const [ann, bo] = await Promise.all([sandbox.play(['--name', name]), sandbox.open('play')]);
    expect(await bo.prints(new RegExp(name))).toBe(`Nearby: ${name} at ${ann.address} (free)`);
    bo.type(`invite ${name}`);
    await ann.reaches({ link: 'connected' });
    const { neighbours } = await (await sandbox.play()).reaches((state) =>
      state.neighbours.some((each) => each.name === name && each.busy),
    );
    expect(neighbours).toContainEqual({ name, address: ann.address, kind: 'player', busy: true });
  });

  test('a neighbour is invited by name after a game too', async ({ sandbox, expect, skip }) => {
    need(skip, process.platform === 'linux', 'broadcasts on the loopback adapter');
    const name = uniqueName('Cy');
    const [ann, bo, cy] = await Promise.all([sandbox.play(), sandbox.open('play'), sandbox.play(['--name', name])]);
    await bo.prints(new RegExp(name));
    bo.type(`invite ${ann.address}`);
    await bo.prints(/Type help/);
    ann.type('resign');
    await bo.prints(/^You win/);
    bo.type(`invite ${name}`);
    expect(await cy.reaches({ link: 'connected' })).toMatchObject({ moves: [], result: null });
  });
});
