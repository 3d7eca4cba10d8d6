import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { logName } from '../shared/features/study/study-file';
import { StudyStore } from '../shared/features/study/study-store';
import { TournamentJournal } from '../shared/server/tournament/journal';
import { Journal, journalFile } from '../shared/store/journal';
import { gameId } from '../shared/table/header';
import { MemoryDisk } from './simulation/disk';
import { HEADER, HOSTING, storeOn } from './simulation/samples';
import { entering, tournamentOf } from './support/tournaments';

const WORDS = ['Ann', '小波😀', 'a "b" \\c', 'Di'];
const STUDY = '0123456789abcdef';
const PLACE = { title: '', date: 0, game: 0, path: [], orientation: 0, rule: 'freestyle', encoding: null };
const studiesOn = (store) => new StudyStore(store, (text) => createHash('sha256').update(text).digest('hex'));

/** Each kind writes one record for each of the words, and reads the words back. */
const KINDS = [
  {
    name: 'a game',
    file: journalFile(gameId(HEADER)),
    write(store) {
      const journal = Journal.create(store, HEADER, HOSTING);
      for (const text of WORDS) journal.append({ kind: 'talk', text, name: 'N', seat: 0, at: 1 });
    },
    read: (store) => Journal.read(store, gameId(HEADER))?.events.map(({ text }) => text) ?? [],
  },
  {
    name: 'a tournament',
    file: 'tournaments/1.journal',
    write(store) {
      const journal = new TournamentJournal(store, () => {});
      journal.begin(tournamentOf(0).plan, 0);
      for (const name of WORDS) journal.record(entering(name));
    },
    read: (store) => new TournamentJournal(store, () => {}).tournament?.entrants.map(({ name }) => name) ?? [],
  },
  {
    name: 'a study',
    file: logName(STUDY),
    write(store) {
      const file = studiesOn(store).create(STUDY, { text: 'h8' });
      for (const text of WORDS) file.save(PLACE, { game: 0, path: [], edit: { kind: 'comment', text } });
    },
    read: (store) =>
      studiesOn(store)
        .open(STUDY)
        .value.changes.flatMap(({ edit }) => edit?.text ?? []),
  },
];

describe.each(KINDS)('the log of $name', ({ file, write, read }) => {
  const written = storeOn();
  write(written.store);
  const bytes = Buffer.from(written.disk.read(file));

  const holding = (content) => storeOn(new MemoryDisk(new Map([...written.disk.files, [file, content.toString()]])));

  /** Those whose records end before this byte. */
  function wordsBefore(index) {
    const lines = bytes.subarray(0, bytes.lastIndexOf('\n', Math.max(0, index - 1)) + 1).toString();
    return index === 0 ? [] : WORDS.filter((words) => lines.includes(JSON.stringify(words)));
  }

  test('keeps what stood before a cut at any byte, and makes nothing up', () => {
    for (let length = 0; length <= bytes.length; length++) {
      const kept = read(holding(bytes.subarray(0, length)).store);
      expect(kept.length).toBeGreaterThanOrEqual(wordsBefore(length).length);
      expect(kept).toEqual(WORDS.slice(0, kept.length));
    }
  });

  test('keeps what stood before any changed byte, reports it, and keeps the damaged file', () => {
    const property = fc.property(fc.integer({ min: 1, max: 255 }), (flipped) => {
      for (let index = 0; index < bytes.length; index++) {
        const changed = Buffer.from(bytes);
        changed[index] ^= flipped;
        const { store, disk, reported } = holding(changed);
        const statesLaterFormat = /^.{9}\{"format":[3-9]/.test(changed.toString());
        const isOnlyTrailingSpace = index === bytes.length - 1 && changed.toString().trim() === bytes.toString().trim();
        if (statesLaterFormat || isOnlyTrailingSpace) continue;
        const before = wordsBefore(index);
        const kept = read(store);
        expect(kept.slice(0, before.length)).toEqual(before);
        expect(WORDS).toEqual(expect.arrayContaining(kept));
        expect(reported).toEqual(['damaged']);
        expect(disk.read(`${file}.aside`)).toBe(changed.toString());
        expect(read(storeOn(disk).store)).toEqual(kept);
      }
    });
    fc.assert(property, { seed: 23, numRuns: 8, examples: [[1], [0x20], [0x80]] });
  });

  test('reads the same once an editor has given it a byte order mark and Windows line ends', () => {
    const { store, reported } = holding(`\ufeff${bytes.toString().replaceAll('\n', '\r\n')}`);
    expect(read(store)).toEqual(WORDS);
    expect(reported).toEqual([]);
  });
});

test('a game that is damaged in the middle stays closed', () => {
  const { store, disk } = storeOn();
  const journal = Journal.create(store, HEADER, HOSTING);
  journal.append({ kind: 'move', text: 'h8', seat: 0, at: 1 });
  journal.transition('close');
  disk.files.set(journalFile(journal.id), disk.read(journalFile(journal.id)).replace('h8', 'h9'));
  expect(Journal.read(store, journal.id).local.status).toBe('closed');
});
