import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { followedBy, makePoint, ORIENTATIONS, orient } from '../../shared/games/gomoku/board';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { FIVE, game, play } from './scene';
import { afterCrash, begin, logOf, studyOf } from './studying';

describe('a study is stored', () => {
  const point = fc.constantFrom('h8', 'h9', 'i8', 'i9', 'a1');
  const call = fc.oneof(
    point.map((move) => ['editStudy', { edit: { kind: 'play', moves: [move] } }]),
    fc.constantFrom('start', 'back', 'forward', 'end', 'above', 'below').map((to) => ['stepStudy', to]),
    fc.constantFrom('promote', 'remove', 'clear', 'undo', 'redo').map((kind) => ['editStudy', { edit: { kind } }]),
    fc
      .oneof(
        fc.record({ kind: fc.constant('comment'), text: fc.string() }),
        fc.record({ kind: fc.constant('label'), point, text: fc.constantFrom('', 'A') }),
        fc.record({ kind: fc.constant('mark'), point, shape: fc.constantFrom(null, 'circle') }),
        fc.record({ kind: fc.constant('stone'), point, color: fc.constantFrom(null, 'black', 'white') }),
        fc.record({ kind: fc.constant('toMove'), color: fc.constantFrom('black', 'white') }),
        fc.record({ kind: fc.constant('rule'), rule: fc.constantFrom('renju', 'standard') }),
      )
      .map((edit) => ['editStudy', { edit }]),
  );

  test('so that a power cut loses neither an edit, nor the place, nor what can be undone', async () => {
    const property = fc.asyncProperty(fc.array(call, { minLength: 10, maxLength: 40 }), async (calls) => {
      const { ann, study, time } = await begin();
      await study.play('o15');
      for (const [name, argument] of calls) await study.call(name, argument);
      await time.pass(600);
      const [sgf, { line, annotation, canUndo, canRedo }] = [await study.sgf(), study.view];
      ann.machine.disk.losePower();
      const again = await afterCrash(ann);
      expect(await again.sgf()).toBe(sgf);
      expect(again.view).toMatchObject({ line, annotation, canUndo, canRedo });
    });
    await fc.assert(property, { seed: 15, numRuns: 40 });
  });

  test('only once it is changed', async () => {
    const { study, time } = await begin();
    await study.call('openStudy', { text: 'h8i9g10' });
    await study.call('stepStudy', 'back');
    await study.play('g10');
    await time.pass(600);
    expect(await study.list()).toEqual([]);
    await study.play('a1');
    expect(await study.list()).toHaveLength(1);
  });

  test('once a full disk has room again', async () => {
    const { ann, study, time } = await begin();
    ann.machine.disk.failure = 'ENOSPC';
    await study.play('h8');
    expect(study.view.storage).toBe('failing');
    ann.machine.disk.failure = null;
    await time.pass(2100);
    expect(study.view.storage).toBe('saved');
    expect((await afterCrash(ann)).view.line.moves).toEqual(['h8']);
  });

  test('anew after a sync that failed', async () => {
    const { ann, study, time } = await begin();
    const { disk } = ann.machine;
    await study.play('h8');
    await time.pass(1);
    disk.syncFailure = 'EIO';
    await study.play('i9');
    await time.pass(1);
    disk.syncFailure = null;
    await time.pass(2100);
    disk.losePower();
    expect((await afterCrash(ann)).view.line.moves).toEqual(['h8', 'i9']);
  });

  test('on after a torn last line', async () => {
    const { ann, study } = await begin();
    await study.play('h8');
    ann.machine.disk.append(logOf(ann), '{"game":0,"pa');
    await (await afterCrash(ann)).play('i9');
    expect((await afterCrash(ann)).rows()).toEqual(['h8 i9']);
    expect(ann.notices).toEqual([]);
  });

  test('on after damage, which is set aside', async () => {
    const { ann, study, time } = await begin();
    for (const move of ['h8', 'i9']) await study.play(move);
    const { files } = ann.machine.disk;
    files.set(logOf(ann), files.get(logOf(ann)).replace('"moves":["i9"]', '#'));
    expect((await afterCrash(ann)).rows()).toEqual(['h8']);
    await time.pass(1);
    expect(ann.notices).toEqual(['damaged']);
  });

  test('in a format that an older copy leaves alone', async () => {
    const { ann, study, time } = await begin();
    await study.play('h8');
    const { files } = ann.machine.disk;
    files.set(logOf(ann), files.get(logOf(ann)).replace('"format":2', '"format":3'));
    expect(await (await studyOf(await ann.start())).list()).toEqual([]);
    await time.pass(1);
    expect(ann.notices).toEqual(['newer']);
  });

  test('until it is deleted', async () => {
    const { ann, study, time } = await begin();
    await study.play('h8');
    await study.call('stepStudy', 'back');
    await study.call('deleteStudy', (await study.list())[0].id);
    await time.pass(600);
    expect(ann.machine.disk.list('studies')).toEqual([]);
  });
});

