import { describe, expect, test } from 'vitest';
import { MemoryDisk } from '../../../tests/simulation/disk';
import { storeOn } from '../../../tests/simulation/samples';
import { Timeline } from '../../../tests/simulation/timeline';
import { applied, entering, pairing, playedRound, results, tournamentOf } from '../../../tests/support/tournaments';
import { pick, seeded } from '../../base/random';
import { makeRecord } from '../../store/log';
import { Store } from '../../store/store';
import { TournamentJournal } from './journal';
import { drawRound } from './pairing';
import { pointsOf, standingsOf } from './standings';
import { activePlayers, applyTournamentEvent, opponentsIn, playersOf, progressOf } from './tournament';

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const boardsOf = ({ rounds }) => rounds.flatMap(({ boards }) => boards);
const meetings = (tournament) => boardsOf(tournament).map(({ players }) => players.toSorted().join());
const byesOf = ({ rounds }) => rounds.flatMap(({ byes }) => byes);

/** The most by which anyone has opened more, or less, than half their games. */
function lopsidedness(tournament) {
  const balances = tournament.entrants.map(() => 0);
  for (const { players } of boardsOf(tournament)) for (const seat of [0, 1]) balances[players[seat]] += 2 * seat - 1;
  return Math.max(...balances.map(Math.abs));
}

function playedOut(start, random) {
  let tournament = start;
  while (progressOf(tournament).stage !== 'finished') tournament = playedRound(tournament, random);
  return tournament;
}

/** Each round is `opener-other:result` for each board, and a lone number for a bye. */
function scripted(players, ...rounds) {
  const events = rounds.flatMap((script, index) => {
    const round = index + 1;
    const parts = script.split(' ').map((part) => part.split(/[-:]/));
    const games = parts.filter((part) => part.length > 1);
    const boards = games.map(([one, other], at) => ({ room: at + 1, players: [+one, +other], match: null }));
    const byes = parts.filter((part) => part.length === 1).map(Number);
    const decided = games.map(([, , result], at) => ({ kind: 'result', round, room: at + 1, result, by: 'game' }));
    return [{ kind: 'pair', round, boards, byes }, ...decided];
  });
  return applied(tournamentOf(players, 9), events);
}

describe('standings', () => {
  const table = (tournament) =>
    standingsOf(tournament).map(({ standing: s }) => [s.rank, s.name, s.points, s.buchholz, s.sonnebornBerger, s.wins]);

  const WITH_BYES = ['0-1:first 2-3:draw 4', '4-0:second 1-2:first 3'];

  test('go by points, then Buchholz, then Sonneborn–Berger, with a bye as a game against one’s own score', () => {
    expect(table(scripted(5, ...WITH_BYES))).toEqual([
      [1, 'P0', 2, 2, 2, 2],
      [2, 'P3', 1.5, 2, 1.75, 0],
      [3, 'P4', 1, 3, 1, 0],
      [4, 'P1', 1, 2.5, 0.5, 1],
      [5, 'P2', 0.5, 2.5, 0.75, 0],
    ]);
  });

  test('under the plain scoring ignore a bye in the tie-breaks', () => {
    expect(table({ ...scripted(5, ...WITH_BYES), scoring: 'plain' })).toEqual([
      [1, 'P0', 2, 2, 2, 2],
      [2, 'P3', 1.5, 0.5, 0.25, 0],
      [3, 'P1', 1, 2.5, 0.5, 1],
      [4, 'P4', 1, 2, 0, 0],
      [5, 'P2', 0.5, 2.5, 0.75, 0],
    ]);
  });

  test('count each round after an opponent’s withdrawal as their draw', () => {
    const rows = table(scripted(5, '0-1:first 2-3:first 4', '0-2:first 3-4:first', '0-3:first 2-4:first'));
    // P1 has 0 and two draws, P2 has 2, and P3 has 1.
    expect(rows[0]).toEqual([1, 'P0', 3, 4, 4, 3]);
  });

  test('count a win over a no-show as a game against one’s own score', () => {
    const played = scripted(4, '0-1:first 2-3:first', '0-2:first 1-3:second');
    const noShow = { kind: 'result', round: 1, room: 1, result: 'first', by: 'organiser', unplayed: true };
    expect(table(played)[0]).toEqual([1, 'P0', 2, 1, 1, 2]);
    expect(table(applied(played, [noShow]))[0]).toEqual([1, 'P0', 2, 3, 3, 2]);
  });

  test('give no point for a round robin’s rest', () => {
    const { plan } = tournamentOf(0);
    expect(pointsOf({ ...scripted(3, '0-1:first 2'), plan })).toEqual([1, 0, 0]);
  });

  test('then by wins', () => {
    const even = scripted(4, '0-1:draw 2-3:first', '0-2:draw 3-1:first', '3-0:draw 1-2:first');
    expect(table(even).map(([rank, name]) => `${rank} ${name}`)).toEqual(['1 P1', '1 P2', '1 P3', '4 P0']);
  });

  test('give neither player a point for a game that both lost', () => {
    expect(pointsOf(scripted(2, '0-1:none'))).toEqual([0, 0]);
  });
});

