import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { afterCrash, begin, logOf, studyOf } from './studying';

/** Too large for its log to hold a copy. */
const LIBRARY = {
  name: 'library.sgf',
  base64: Buffer.from(`(;GM[4]SZ[15]GC[${'x'.repeat(20_000)}];B[hh])`).toString('base64'),
};

const sourceOf = (person) => logOf(person).replace('.jsonl', '.source.json');

async function editedLibrary() {
  const begun = await begin();
  await begun.study.call('openStudy', LIBRARY);
  await begun.study.play('i9');
  return { ...begun, files: begun.ann.machine.disk.files };
}

test('an edited file that is opened again leads back to its study, under its own title', async () => {
  const { ann, study } = await editedLibrary();
  await study.call('renameStudy', 'Mine');
  const again = await studyOf(await ann.start());
  await again.call('openStudy', { ...LIBRARY, name: 'copy.sgf' });
  await again.play('j10');
  expect(again.rows()).toEqual(['h8 i9 j10']);
  expect(await again.list()).toMatchObject([{ title: 'Mine' }]);
});

describe.each([
  ['is cut', (source) => source.slice(0, 30)],
  [
    'has a changed character',
    (source) => source.replace(/eHh4|"first": "black"/, (part) => (part === 'eHh4' ? 'eHl4' : '"first": "white"')),
  ],
])('a source that %s', (_name, damage) => {
  async function restartDamaged(ann) {
    const { files } = ann.machine.disk;
    files.set(sourceOf(ann), damage(files.get(sourceOf(ann))));
    return await studyOf(await ann.start());
  }

  test('is reported, costs the log nothing, and is mended by opening the file again', async () => {
    const { ann, files, time } = await editedLibrary();
    const log = files.get(logOf(ann));
    const study = await restartDamaged(ann);
    await study.call('openStudy', { saved: (await study.list())[0].id });
    await time.pass(1);
    expect(ann.notices).toEqual(['damaged']);
    expect(files.get(logOf(ann))).toBe(log);
    await study.call('openStudy', LIBRARY);
    expect(study.rows()).toEqual(['h8 i9']);
    expect((await afterCrash(ann)).rows()).toEqual(['h8 i9']);
    await time.pass(1);
    expect(ann.notices).toEqual([]);
  });

  test('is mended from the log if it is small', async () => {
    const { ann, study, time } = await begin();
    await study.play('h8 i9');
    await restartDamaged(ann);
    const again = await afterCrash(ann);
    await time.pass(1);
    expect(again.view.line).toMatchObject({ first: 'black', moves: ['h8', 'i9'] });
    expect(ann.notices).toEqual(['damaged']);
  });
});

test('an undo after a lost edit does not take back an earlier one', async () => {
  const { ann, study } = await begin();
  await study.play('h8');
  await study.play('i9');
  await study.edit({ kind: 'undo' });
  await study.call('stepStudy', 'start');
  await study.play('a1');
  const { files } = ann.machine.disk;
  files.set(logOf(ann), files.get(logOf(ann)).replace('"moves":["i9"]', '"moves":["i8"]'));
  for (const _start of [1, 2]) {
    const again = await afterCrash(ann);
    await again.call('stepStudy', 'start');
    expect(again.view.next).toEqual(['h8', 'a1']);
  }
});

test('a damaged place costs no edit and no undo', async () => {
  const { ann, study } = await begin();
  await study.play('h8');
  await study.edit({ kind: 'remove' });
  await study.edit({ kind: 'undo' });
  const { files } = ann.machine.disk;
  files.set(logOf(ann), files.get(logOf(ann)).replace(/("remove".*\n.*)"title"/, '$1"tutle"'));
  expect((await afterCrash(ann)).rows()).toEqual(['h8']);
  expect(files.has(`${logOf(ann)}.aside`)).toBe(true);
});

test('moves that are pasted again are shown as they were pasted', async () => {
  const { study } = await begin();
  await study.call('openStudy', { text: 'h8i9' });
  await study.edit({ kind: 'remove' });
  await study.call('openStudy', { text: 'h8i9' });
  expect(study.rows()).toEqual(['h8 i9']);
});

