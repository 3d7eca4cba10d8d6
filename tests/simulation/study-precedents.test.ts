import { expect, test } from 'vitest';
import { game, play } from './scene';
import { begin, studyOf } from './studying';

const BLANK = { size: 15, rule: 'freestyle' };

/** Hana has won a game as Black, and has a study whose variation has the game's first three stones, mirrored. */
async function seasoned() {
  const { host, guest } = await game();
  await play('h8 h9 i9 a1 j10 a2 k11 a3 l12', host, guest);
  const study = await studyOf(host);
  await study.call('openStudy', { name: 'Lines', base64: btoa('(;B[hh](;W[aa])(;W[hg];B[gg];W[ii]))'), keep: true });
  await study.call('openStudy', BLANK);
  await study.play('i7 i8 h8');
  const find = async () => (await study.call('findPrecedents')).value;
  return { host, study, find };
}

test('a position is found in games and in the variations of studies, with how it went', async () => {
  const { find } = await seasoned();
  expect(await find()).toMatchObject({
    found: 2,
    tally: { won: 1, lost: 0, drawn: 0 },
    next: [{ games: 1, black: 1 }],
    listed: [
      { title: null, result: 'won', players: { black: 'Hana' }, isVariation: false },
      { title: 'Lines', isVariation: true },
    ],
  });
});

test('what is found opens at the position', async () => {
  const { study, find } = await seasoned();
  const position = study.view.line;
  const { source, game } = (await find()).listed[1];
  await study.call('openStudy', source);
  await study.call('stepStudy', { game, position, orientation: 0 });
  expect(study.view.line.moves).toEqual(['h8', 'h9', 'g9']);
});

test('a study that is edited or deleted is searched as it now is', async () => {
  const { study, find } = await seasoned();
  const { source } = (await find()).listed[1];
  await study.call('openStudy', source);
  await study.call('stepStudy', 'start');
  await study.play('c3 d4');
  await study.call('openStudy', BLANK);
  await study.play('m13 l12');
  expect((await find()).listed).toMatchObject([{ title: 'Lines' }]);
  await study.call('deleteStudy', source.saved);
  expect((await find()).found).toBe(0);
});

test('a game that has been studied is found once', async () => {
  const { study, find } = await seasoned();
  await study.call('openStudy', (await find()).listed[0].source);
  await study.edit({ kind: 'comment', text: 'Well played' });
  expect((await find()).found).toBe(0);
  await study.call('openStudy', BLANK);
  await study.play('h8 h9 i9 a1');
  expect((await find()).listed).toMatchObject([{ title: null }]);
});

test('a position that the tree has by another order, mirrored, shows what it has there', async () => {
  const { study } = await begin();
  await study.call('openStudy', { text: '(;B[hh];W[hg];B[ig]C[Flower moon]LB[if:A];W[jf])' });
  await study.call('stepStudy', 'start');
  await study.play('g9 h9 h8');
  const [other] = study.view.transpositions;
  expect(other).toMatchObject({
    comment: 'Flower moon',
    labels: { g10: 'A' },
    next: ['f10'],
    moves: ['h8', 'h9', 'i9'],
  });
  await study.call('stepStudy', { game: 0, node: other.node, orientation: other.orientation });
  expect(study.view).toMatchObject({ orientation: 1, next: ['j10'], transpositions: [] });
});

test('a comment on a node of its own is no transposition', async () => {
  const { study } = await begin();
  await study.call('openStudy', { text: '(;B[hh];W[hg];C[A note];B[ig])' });
  await study.call('stepStudy', 'start');
  await study.play('h8 h9');
  expect(study.view.transpositions).toEqual([]);
});
