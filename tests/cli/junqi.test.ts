import { expect } from 'vitest';
import { test } from './fixtures';

test('two people and two computers play Junqi for four, until the people agree to a draw', async ({ sandbox }) => {
  const ann = await sandbox.play(['--name', 'Ann', '--armies', 'partner', '--seat', 'north', '--untimed']);
  const bo = await sandbox.play(['--name', 'Bo', '--peer', ann.address]);
  expect(await bo.reaches({ me: 'south' })).toMatchObject({ seats: { north: { name: 'Ann' }, east: null } });
  expect(await bo.refusal('computer east 1')).toMatch(/Only whoever opened/);
  expect(await ann.refusal('computer up 1')).toMatch(/south, east, north, west/);
  ann.type('computer east 1', 'computer west 2', 'ready');
  bo.type('ready');
  const { board, legal } = await bo.reaches({ turn: 'south' });
  const unknown = Object.values(board).filter((piece) => piece.endsWith('?'));
  expect(new Set(unknown)).toEqual(new Set(['E?', 'W?']));
  bo.type(legal[0]);
  await ann.reaches(({ turn, moves }) => turn === 'north' && moves.length === 2);
  ann.type('draw');
  await bo.reaches(({ offer }) => offer);
  bo.type('yes');
  expect(await bo.reaches({ audit: 'sound' })).toMatchObject({ result: { winner: null, reason: 'agreed' }, out: [] });
});

test('a person at an open table is told the seats and where others join', async ({ sandbox }) => {
  const ann = await sandbox.open('play', ['--name', 'Ann', '--game', 'junqi4']);
  await ann.prints(/South: Ann, East: free, North: free, West: free\. Others join at 127\.0\.0\.1:\d+\. Type ready/);
  ann.type('sit east');
  expect(await ann.prints(/South: free, East: Ann/)).toBeDefined();
});

test('the computer answers a flip, and a refused flip says why', async ({ sandbox }) => {
  const ann = await sandbox.play(['--game', 'flip', '--computer', '1', '--color', 'black']);
  await ann.reaches({ turn: 'south' });
  ann.type('flip c7');
  const { board } = await ann.reaches(({ moves }) => moves.length === 2);
  expect(board.c7).toMatch(/^S[^?]$/);
  expect(await ann.refusal('flip c7')).toBe('There is no face-down piece on c7.');
});

test.for([
  ['gomoku', []],
  ['junqi', ['--untimed']],
  ['flip', ['--untimed']],
])('with --auto the computer plays a seat of %s, and the other side is told', async ([game, flags], { sandbox }) => {
  const ann = await sandbox.play(['--name', 'Ann', '--auto', '6', '--ms', '20']);
  const bo = await sandbox.play(['--name', 'Bo', '--peer', ann.address, '--color', 'white', '--game', game, ...flags]);
  await bo.reaches({ link: 'connected' });
  if (game === 'junqi') bo.type('ready');
  const { me } = await ann.reaches(({ moves }) => moves.length === 1);
  expect(await bo.reaches(({ moves }) => moves.length === 1)).toMatchObject({ auto: [me] });
});

test('four copies with --auto fill a table, set up and play', async ({ sandbox }) => {
  const auto = ['--auto', '3', '--ms', '1'];
  const ann = await sandbox.play(['--game', 'junqi4', '--untimed', ...auto]);
  await Promise.all([1, 2, 3].map(() => sandbox.play(['--peer', ann.address, ...auto])));
  expect(await ann.reaches(({ moves }) => moves.length >= 8)).toMatchObject({
    auto: ['south', 'east', 'north', 'west'],
  });
});