describe('the reducer', () => {
  const played = scripted(4, '0-1:first 2-3:draw');
  const result = { kind: 'result', round: 1, room: 1, result: 'second' };
  const pair = (round, ...pairs) => ({
    kind: 'pair',
    round,
    boards: pairs.map((players, index) => ({ room: index + 1, players, match: null })),
    byes: [],
  });

  test.each([
    ['a game’s result a second time', { ...result, by: 'game' }, 'decided'],
    ['a result for no board', { ...result, room: 3, by: 'organiser' }, 'no-such-board'],
    ['a second meeting', pair(2, [1, 0]), 'bad-pairing'],
    ['one player on two boards', pair(2, [0, 2], [0, 3]), 'bad-pairing'],
    ['a round out of order', pair(3, [0, 2]), 'bad-pairing'],
    ['a name that looks like another', entering('p 0'), 'already-entered'],
    ['a player who is not there', { kind: 'withdraw', player: 4 }, 'no-such-player'],
  ])('refuses %s', (_, event, code) => {
    expect(applyTournamentEvent(played, event).problem.code).toBe(code);
  });

  test('lets the organiser correct a result', () => {
    expect(pointsOf(applied(played, [{ ...result, by: 'organiser' }]))).toEqual([0, 1, 0.5, 0.5]);
  });

  test('takes no more players than the limit', () => {
    expect(applyTournamentEvent(tournamentOf(256, 5), entering('One more')).problem.code).toBe('tournament-full');
  });
});

describe('a Swiss', () => {
  /** Every way to pair these players in which nobody meets twice. */
  function* pairings([first, ...rest], opponents) {
    if (first === undefined) yield [];
    for (const other of rest.filter((each) => !opponents[first].has(each))) {
      for (const pairs of pairings(
        rest.filter((each) => each !== other),
        opponents,
      ))
        yield [[first, other], ...pairs];
    }
  }

  test.each(range(1, 10))('pairs like scores as closely as any pairing could, from seed %i', (seed) => {
    const random = seeded(seed);
    // Before the third round, nobody's colour can be urgent.
    const tournament = playedRound(tournamentOf(10, 5), random);
    const points = pointsOf(tournament);
    const gaps = (pairs) => pairs.reduce((sum, [one, other]) => sum + (points[one] - points[other]) ** 2, 0);
    const least = Math.min(...[...pairings(range(0, 9), opponentsIn(tournament))].map(gaps));
    expect(gaps(drawRound(tournament, range(0, 9), random).value.pairs)).toBe(least);
  });

  test('gives the bye to the lowest who has had none', () => {
    const tournament = scripted(5, '0-1:first 2-3:draw 4');
    expect(drawRound(tournament, range(0, 4), seeded(1)).value.byes).toEqual([1]);
  });

  test('does not keep a latecomer waiting with the bye', () => {
    const tournament = applied(scripted(4, '0-1:first 2-3:draw'), [entering('Late')]);
    expect(drawRound(tournament, range(0, 4), seeded(1)).value.byes).toEqual([1]);
  });

  test.each([
    ['everyone has met', scripted(2, '0-1:first'), [0, 1], 'no-pairing'],
    ['the only pair leaves a second bye', scripted(3, '0-1:first 2', '1-2:first 0', '1'), [0, 1, 2], 'no-pairing'],
    ['one player is left', scripted(2), [0], 'too-few'],
  ])('says so when %s', (_, tournament, players, code) => {
    expect(drawRound(tournament, players, seeded(1)).problem.code).toBe(code);
  });
});

