import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe } from 'vitest';
import { freePort } from '../support/terminal';
import { test } from './fixtures';

describe.concurrent('the command line', () => {
  test.for([
    ['--help', '--browser'],
    ['play --help', '--json'],
    ['help hall', '--max-users'],
    ['engine --help', 'Gomocup'],
    ['convert --help', '--to'],
  ])('wuzi %s', async ([args, word], { sandbox, expect }) => {
    expect(await sandbox.run(args.split(' '))).toEqual({ code: 0, stdout: expect.stringContaining(word), stderr: '' });
  });

  test.for([
    ['play --prot 3', /unknown option '--prot'.*--port/],
    ['play --port 70000', /1 to 65535/],
    ['play --clock 10', /MINUTES\+SECONDS/],
    ['play --rule go', /freestyle, standard, renju/],
    ['play --rule renju --size 19', /--size 15/],
    ['play --game junqi --size 9', /cannot be mixed/],
    ['play --computer 1 --peer 127.0.0.1', /cannot be used with/],
    ['play --ms 200', /--ms needs --auto/],
    ['play --auto 7', /1 to 6/],
    ['play --computer 1 --open --engine x', /only Gomoku/],
    ['play --classic --peer 127.0.0.1 --size 9', /cannot be used with/],
    ['play --classic --peer 127.0.0.1 --open', /only Gomoku/],
    ['play --watch', /--watch needs/],
    ['play --room 1 --lang zh', /需要同时指定 --hall/],
    ['play --layout nowhere.jql', /no such file/],
    ['play --peer=', /must not be empty/],
    ['hall --bind everywhere', /IPv4/],
    ['--lang zh play', /--lang must come after 'play'/],
    ['convert game.sgf', /--to/],
    ['paly', /paly/],
  ])('wuzi %s fails with one line', async ([args, cause], { sandbox, expect }) => {
    const { code, stdout, stderr } = await sandbox.run(args.split(' '));
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toMatch(/^wuzi: .*\n$/);
    expect(stderr).toMatch(cause);
  });

  test.for(['play', 'hall'])('a busy port that was named stops wuzi %s', async (command, { sandbox, expect }) => {
    const occupier = dgram.createSocket('udp4').bind(0, '127.0.0.1').unref();
    await once(occupier, 'listening');
    const { port } = occupier.address();
    const { code, stderr } = await sandbox.run([command, '--port', String(port), '--data-dir', sandbox.folder()]);
    occupier.close();
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(`Port ${port} is in use`) });
  });

  test('a bad address is named, in JSON too', async ({ sandbox, expect }) => {
    const terminal = await sandbox.play(['--peer', '127.0.0.300']);
    expect(await terminal.exited).toBe(1);
    expect(terminal.errors).toEqual([expect.stringContaining('“127.0.0.300” is not an address')]);
  });

  test('dialling oneself is an error that says so', async ({ sandbox, expect }) => {
    const port = String(await freePort());
    const terminal = await sandbox.play(['--port', port, '--peer', `127.0.0.1:${port}`]);
    expect(await terminal.exited).toBe(1);
    expect(terminal.errors).toEqual([expect.stringContaining('own address')]);
  });

  test('convert reads standard input and files', async ({ sandbox, expect }) => {
    const file = path.join(sandbox.folder(), '棋谱 1.sgf');
    fs.writeFileSync(file, (await sandbox.run(['convert', '-', '--to', 'sgf'], '1. H8 2. I9')).stdout);
    const { code, stdout } = await sandbox.run(['convert', file, '--to', 'json']);
    expect([code, JSON.parse(stdout)]).toEqual([0, { size: 15, rule: 'freestyle', moves: ['h8', 'i9'] }]);
  });

  test('convert writes nothing of a broken record', async ({ sandbox, expect }) => {
    const refused = await sandbox.run(['convert', '-', '--to', 'json'], 'h8 i9 h8');
    expect(refused).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^wuzi: .*h8.*\n$/) });
  });
});
