import fs from 'node:fs';
import path from 'node:path';
import { playMoves } from '../support/terminal';
import { test } from './fixtures';

test('an organiser runs a round robin by typed lines, and takes the results home', async ({ sandbox, expect }) => {
  const hall = await sandbox.open('hall', ['--rule', 'standard', '--opening', 'swap2']);
  const players = await Promise.all(
    ['Ann', '李雷'].map((name) => sandbox.play(['--hall', hall.address, '--name', name])),
  );
  await Promise.all(players.map((player) => player.reaches({ link: 'connected', tournament: null })));

  hall.type('round', 'tournament swiss 0', 'tournament round-robin', 'result one', 'round', 'round', 'announce 加油');
  await hall.prints(/^! No tournament is open/);
  await hall.prints(/^! A Swiss has 1 to 30 rounds/);
  await hall.prints(/^! Type it as: result ROOM/);
  await hall.prints(/^! This round has no result yet in room 1/);
  await Promise.all(players.map((player) => player.reaches({ turn: 'black', announcement: '加油' })));
  const [opener, chooser] = players[0].state.me === 'black' ? players : players.toReversed();
  await playMoves(players, 'h8 h9 h10');
  chooser.type('color black');
  await opener.reaches({ me: 'white' });

  hall.type('add @wood', 'result 1 black');
  await chooser.reaches(({ tournament }) => tournament.points === 1);
  await opener.reaches({ result: { winner: 'black', reason: 'award' } });
  const folder = path.join(sandbox.folder(), 'club night');
  hall.type('round', 'boards', 'result 1 draw', 'standings', `export ${folder}`);
  await hall.prints(/^ +1 +– +.*@wood.* \(wooden board\)$/);
  await hall.prints(/^ +\d +0\.5 .* @wood \(wooden board\)$/);
  await hall.prints(/^Wrote standings.csv, games.csv, games.sgf in/);
  const read = (name) => fs.readFileSync(path.join(folder, name), 'utf8');
  expect(read('standings.csv')).toContain(`"'@wood"`);
  expect(read('games.csv')).toMatch(/^1,1,\S+,0,1,white,3,award$/m);
  expect(read('games.sgf')).toContain(`PB[${chooser.state.tournament.name}]`);
});

test('an organiser changes the clock, and abandons the tournament, by typed lines', async ({ sandbox, expect }) => {
  const hall = await sandbox.open('hall');
  hall.type('tournament swiss 3', 'add Ann', 'add Bo', 'add Cy', 'add Di', 'round', 'clock soon', 'clock 5+3');
  await hall.prints(/^! A clock is off, or MINUTES\+SECONDS/);
  await hall.prints(/From the next pairing on: .*5 min \+ 3 s/);
  hall.type('result 1 black', 'tournament abandon');
  expect(await hall.prints(/The tournament is over/)).toMatch(/First place: \w+$/);
});
