import path from 'node:path';
import { realWorld } from '../../electron/machine/world';
import { seeded, shuffled } from '../../shared/base';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { Club } from '../../shared/server/club/club';
import { Description } from '../../shared/server/tournament/describe';
import { TournamentJournal } from '../../shared/server/tournament/journal';
import { drawRound } from '../../shared/server/tournament/pairing';
import { Archive } from '../../shared/store/archive';
import { firstHeader } from '../../shared/table/header';
import { must } from '../../tests/support/must';
import { playOut, quickStore } from './stored-games';

const WEEK_MS = 7 * 24 * 3_600_000;
const ROUNDS = 5;
const EVENTS_IN_A_TERM = 12;

interface ClubSize {
  members: number;
  /** One a week, each a Swiss of five rounds. */
  events: number;
  entrants: number;
  /** On each evening, besides the tournament's. */
  freeGames: number;
}

/** Writes a club's data folder, in which the member with the lower number is the likelier to win. */
export function storeClub(dataDir: string, { members, events, entrants, freeGames }: ClubSize): string {
  const store = quickStore(path.join(dataDir, 'hall'));
  const random = seeded(1);
  let date = Date.now() - events * WEEK_MS;
  const world = { ...realWorld, date: () => date++ };
  const [archive, club] = [new Archive(store, world), new Club(store, world, undefined, () => {})];
  const tournaments = new TournamentJournal(store, () => {});
  const names = Array.from({ length: members }, (_, index) => `Pupil ${index + 1}`);
  must(club.addMembers(names));

  function play(pair: string[], mode: 'hall' | 'tournament', match = world.token(8)): 'first' | 'second' {
    const players = pair.map((name) => ({ id: world.token(8), name }));
    const header = firstHeader(world, {
      mode,
      settings: USUAL_GOMOKU,
      players,
      wishes: ['first', 'second'],
      host: null,
    });
    const room = { number: 1, keys: ['', ''] };
    const journal = archive.create({ ...header, match }, { role: 'hall', seat: null, status: 'open', room });
    const openerWins = random() < 0.5 + (names.indexOf(pair[1]) - names.indexOf(pair[0])) / (2 * members);
    playOut(journal, date % 100, openerWins ? 1 : 0);
    club.noteGame(journal);
    return openerWins ? 'first' : 'second';
  }

  for (let event = 0; event < events; event++, date += WEEK_MS) {
    if (event % EVENTS_IN_A_TERM === 0)
      must(club.saveTerm({ name: `Term ${event / EVENTS_IN_A_TERM + 1}`, from: date }));
    const present = shuffled(random, names).slice(0, entrants);
    for (let game = 0; game < freeGames; game++) play(shuffled(random, present).slice(0, 2), 'hall');
    tournaments.begin({ system: 'swiss', rounds: ROUNDS, settings: USUAL_GOMOKU }, world.date());
    for (const name of present) must(tournaments.record({ kind: 'enter', name, device: null, date: world.date() }));
    for (let round = 1; round <= ROUNDS && tournaments.latest; round++) {
      const { pairs, byes } = must(drawRound(tournaments.latest, [...present.keys()], random));
      const boards = pairs.map((players, index) => ({ room: index + 1, players, match: world.token(8) }));
      must(tournaments.record({ kind: 'pair', round, boards, byes }));
      for (const { room, players, match } of boards) {
        const result = play(
          players.map((player) => present[player]),
          'tournament',
          match,
        );
        must(tournaments.record({ kind: 'result', round, room, result, by: 'game', date: world.date() }));
      }
    }
    must(tournaments.record({ kind: 'close' }));
    if (tournaments.latest && event < events - 1) club.fileEvent(new Description(tournaments.latest));
  }
  return dataDir;
}