describe('on a full disk', () => {
  test('a study is not called saved until its source is', async () => {
    const { ann, study, time } = await begin();
    ann.machine.disk.free = 5000;
    await study.call('openStudy', LIBRARY);
    await study.play('i9');
    expect(logOf(ann)).toBeDefined();
    expect(study.view.storage).toBe('failing');
    ann.machine.disk.free = Infinity;
    await time.pass(2100);
    expect(study.view.storage).toBe('saved');
    expect((await afterCrash(ann)).rows()).toEqual(['h8 i9']);
  });

  test('edits that wait to be written outlast a visit to another study', async () => {
    const { ann, study, time } = await begin();
    await study.play('h8');
    const [{ id }] = await study.list();
    ann.machine.disk.failure = 'ENOSPC';
    await study.play('i9');
    await study.call('openStudy', { text: 'a1a2' });
    await study.call('openStudy', { saved: id });
    await study.play('j10');
    ann.machine.disk.failure = null;
    await time.pass(2100);
    expect((await afterCrash(ann)).rows()).toEqual(['h8 i9 j10']);
  });

  test('a study that was never written is listed, and can be deleted for good', async () => {
    const { ann, study, time } = await begin();
    ann.machine.disk.free = 0;
    await study.play('h8');
    await study.call('deleteStudy', (await study.list())[0].id);
    ann.machine.disk.free = Infinity;
    await time.pass(2100);
    expect(ann.machine.disk.list('studies')).toEqual([]);
  });
});

describe('a study of format 1', () => {
  const place = { title: 'Old', date: 1, game: 0, path: [], orientation: 0, rule: 'freestyle', encoding: null };
  const change = (path, edit) => ({ game: 0, path, edit });

  async function stored(source, changes) {
    const { ann } = await begin();
    const lines = [{ format: 1 }, { place }, ...changes].map((record) => `${JSON.stringify(record)}\n`);
    ann.machine.disk.files.set('studies/0123456789abcdef.jsonl', lines.join(''));
    ann.machine.disk.files.set('studies/0123456789abcdef.source.json', JSON.stringify({ format: 1, ...source }));
    return ann;
  }

  test('is found by its file, and gets checksums', async () => {
    const ann = await stored({ base64: LIBRARY.base64 }, [change(['h8'], { kind: 'play', moves: ['i9'] })]);
    const study = await studyOf(await ann.start());
    await study.call('openStudy', LIBRARY);
    expect(study.rows()).toEqual(['h8 i9']);
    expect(ann.machine.disk.read(logOf(ann))).toMatch(/^([0-9a-f]{8} .*\n)+$/);
    expect(ann.notices).toEqual([]);
  });

  test('is read in the encoding that was guessed then, at every start', async () => {
    const base64 = iconv.encode('(;GM[4]PB[Павел Сальников];B[hh])', 'windows-1251').toString('base64');
    const ann = await stored({ base64 }, []);
    for (const _start of [1, 2]) expect((await afterCrash(ann)).view.heading.players.black).toBe('Павел Сальников');
  });

  test('that has lost its source is mended by the file of its name', async () => {
    const ann = await stored({ base64: 7 }, [change(['h8'], { kind: 'play', moves: ['i9'] })]);
    const study = await studyOf(await ann.start());
    expect((await study.call('openStudy', { saved: '0123456789abcdef' })).problem.en).toContain('named “Old”');
    await study.call('openStudy', { ...LIBRARY, name: 'Old' });
    expect(study.rows()).toEqual(['h8 i9']);
  });

  test('has its undo pass over a review that wrote nothing, as it did', async () => {
    const ann = await stored({ text: 'h8' }, [
      change(['h8'], { kind: 'play', moves: ['i9'] }),
      change(['h8', 'i9'], { kind: 'review', chances: [0.5, 0.5, 0.5], remarks: [] }),
      change(['h8', 'i9'], { kind: 'undo' }),
    ]);
    for (const _start of [1, 2]) expect((await afterCrash(ann)).rows()).toEqual(['h8']);
  });
});
