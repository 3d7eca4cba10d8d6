import { ok, type Result } from '../base/result';
import type { Director } from '../server/hall/director';
import type { Handlers } from './bridge';
import type { OrganiserCall } from './hall-calls';
import { hallGames, openHallGame } from './hall-games';
import { NO_HALL, type Organiser } from './organiser';

export function organiserHandlers(organiser: Organiser): Handlers<OrganiserCall> {
  const direct = <T>(use: (director: Director) => Result<T>): Result<T> =>
    organiser.hall ? use(organiser.hall.hall.tournaments) : NO_HALL;

  return {
    openTournament: (plan) => direct((director) => director.open(plan)),
    pairRound: () => direct((director) => director.pairRound()),
    pairAgain: () => direct((director) => director.pairAgain()),
    enterResult: ({ round, room, result }) => direct((director) => director.enterResult(round, room, result)),
    addPlayer: (name) => direct(({ entries }) => entries.add(name)),
    withdrawPlayer: (name) => direct(({ entries }) => entries.withdraw(name)),
    handSeat: ({ name, to }) => direct(({ entries }) => entries.handSeat(name, to)),
    endTournament: () => direct((director) => director.end()),
    abandonTournament: () => direct((director) => director.abandon()),
    setTournamentClock: (settings) => direct((director) => director.setClock(settings)),
    closeTournament: () => direct((director) => director.close()),
    exportTournament: () => organiser.hall?.exportTournament() ?? NO_HALL,
    announce: (typed) => organiser.hall?.hall.announcer.announce(typed) ?? NO_HALL,
    fixRooms: (settings) => organiser.fixRooms(settings ?? undefined),
    hallGames: (offset) => (organiser.hall ? ok(hallGames(organiser.hall.hall.archive, offset)) : NO_HALL),
    openHallGame: (id) => (organiser.hall ? openHallGame(organiser.hall.hall.archive, id) : NO_HALL),
  };
}
