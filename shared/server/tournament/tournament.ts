import * as v from 'valibot';
import { Id, Name, whole } from '../../base/schema';
import type { Seat } from '../../games/seat';
import { foldName } from '../../protocol/hall';
import { BoardResult, type Progress, TournamentPlan } from '../../protocol/tournament';

/* A tournament as plain data. A player is an index into `entrants`. */

/**
 * With `plain`, any bye scores a point, and the tie-breaks ignore unplayed rounds. It is kept for the events that
 * finished under it. With `fide-2023`, only a Swiss's bye scores, and its tie-breaks follow FIDE's rules of that year.
 */
const Scoring = v.picklist(['plain', 'fide-2023']);
export const SCORING = 'fide-2023';

export const TournamentHeader = v.object({ number: whole(1), date: whole(0), plan: TournamentPlan, scoring: Scoring });
export type TournamentHeader = v.InferOutput<typeof TournamentHeader>;

/** The profile that a player plays from: its id, and the hash of its key to the hall. */
const Device = v.object({ id: Id, key: v.string() });
export type Device = v.InferOutput<typeof Device>;

const Pairing = v.object({
  room: whole(1),
  /** By seat. Seat 0 opens. */
  players: v.pipe(v.array(whole(0)), v.length(2)),
  /** Names the game before it is created, so that it is created once. null on a wooden board. */
  match: v.nullable(Id),
});
export type Pairing = v.InferOutput<typeof Pairing>;

const Decider = v.picklist(['game', 'organiser', 'withdrawal']);
export type Decider = v.InferOutput<typeof Decider>;

export const TournamentEvent = v.variant('kind', [
  v.object({ kind: v.literal('enter'), name: Name, device: v.nullable(Device) }),
  v.object({ kind: v.literal('device'), player: whole(0), device: v.nullable(Device) }),
  v.object({ kind: v.picklist(['withdraw', 'return']), player: whole(0) }),
  /** It holds from the next pairing on. */
  v.object({ kind: v.literal('plan'), plan: TournamentPlan }),
  /** The next round, or the last one again. One that is `restored` from its games may follow results that are lost. */
  v.object({
    kind: v.literal('pair'),
    round: whole(1),
    boards: v.array(Pairing),
    byes: v.array(whole(0)),
    restored: v.optional(v.literal(true)),
  }),
  v.object({
    kind: v.literal('result'),
    round: whole(1),
    room: whole(1),
    result: BoardResult,
    by: Decider,
    /** The loser never came to the board. */
    unplayed: v.optional(v.literal(true)),
  }),
  v.object({ kind: v.picklist(['end', 'abandon', 'close']) }),
]);
export type TournamentEvent = v.InferOutput<typeof TournamentEvent>;

export interface Entrant {
  name: string;
  /** null for a player on a wooden board. */
  device: Device | null;
  withdrawn: boolean;
}

export interface PairedBoard extends Pairing {
  result: BoardResult | null;
  by: Decider | null;
  unplayed?: true;
}

export interface Round {
  boards: PairedBoard[];
  byes: number[];
}

/** The header with every event so far applied. It is never changed in place. */
export interface Tournament extends TournamentHeader {
  entrants: Entrant[];
  rounds: Round[];
  /** Boards that were paired, and then taken back by pairing again or by abandoning their round. */
  cancelled: PairedBoard[];
  /** The organiser has made the standings final. */
  ended: boolean;
  /** The organiser has taken it off the screens. */
  closed: boolean;
}

export const startTournament = (header: TournamentHeader): Tournament => ({
  ...header,
  entrants: [],
  rounds: [],
  cancelled: [],
  ended: false,
  closed: false,
});

export const playersOf = ({ boards, byes }: Round): number[] => [...boards.flatMap(({ players }) => players), ...byes];

export const activePlayers = ({ entrants }: Tournament): number[] =>
  entrants.flatMap(({ withdrawn }, player) => (withdrawn ? [] : player));

export const wasPaired = ({ rounds }: Tournament, player: number): boolean =>
  rounds.some((round) => playersOf(round).includes(player));

/** Someone who withdrew before their first round leaves no trace in the standings, and holds no name. */
export const isListed = (tournament: Tournament, player: number): boolean =>
  !tournament.entrants[player].withdrawn || wasPaired(tournament, player);

export function playerNamed(tournament: Tournament, name: string): number | null {
  const folded = foldName(name);
  const isTheirs = (entrant: Entrant, player: number): boolean =>
    foldName(entrant.name) === folded && isListed(tournament, player);
  const player = tournament.entrants.findIndex(isTheirs);
  return player < 0 ? null : player;
}

export function playerWithKey({ entrants }: Tournament, key: string): number | null {
  const player = entrants.findIndex(({ device }) => device?.key === key);
  return player < 0 ? null : player;
}

export function placeIn(round: Round | undefined, player: number): { board: PairedBoard; seat: Seat } | null {
  const board = round?.boards.find(({ players }) => players.includes(player));
  return board ? { board, seat: board.players.indexOf(player) } : null;
}

/** By player: whom they have been paired with. */
export function opponentsIn({ entrants, rounds }: Tournament): Set<number>[] {
  const opponents = entrants.map(() => new Set<number>());
  for (const { players } of rounds.flatMap(({ boards }) => boards)) {
    opponents[players[0]].add(players[1]);
    opponents[players[1]].add(players[0]);
  }
  return opponents;
}

/** The fewest rounds in which all who are still playing could meet. */
function roundsToMeet(tournament: Tournament): number {
  const active = activePlayers(tournament);
  const opponents = opponentsIn(tournament);
  const unmet = active.map((player) => active.filter((other) => other !== player && !opponents[player].has(other)));
  const games = unmet.flat().length / 2;
  if (games === 0) return 0;
  return Math.max(Math.ceil(games / Math.floor(active.length / 2)), ...unmet.map(({ length }) => length));
}

export const isPlaying = ({ rounds }: Tournament): boolean =>
  rounds.at(-1)?.boards.some(({ result }) => result === null) ?? false;

export function progressOf(tournament: Tournament): Progress {
  const { number, plan, ended } = tournament;
  const round = tournament.rounds.length;
  const planned = plan.system === 'swiss' ? plan.rounds : round + roundsToMeet(tournament);
  const rounds = ended ? round : planned;
  const stageAfterRound = round < rounds ? 'between' : 'finished';
  const stage = round === 0 ? 'entering' : isPlaying(tournament) ? 'playing' : stageAfterRound;
  return { number, system: plan.system, round, rounds, stage };
}
