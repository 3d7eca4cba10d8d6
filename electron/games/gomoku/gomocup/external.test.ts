import { existsSync, mkdtempSync, promises, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ENGINE_IDLE_MS } from '../../../../shared/games/bot';
import { startFrom } from '../../../../shared/games/gomoku/gomoku';
import { USUAL_GOMOKU } from '../../../../shared/games/gomoku/settings';
import { Timeline } from '../../../../tests/simulation/timeline';
import { arranged, played } from '../../../../tests/support/gomoku-positions';
import { WorkerEngineClient } from '../../../engine/client';
import { ExternalEngine } from './external';

const stateOf = (position) => startFrom(position, 'free', 0);
const after = (moves, rule?) => stateOf(played(moves, rule));

/** A real program, which logs what it hears to its working folder and runs `onMove` when a move is due. */
function script(onMove, { onStart = 'say("OK")', graceMs = 10_000, launch = (path) => path } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'wuzi-engine-'));
  const path = join(folder, 'my $engine; v2.cjs');
  const source = `#!${process.execPath}
    const fs = require('fs'), say = console.log, firstRun = !fs.existsSync('pid');
    let moves = 0;
    fs.writeFileSync('pid', String(process.pid));
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      if (!/^(INFO (time|max)|END)/.test(line)) fs.appendFileSync('heard', line + '|');
      if (line.startsWith('START')) { ${onStart} }
      if (line.startsWith('PLAY')) say(line.slice(5));
      if (/^(BEGIN|TURN|DONE)/.test(line)) { ${onMove} }
    });`;
  writeFileSync(path, source, { mode: 0o755 });
  const engine = new ExternalEngine(launch(path), graceMs);
  onTestFinished(async () => {
    engine.close();
    await promises.rm(folder, { recursive: true, maxRetries: 3 });
  });
  const read = (name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '');
  return { engine, path, heard: () => read('heard'), running: () => isRunning(Number(read('pid'))) };
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Writes a script that starts the engine as its child, as Java and Python engines are started. */
function throughScript(path) {
  const isWindows = process.platform === 'win32';
  const launcher = join(dirname(path), `run & 100%OS% (1).${isWindows ? 'bat' : 'sh'}`);
  const batch = `@"${process.execPath}" "my $engine; v2.cjs"\r\n`;
  writeFileSync(launcher, isWindows ? batch : `#!/bin/sh\n'${path}'\nexit 1\n`, { mode: 0o755 });
  return launcher;
}

test('an engine behind a script plays, whatever is in its path, and with the path in quotes', async () => {
  const { engine } = script('say("0,0")', { launch: (path) => `"${throughScript(path)}"` });
  expect(await engine.move(after('h8'), 10)).toEqual({ ok: true, value: 'a15' });
});

test('an engine behind a script is killed with it', async () => {
  const { engine, heard, running } = script('for (;;);', { launch: throughScript });
  void engine.move(after('h8'), 60_000);
  await expect.poll(heard).toContain('DONE');
  engine.close();
  await expect.poll(running).toBe(false);
});

test('an engine that has been idle for long is ended', async () => {
  const { path, running } = script('say("0,0")');
  const time = new Timeline();
  const client = new WorkerEngineClient(time);
  onTestFinished(() => client.close());
  const job = { settings: USUAL_GOMOKU, first: 0, steps: [], seat: 0, bot: { level: 1, engine: path }, ms: 10 };
  expect(await new Promise((answer) => client.move(job, answer))).toEqual({ ok: true, value: 'a15' });
  await time.pass(ENGINE_IDLE_MS - 1);
  expect(running()).toBe(true);
  await time.pass(2);
  await expect.poll(running).toBe(false);
});

test('a missing file cannot be started', async () => {
  const { problem } = await new ExternalEngine(join(tmpdir(), 'wuzi-no-such-engine')).move(after(''), 10);
  expect(problem).toMatchObject({ code: 'engine-start', en: expect.stringContaining('ENOENT') });
});

// Windows does not start a file by its #! line.
describe.skipIf(process.platform === 'win32')('a scripted engine', () => {
  test('follows a game by turns, and starts afresh after an undo', async () => {
    const { engine, heard } = script('say("MESSAGE 9,9"); say(moves++ + ",0")');
    expect(await engine.move(after('', 'renju'), 10)).toEqual({ ok: true, value: 'a15' });
    expect(await engine.move(after('a15 h8', 'renju'), 10)).toEqual({ ok: true, value: 'b15' });
    expect((await engine.move(after('h8 h9 j9', 'renju'), 10)).ok).toBe(true);
    expect(heard()).toBe('START 15|INFO rule 4|BEGIN|TURN 7,7|START 15|INFO rule 4|BOARD|7,7,2|7,6,1|9,6,2|DONE|');
  });

  test('that suggests a move is told to play it, and goes on from there', async () => {
    const { engine, heard } = script('say("SUGGEST " + moves++ + ",0")');
    expect(await engine.move(after(''), 10)).toEqual({ ok: true, value: 'a15' });
    expect(await engine.move(after('a15 h8'), 10)).toEqual({ ok: true, value: 'b15' });
    expect(heard()).toBe('START 15|INFO rule 0|BEGIN|PLAY 0,0|TURN 7,7|PLAY 1,0|');
  });

  test('is given set-up stones in alternating order', async () => {
    const { engine, heard } = script('say("0,0")');
    await engine.move(stateOf(arranged('a1 b1', 'c1 d1')), 10);
    expect(heard()).toContain('BOARD|0,14,1|2,14,2|1,14,1|3,14,2|DONE');
  });

  test.each([
    ['dies', 'process.exit(3)', 'engine-died', '(3)'],
    ['floods', 'setInterval(() => process.stdout.write("x".repeat(500000)))', 'engine-flood', 'without end'],
    ['plays on a stone', 'say("7,7")', 'engine-illegal', 'h8 is taken'],
    ['plays off the board', 'say("15,2")', 'engine-illegal', 'off the board'],
  ])('that %s is reported, and then started afresh', async (_, fault, code, words) => {
    const { engine } = script(`if (firstRun) ${fault}; else say("0,0")`);
    const { problem } = await engine.move(after('h8'), 10);
    expect(problem).toMatchObject({ code, en: expect.stringContaining(words), zh: expect.stringContaining('v2.cjs') });
    expect(await engine.move(after('h8'), 10)).toEqual({ ok: true, value: 'a15' });
  });

  test('that hangs is given up on', async () => {
    const { engine } = script('for (;;);', { graceMs: 300 });
    expect((await engine.move(after('h8'), 10)).problem.code).toBe('engine-hung');
  });

  test('that refuses the size is quoted', async () => {
    const { engine } = script('', { onStart: 'say("ERROR only 20x20")' });
    const { problem } = await engine.move(after('h8'), 10);
    expect(problem).toMatchObject({ code: 'engine-refused', en: expect.stringContaining('only 20x20') });
  });

  test('is killed by close while it thinks, and the move settles', async () => {
    const { engine, heard, running } = script('for (;;);');
    const move = engine.move(after('h8'), 60_000);
    await expect.poll(heard).toContain('DONE');
    engine.close();
    expect((await move).problem.code).toBe('engine-closed');
    await expect.poll(running).toBe(false);
  });
});