describe('opening', () => {
  test('what is refused or cancelled leaves the open study as it is', async () => {
    const { ann, study } = await begin();
    await study.play('h8');
    expect((await study.call('openStudy', { text: 'h8i9h8' })).ok).toBe(false);
    expect((await study.call('openStudy', { saved: '../settings' })).ok).toBe(false);
    const opening = ann.app.call('openStudy', { text: 'a1a2' });
    await study.call('cancelOpening');
    expect(await opening).toEqual({ ok: true, value: false });
    expect(study.rows()).toEqual(['h8']);
  });

  test('a record that names no rule takes the one last chosen', async () => {
    const { study } = await begin({ game: { ...USUAL_GOMOKU, rule: 'renju' } });
    await study.call('openStudy', { text: 'h8i9' });
    expect(study.view).toMatchObject({ ruleNamed: false, line: { rule: 'renju' } });
    await study.call('openStudy', { text: '(;GM[4]SZ[20];B[hh])' });
    expect(study.view.line.rule).toBe('freestyle');
  });

  test('in another encoding keeps the edits, and is remembered', async () => {
    const { ann, study, time } = await begin();
    const base64 = iconv.encode('(;GM[4]SZ[15]PB[Ян];B[hh])', 'windows-1251').toString('base64');
    await study.call('openStudy', { name: 'one.sgf', base64 });
    await study.play('i9');
    await study.call('decodeStudy', 'windows-1252');
    expect(study.view.heading.players.black).toBe('ßí');
    await study.call('decodeStudy', 'windows-1251');
    await time.pass(600);
    const { view } = await afterCrash(ann);
    expect(view.heading.players.black).toBe('Ян');
    expect(view.line.moves).toEqual(['h8', 'i9']);
  });

  test('a game leads back to its own study, and is closed to the engine until it is over', async () => {
    const { host, guest } = await game();
    const study = await studyOf(host);
    await study.call('openStudy', { game: host.table.id });
    expect(study.view.inPlay).toBe(true);
    await play(FIVE, host, guest);
    await study.call('openStudy', { game: host.table.id });
    expect(study.view.inPlay).toBe(false);
    await study.edit({ kind: 'comment', text: 'Five' });
    await study.call('openStudy', { text: 'h8i9' });
    await study.call('openStudy', { game: host.table.id });
    expect(study.view.annotation.comment).toBe('Five');
  });
});

describe('the tree', () => {
  test('lists a variation under the move that it replaces, and steps back along the line on show', async () => {
    const { study } = await begin();
    await study.play('h8 h9 h10');
    await study.call('stepStudy', 'start');
    await study.play('h8 i9 j10');
    expect(study.rows()).toEqual(['h8 h9', '>i9 j10', 'h10']);
    for (const to of ['start', 'forward', 'forward']) await study.call('stepStudy', to);
    expect(study.view.move).toBe('i9');
  });

  test('is sent only as far as it is shown', async () => {
    const { study } = await begin();
    const letters = [...'abcdefghijklmno'];
    const answers = letters.flatMap((x) => letters.slice(1).map((y) => `(;W[${x}${y}])`)).join('');
    await study.call('openStudy', { text: `(;GM[4]SZ[15]${letters.map((x) => `(;B[${x}a]${answers})`).join('')})` });
    expect(study.view.rows).toHaveLength(1 + 14 + 1);
    await study.play('c15 d5');
    expect(study.rows()).toEqual(['a15', '>c15 a14', '>>d5', 'a14']);
  });

  test('gets a review’s whole better line and its mark, once, as one step of undo', async () => {
    const { study } = await begin();
    await study.play('h8 i9');
    await study.edit({ kind: 'comment', text: 'Mine.' });
    const before = await study.sgf();
    const better = Array.from({ length: 13 }, (_, point) => makePoint(15, point));
    const remarks = [{ ply: 2, quality: 'blunder', comment: 'Too slow.', better }];
    for (const _time of [1, 2]) await study.edit({ kind: 'review', chances: [0.5, 0.6, 0.9], remarks });
    expect(study.view.annotation).toMatchObject({ comment: 'Mine.\nToo slow.', quality: 'blunder' });
    await study.call('stepStudy', 'below');
    expect(study.rows()).toEqual(['h8 i9', `>${better.join(' ')}`]);
    await study.edit({ kind: 'undo' });
    expect(await study.sgf()).toBe(before);
  });

  test('loses a review’s graph with its undo, and gets it back with its redo', async () => {
    const { study } = await begin();
    await study.play('h8 i9');
    await study.edit({ kind: 'review', chances: [0.5, 0.6, 0.9], remarks: [] });
    await study.edit({ kind: 'undo' });
    expect(study.view.graph).toBeNull();
    expect(study.rows()).toEqual(['h8 i9']);
    await study.edit({ kind: 'redo' });
    expect(study.view.graph).toHaveLength(3);
  });

  test('goes back to the assumed rule with an undo, and is written under that', async () => {
    const { ann, study } = await begin({ game: { ...USUAL_GOMOKU, rule: 'renju' } });
    await study.call('openStudy', { text: 'h8i9' });
    await study.edit({ kind: 'rule', rule: 'standard' });
    await study.edit({ kind: 'undo' });
    expect(study.view.line.rule).toBe('renju');
    expect(await study.sgf()).toContain('RU[Renju]');
    expect((await study.call('shareStudy')).value.sgf).toContain('RU[Renju]');
    expect((await afterCrash(ann)).view.line.rule).toBe('renju');
  });

  test('refuses an edit that was meant for another study', async () => {
    const { study } = await begin();
    const { key, node } = study.view;
    await study.call('openStudy', { text: 'h8i9' });
    const late = await study.call('editStudy', { edit: { kind: 'comment', text: 'Late' }, at: { key, node } });
    expect(late.problem.code).toBe('no-such-move');
  });
});

test('two turns of the board make the one that `followedBy` gives', () => {
  for (const first of ORIENTATIONS) {
    const turned = ORIENTATIONS.map((second) => orient(15, orient(15, 1, first), second));
    expect(ORIENTATIONS.map((second) => orient(15, 1, followedBy(first, second)))).toEqual(turned);
  }
});
