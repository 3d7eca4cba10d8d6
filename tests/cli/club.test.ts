import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe } from 'vitest';
import { test } from './fixtures';

/** A club whose two members have played one tournament on a wooden board, and its backup. */
async function backedUp(sandbox) {
  const hall = await sandbox.open('hall', ['--name', 'Old club']);
  const file = path.join(sandbox.folder(), 'our club.wuzi-club');
  hall.type('enrol Ann, 李雷', 'term Autumn', 'tournament swiss 1', 'add Ann', 'add 李雷', 'round', 'result 1 draw');
  await hall.prints(/The tournament is over/);
  hall.type(`backup ${file}`);
  await hall.prints(/holds the hall’s key/);
  return { hall, file };
}

const filesIn = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => fs.statSync(path.join(folder, name)).isFile())
      .map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]),
  );

describe.concurrent('`wuzi hall`', () => {
  test('confirms a member, and on another machine restores the club, whose members are still known', async ({
    sandbox,
    expect,
  }) => {
    const { hall, file } = await backedUp(sandbox);
    const annsFolder = sandbox.folder();
    const ann = await sandbox.play(['--hall', hall.address, '--name', 'Ann', '--data-dir', annsFolder]);
    await hall.prints(/Ann\? came from/);
    hall.type('members', 'confirm', `backup ${file}`, 'stop');
    await hall.prints(/^Ann is waiting to be confirmed/);
    await hall.exited;
    await ann.kill();

    const dataDir = sandbox.folder();
    const other = await sandbox.open('hall', ['--data-dir', dataDir]);
    other.type('enrol Zed', `restore "${file}"`, 'members', 'events');
    const kept = /kept in (.*)$/.exec(await other.prints(/^Restored/))[1];
    await other.prints(/^2 members · Autumn$/);
    await other.prints(/^ +1 +0\.5 +1 +– +李雷$/);
    await other.prints(/^ +1 +\d{4}-\d\d-\d\d +Gomoku.* 2 players .*Ann/);
    expect(fs.readFileSync(path.join(kept, 'hall/accounts.json'), 'utf8')).toContain('Zed');
    await sandbox.play(['--hall', other.address, '--name', 'Ann', '--data-dir', annsFolder]);
    await other.prints(/ Ann came from/);
  });

  test('backs up into a folder beside an earlier backup, and goes on after a bad path', async ({ sandbox, expect }) => {
    const hall = await sandbox.open('hall');
    const folder = path.join(sandbox.folder(), 'usb');
    fs.mkdirSync(folder);
    hall.type(`backup ${path.join(folder, 'long'.repeat(100))}`, `backup ${folder}`, `backup ${folder}`, 'stop');
    await hall.exited;
    expect(fs.readdirSync(path.dirname(folder))).toEqual(['usb']);
    expect(fs.readdirSync(folder).map((name) => name.replace(/[\d-]{10}/, 'DAY'))).toEqual([
      'club DAY (2).wuzi-club',
      'club DAY.wuzi-club',
    ]);
  });

  test('finishes a restore that a crash stopped between its renames', async ({ sandbox, expect }) => {
    const dataDir = sandbox.folder();
    const hall = await sandbox.open('hall', ['--data-dir', dataDir]);
    hall.type('enrol Zed', 'stop');
    await hall.exited;
    fs.renameSync(path.join(dataDir, 'hall'), path.join(dataDir, 'hall.new'));
    const again = await sandbox.open('hall', ['--data-dir', dataDir]);
    again.type('members');
    expect(await again.prints(/^\d+ members/)).toBe('1 members');
  });

  test('refuses a bad backup by its name and its fault, and changes nothing', async ({ sandbox, expect }) => {
    const { file } = await backedUp(sandbox);
    const bytes = fs.readFileSync(file);
    const content = String(gunzipSync(bytes));
    const renamed = (name) => gzipSync(content.replace('["club.json"', `[${JSON.stringify(name)}`));
    const flipped = Buffer.from(bytes);
    flipped[flipped.length - 6] ^= 1;
    const faults = [
      [Buffer.from('Ann, Bo'), 'is not a backup'],
      [Buffer.alloc(0), 'is not a backup'],
      [gzipSync('{}'), 'is not a backup'],
      [bytes.subarray(0, bytes.length >> 1), 'is only part'],
      [gzipSync(content.split('\n').slice(0, 2).join('\n')), 'is only part'],
      [flipped, 'is damaged'],
      [renamed('ACCOUNTS.json'), 'is damaged'],
      [gzipSync(content.replace('["accounts.json"', '["other.json"')), 'is damaged'],
      [gzipSync(content.replace('"format":1', '"format":2')), 'needs a newer'],
      [gzipSync(content.replace('\\"format\\": 2', '\\"format\\": 9')), 'needs a newer'],
      ...['../settings.json', 'games/../../x.json', '/tmp/x.json', 'C:x.json', 'games\\..\\..\\x.json', 'nul.json'].map(
        (name) => [renamed(name), 'names a file outside'],
      ),
      [Buffer.concat(Array(41).fill(gzipSync(Buffer.alloc(10 * 2 ** 20)))), 'is larger than 400 MB'],
    ];
    const [dataDir, folder] = [sandbox.folder(), sandbox.folder()];
    const hall = await sandbox.open('hall', ['--data-dir', dataDir]);
    hall.type('enrol Zed', `backup ${path.join(sandbox.folder(), 'settled')}`);
    await hall.prints(/holds the hall’s key/);
    const before = filesIn(dataDir);
    for (const [index, [bad, fault]] of faults.entries()) {
      fs.writeFileSync(path.join(folder, `bad-${index}`), bad);
      hall.type(`restore ${path.join(folder, `bad-${index}`)}`);
      expect(await hall.prints(new RegExp(`^! .*bad-${index} `))).toContain(fault);
    }
    expect(filesIn(dataDir)).toEqual(before);
  });
});