describe('a round robin', () => {
  test.each(range(2, 17))('of %i has everyone meet once, in the fewest rounds, with even colours', (players) => {
    const tournament = playedOut(tournamentOf(players), seeded(players));
    expect(new Set(meetings(tournament)).size).toBe((players * (players - 1)) / 2);
    expect(tournament.rounds).toHaveLength(players - 1 + (players % 2));
    expect(byesOf(tournament).toSorted((a, b) => a - b)).toEqual(players % 2 ? range(0, players - 1) : []);
    expect(lopsidedness(tournament)).toBe(1 - (players % 2));
  });

  test.each(range(3, 10))('of %i takes a latecomer, and gives the others the same number of byes', (players) => {
    const random = seeded(players);
    const tournament = playedOut(applied(playedRound(tournamentOf(players), random), [entering('Late')]), random);
    const byes = range(0, players - 1).map((player) => byesOf(tournament).filter((each) => each === player).length);
    expect(new Set(meetings(tournament)).size).toBe((players * (players + 1)) / 2);
    expect(new Set(byes).size).toBe(1);
    expect(tournament.rounds.length).toBeLessThanOrEqual(players + 2);
  });
});

describe('an evening with withdrawals, late entries and kills', () => {
  /** Plays one on a disk. A kill tears the record that is being written, and the event is then made again. */
  function evening(players, seed, rounds?) {
    const random = seeded(seed);
    const disk = new MemoryDisk();
    const reported = [];
    const open = () => new TournamentJournal(new Store(disk, new Timeline(), (each) => reported.push(each)), () => {});
    let journal = open();
    const record = (event) => {
      const before = journal.tournament;
      if (random() < 0.02) {
        disk.share = () => 0.9 * random();
        journal.record(event);
        disk.share = () => 1;
        journal = open();
        expect(journal.tournament).toEqual(before);
      }
      expect(journal.record(event).ok).toBe(true);
    };
    journal.begin(tournamentOf(0, rounds).plan, 0);
    for (const player of range(1, players)) record(entering(`P${player}`));
    while (progressOf(journal.tournament).stage !== 'finished') {
      const event = pairing(journal.tournament, random);
      if (!event) break;
      record(event);
      expect(playersOf(event).toSorted((a, b) => a - b)).toEqual(activePlayers(journal.tournament));
      if (event.round < 5 && random() < 0.4) record(entering(`Late ${event.round}`));
      if (random() < 0.4) record({ kind: 'withdraw', player: pick(random, playersOf(event)) });
      for (const result of results(journal.tournament, random)) record(result);
    }
    expect(open().tournament).toEqual(journal.tournament);
    expect(reported).toEqual([]);
    return journal.tournament;
  }

  const total = (tournament) => pointsOf(tournament).reduce((sum, points) => sum + points);

  test.each(range(2, 64))('a Swiss of %i', (players) => {
    const tournament = evening(players, players, Math.ceil(Math.log2(players)) + 1);
    expect(new Set(meetings(tournament)).size).toBe(boardsOf(tournament).length);
    expect(new Set(byesOf(tournament)).size).toBe(byesOf(tournament).length);
    expect(lopsidedness(tournament)).toBeLessThanOrEqual(2);
    expect(total(tournament)).toBe(boardsOf(tournament).length + byesOf(tournament).length);
  });

  test.each(range(2, 12))('a round robin of %i', (players) => {
    const tournament = evening(players, players);
    const [active, opponents] = [activePlayers(tournament), opponentsIn(tournament)];
    const unmet = active.flatMap((one) => active.filter((other) => other !== one && !opponents[one].has(other)));
    expect(unmet).toEqual([]);
    expect(new Set(meetings(tournament)).size).toBe(boardsOf(tournament).length);
    expect(total(tournament)).toBe(boardsOf(tournament).length);
  });
});

