import type { Random } from '../../shared/base/random';
import { DEFAULT_SETTINGS } from '../../shared/games/registry';
import { drawRound } from '../../shared/server/tournament/pairing';
import {
  activePlayers,
  applyTournamentEvent,
  SCORING,
  startTournament,
  type Tournament,
  type TournamentEvent,
} from '../../shared/server/tournament/tournament';

/* Tournaments with no hall around them, for tests and for the benchmark. */

export function applied(before: Tournament, events: TournamentEvent[]): Tournament {
  return events.reduce((tournament, event) => {
    const next = applyTournamentEvent(tournament, event);
    if (!next.ok) throw new Error(next.problem.en);
    return next.value;
  }, before);
}

export const entering = (name: string): TournamentEvent => ({ kind: 'enter', name, device: null });

/** A Swiss of that many rounds, or else a round robin. */
export function tournamentOf(players: number, rounds?: number): Tournament {
  const system = rounds ? ({ system: 'swiss', rounds } as const) : ({ system: 'round-robin' } as const);
  const empty = startTournament({
    number: 1,
    date: 0,
    scoring: SCORING,
    plan: { ...system, settings: DEFAULT_SETTINGS },
  });
  return applied(
    empty,
    Array.from({ length: players }, (_, player) => entering(`P${player}`)),
  );
}

/** The next round's pairing, or null if none is left. */
export function pairing(tournament: Tournament, random: Random): TournamentEvent | null {
  const draw = drawRound(tournament, activePlayers(tournament), random);
  if (!draw.ok) return null;
  const boards = draw.value.pairs.map((players, index) => ({ room: index + 1, players, match: null }));
  return { kind: 'pair', round: tournament.rounds.length + 1, boards, byes: draw.value.byes };
}

/** A result for each board of the last round. One game in ten is drawn. */
export function results({ rounds }: Tournament, random: Random): TournamentEvent[] {
  return rounds[rounds.length - 1].boards.map(({ room }) => {
    const lot = random();
    const decided = lot < 0.55 ? 'first' : 'second';
    return { kind: 'result', round: rounds.length, room, result: lot < 0.1 ? 'draw' : decided, by: 'game' };
  });
}

/** With one more round paired and played, or null if no pairing is left. */
export function playedRound(tournament: Tournament, random: Random): Tournament | null {
  const event = pairing(tournament, random);
  const paired = event && applied(tournament, [event]);
  return paired && applied(paired, results(paired, random));
}