test.each([...range(3, 12), 15, 16])('a Swiss of %i reaches any last round that its field allows', (players) => {
  const most = 2 * Math.ceil(players / 2) - 1;
  for (const rounds of range(Math.ceil(most / 2), most)) {
    for (const seed of range(1, players < 9 ? 20 : 3)) {
      const random = seeded(seed);
      let tournament = tournamentOf(players, rounds);
      for (let round = 0; tournament && round < rounds; round++) tournament = playedRound(tournament, random);
      expect(tournament?.rounds, `${rounds} rounds, seed ${seed}`).toHaveLength(rounds);
    }
  }
});

describe('a journal of format 1', () => {
  function stored(rounds) {
    const { plan } = tournamentOf(0);
    const pair = (round, players, bye) => [
      { kind: 'pair', round, boards: [{ room: 1, players, match: null }], byes: [bye] },
      { kind: 'result', round, room: 1, result: 'first', by: 'organiser' },
    ];
    const played = [pair(1, [0, 1], 2), pair(2, [0, 2], 1), pair(3, [1, 2], 0)];
    const events = [...['A', 'B', 'C'].map(entering), ...played.slice(0, rounds).flat()];
    const records = [{ format: 1, header: { number: 1, date: 0, plan } }, ...events.map((event) => ({ event }))];
    const disk = new MemoryDisk(new Map([['tournaments/1.journal', records.map(makeRecord).join('')]]));
    return { open: () => new TournamentJournal(storeOn(disk).store, () => {}), rest: played.slice(rounds).flat() };
  }

  test('that is finished is scored as it was', () => {
    const { open } = stored(3);
    for (const _start of [1, 2]) expect(pointsOf(open().tournament)).toEqual([3, 2, 1]);
  });

  test('that is in progress takes today’s scoring, and keeps it once it has finished', () => {
    const { open, rest } = stored(2);
    const journal = open();
    for (const event of rest) journal.record(event);
    expect(pointsOf(open().tournament)).toEqual([2, 1, 0]);
  });
});

describe('a journal', () => {
  const FILE = 'tournaments/1.journal';

  function reopened(change) {
    const disk = new MemoryDisk();
    const codes = [];
    const open = () => new TournamentJournal(new Store(disk, new Timeline(), ({ code }) => codes.push(code)), () => {});
    const first = open();
    first.begin(tournamentOf(0, 3).plan, 0);
    for (const name of ['Ann', 'Bo', 'Cy']) first.record(entering(name));
    disk.files.set(FILE, change(disk.read(FILE)));
    return { journal: open(), disk, codes };
  }

  test('that is damaged is set aside, and goes on from the records before the damage', () => {
    const { journal, disk, codes } = reopened((text) => text.replace('"Bo"', '"Xo"'));
    expect(journal.tournament.entrants.map(({ name }) => name)).toEqual(['Ann']);
    expect(codes).toEqual(['damaged']);
    expect(disk.read(`${FILE}.aside`)).toContain('"Cy"');
  });

  test('of a later format is left alone, and the next tournament takes another file', () => {
    const { journal, disk, codes } = reopened((text) => text.replace('"format":3', '"format":4'));
    journal.begin(tournamentOf(0, 3).plan, 0);
    expect(codes).toEqual(['newer']);
    expect(disk.list('tournaments')).toEqual(['1.journal', '2.journal']);
  });

  test('that a full disk cut short is finished later, though the next tournament has begun', async () => {
    const { disk, store, time } = storeOn();
    const journal = new TournamentJournal(store, () => {});
    journal.begin(tournamentOf(0, 3).plan, 0);
    disk.failure = 'ENOSPC';
    journal.record(entering('Ann'));
    disk.failure = null;
    journal.begin(tournamentOf(0, 3).plan, 0);
    await time.pass(2100);
    expect(disk.read(FILE)).toContain('"Ann"');
    expect(store.isFailing).toBe(false);
  });

  test('does not report a tournament as synced once the next has replaced it', () => {
    const { disk, store } = storeOn();
    const [syncs, told] = [[], []];
    disk.wait = (finish) => syncs.push(finish);
    const journal = new TournamentJournal(store, () => {});
    for (const number of [1, 2]) {
      journal.begin(tournamentOf(0, 3).plan, 0);
      journal.whenSynced(() => told.push(number));
    }
    while (syncs.length > 0) syncs.pop()();
    expect(told.at(-1)).toBe(2);
  });
});
