import * as v from 'valibot';
import { DONE, type Failure, Id, Name, ok, type Result, refuse, whole } from '../../base';
import type { Seat } from '../../games/seat';
import { foldName } from '../../protocol/hall';
import { BoardResult, MAX_PLAYERS, TournamentPlan, type TournamentProgress } from '../../protocol/tournament';

/* A tournament as plain data, and the reducer that applies events to it. A player is an index into `entrants`. */

/**
 * With `plain`, any bye scores a point, and the tie-breaks ignore unplayed rounds. It remains for tournaments that
 * finished under it. With `fide-2023`, only a bye in a Swiss scores, and tie-breaks follow FIDE's rules of that year.
 */
const Scoring = v.picklist(['plain', 'fide-2023']);
export const SCORING = 'fide-2023';

export const TournamentHeader = v.object({ number: whole(1), date: whole(0), plan: TournamentPlan, scoring: Scoring });
export type TournamentHeader = v.InferOutput<typeof TournamentHeader>;

/** The profile that a player plays from: its id, and the key that the hall knows it by. */
const Device = v.object({ id: Id, key: v.string() });
export type Device = v.InferOutput<typeof Device>;

const Pairing = v.object({
  room: whole(1),
  /** By seat. Seat 0 opens. */
  players: v.pipe(v.array(whole(0)), v.length(2)),
  /** The game's id is chosen at pairing, so that a restart cannot create it twice. null on a wooden board. */
  match: v.nullable(Id),
});
export type Pairing = v.InferOutput<typeof Pairing>;

const Decider = v.picklist(['game', 'organiser', 'withdrawal']);
export type Decider = v.InferOutput<typeof Decider>;

/** Formats 1 and 2 date no event. */
const Dated = v.optional(whole(0));

export const TournamentEvent = v.variant('kind', [
  v.object({ kind: v.literal('enter'), name: Name, device: v.nullable(Device), date: Dated }),
  v.object({ kind: v.literal('rename'), player: whole(0), name: Name, date: Dated }),
  v.object({ kind: v.literal('device'), player: whole(0), device: v.nullable(Device) }),
  v.object({ kind: v.picklist(['withdraw', 'return']), player: whole(0) }),
  /** The new plan applies from the next pairing on. */
  v.object({ kind: v.literal('plan'), plan: TournamentPlan }),
  /** Pairs the next round, or the last one again. A round `restored` from its games may follow an unfinished one. */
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
    /** The computer played for someone, or the organiser removed a player. */
    unrated: v.optional(v.literal(true)),
    date: Dated,
  }),
  v.object({ kind: v.picklist(['end', 'abandon', 'close']) }),
]);
export type TournamentEvent = v.InferOutput<typeof TournamentEvent>;

interface Entrant {
  name: string;
  /** When the name was entered, which says whose it was. */
  date?: number;
  /** null for a player on a wooden board. */
  device: Device | null;
  withdrawn: boolean;
}

export interface PairedBoard extends Pairing {
  result: BoardResult | null;
  by: Decider | null;
  unplayed?: true;
  unrated?: true;
  /** Of its first result. A correction keeps it. */
  date?: number;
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

export const namesOf = ({ entrants }: Tournament, players: number[]): string[] =>
  players.map((player) => entrants[player].name);

/** A player's name, and when it was entered. */
export const datedName = ({ entrants, date }: Tournament, player: number): { name: string; date: number } => ({
  name: entrants[player].name,
  date: entrants[player].date ?? date,
});

export const activePlayers = ({ entrants }: Tournament): number[] =>
  entrants.flatMap(({ withdrawn }, player) => (withdrawn ? [] : player));

export const wasPaired = ({ rounds }: Tournament, player: number): boolean =>
  rounds.some((round) => playersOf(round).includes(player));

/** A player who withdrew before their first round is not in the standings, and their name is free again. */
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
  const toMeet = active.map((player) => active.filter((other) => other !== player && !opponents[player].has(other)));
  const games = toMeet.flat().length / 2;
  if (games === 0) return 0;
  return Math.max(Math.ceil(games / Math.floor(active.length / 2)), ...toMeet.map(({ length }) => length));
}

/** The boards of the last round that was paired. */
export const presentBoards = ({ rounds }: Tournament): PairedBoard[] => rounds.at(-1)?.boards ?? [];

export const isPlaying = (tournament: Tournament): boolean => presentBoards(tournament).some(({ result }) => !result);

export function progressOf(tournament: Tournament): TournamentProgress {
  const { number, plan, ended } = tournament;
  const round = tournament.rounds.length;
  const planned = plan.system === 'swiss' ? plan.rounds : round + roundsToMeet(tournament);
  const rounds = ended ? round : planned;
  const stageAfterRound = round < rounds ? 'between' : 'finished';
  const stage = round === 0 ? 'entering' : isPlaying(tournament) ? 'playing' : stageAfterRound;
  return { number, system: plan.system, round, rounds, stage };
}

export const isFinished = (tournament: Tournament): boolean => progressOf(tournament).stage === 'finished';

type EventOf<Kind> = Extract<TournamentEvent, { kind: Kind }>;

const FINISHED = refuse('tournament-over', 'The tournament is over.', '比赛已经结束。');
export const NO_ROUND = refuse('no-round', 'No round has been paired yet.', '还没有配对任何一轮。');
export const NO_SUCH_PLAYER = refuse(
  'no-such-player',
  'Nobody of that name is in the tournament.',
  '比赛中没有这个人。',
);
const FULL = refuse(
  'tournament-full',
  `A tournament has at most ${MAX_PLAYERS} players.`,
  `比赛最多 ${MAX_PLAYERS} 人。`,
);
const BAD_PAIRING = refuse('bad-pairing', 'That is not a possible pairing.', '这样的配对不成立。');
const DECIDED = refuse('decided', 'That board has a result already.', '该台已经有结果了。');

export const alreadyEntered = (name: string): Failure =>
  refuse('already-entered', `${name} is in the tournament already.`, `${name} 已经在比赛中了。`);

function roundUnfinished(tournament: Tournament): Failure {
  const rooms = presentBoards(tournament).flatMap(({ room, result }) => (result ? [] : room));
  return refuse(
    'round-unfinished',
    `This round has no result yet in ${rooms.length > 1 ? 'rooms' : 'room'} ${rooms.join(', ')}.`,
    `本轮 ${rooms.join('、')} 号房间还没有结果。`,
  );
}

export function checkMayPair(tournament: Tournament): Result<null> {
  if (isFinished(tournament)) return FINISHED;
  return isPlaying(tournament) ? roundUnfinished(tournament) : DONE;
}

const withEntrant = (tournament: Tournament, player: number, changes: Partial<Entrant>): Tournament => ({
  ...tournament,
  entrants: tournament.entrants.map((entrant, index) => (index === player ? { ...entrant, ...changes } : entrant)),
});

/** Frees a device for another player, if its own was never paired, or has withdrawn and has no game in progress. */
function freeDevice(tournament: Tournament, device: Device | null): Result<Tournament> {
  const owner = device && playerWithKey(tournament, device.key);
  if (owner === null) return ok(tournament);
  const { name, withdrawn } = tournament.entrants[owner];
  const hasRetired = withdrawn && placeIn(tournament.rounds.at(-1), owner)?.board.result !== null;
  if (wasPaired(tournament, owner) && !hasRetired) return alreadyEntered(name);
  return ok(withEntrant(tournament, owner, { device: null, withdrawn: true }));
}

function enter(before: Tournament, { name, device, date }: EventOf<'enter'>): Result<Tournament> {
  if (isFinished(before)) return FINISHED;
  const freed = freeDevice(before, device);
  if (!freed.ok) return freed;
  const tournament = freed.value;
  if (playerNamed(tournament, name) !== null) return alreadyEntered(name);
  const { entrants } = tournament;
  const entrant = { name, date, device, withdrawn: false };
  const unused = entrants.findIndex((each, player) => !each.device && !isListed(tournament, player));
  if (unused >= 0) return ok(withEntrant(tournament, unused, entrant));
  return entrants.length < MAX_PLAYERS ? ok({ ...tournament, entrants: [...entrants, entrant] }) : FULL;
}

function pair(tournament: Tournament, { round, boards, byes, restored }: EventOf<'pair'>): Result<Tournament> {
  const earlier = { ...tournament, rounds: tournament.rounds.slice(0, round - 1) };
  const ready = restored ? DONE : checkMayPair(earlier);
  if (!ready.ok) return ready;
  const paired: Round = { boards: boards.map((board) => ({ ...board, result: null, by: null })), byes };
  const players = playersOf(paired);
  const opponents = opponentsIn(earlier);
  const isPossible =
    [0, 1].includes(round - tournament.rounds.length) &&
    new Set(players).size === players.length &&
    players.every((player) => tournament.entrants[player]?.withdrawn === false) &&
    boards.every(({ players: [one, other] }) => !opponents[one].has(other));
  if (!isPossible) return BAD_PAIRING;
  const cancelled = [...tournament.cancelled, ...(tournament.rounds[round - 1]?.boards ?? [])];
  return ok({ ...tournament, rounds: [...earlier.rounds, paired], cancelled });
}

/** Only the organiser replaces a result, so a game that is reported again after a crash changes nothing. */
function enterResult(tournament: Tournament, event: EventOf<'result'>): Result<Tournament> {
  const { round, room, result, by, unplayed, unrated } = event;
  const board = tournament.rounds[round - 1]?.boards.find((each) => each.room === room);
  if (!board) {
    return refuse(
      'no-such-board',
      `Round ${round} has no game in room ${room}.`,
      `第 ${round} 轮没有 ${room} 号房间的对局。`,
    );
  }
  if (board.result && by !== 'organiser') return DECIDED;
  const { date } = board.result ? board : event;
  const decide = ({ boards, byes }: Round): Round => ({
    boards: boards.map((each) => (each === board ? { ...board, result, by, unplayed, unrated, date } : each)),
    byes,
  });
  return ok({ ...tournament, rounds: tournament.rounds.map(decide) });
}

/** Keeps the results so far. A last round without any is dropped, and a tournament left with no round is closed. */
function abandon(tournament: Tournament): Result<Tournament> {
  const last = tournament.rounds.at(-1);
  if (!last) return NO_ROUND;
  if (isFinished(tournament)) return FINISHED;
  const decided = last.boards.filter(({ result }) => result);
  const cancelled = [...tournament.cancelled, ...last.boards.filter(({ result }) => !result)];
  const rounds = [...tournament.rounds.slice(0, -1), ...(decided.length > 0 ? [{ ...last, boards: decided }] : [])];
  return ok({ ...tournament, rounds, cancelled, ended: true, closed: rounds.length === 0 });
}

/** The events contain the pairings, so replaying them never draws a round again. */
export function applyTournamentEvent(tournament: Tournament, event: TournamentEvent): Result<Tournament> {
  const isUnknown = 'player' in event && !(event.player in tournament.entrants && isListed(tournament, event.player));
  if (isUnknown) return NO_SUCH_PLAYER;
  switch (event.kind) {
    case 'enter':
      return enter(tournament, event);
    case 'rename': {
      const { player, name, date } = event;
      const isTaken = (playerNamed(tournament, name) ?? player) !== player;
      return isTaken ? alreadyEntered(name) : ok(withEntrant(tournament, player, { name, date }));
    }
    case 'device': {
      const freed = freeDevice(withEntrant(tournament, event.player, { device: null }), event.device);
      return freed.ok ? ok(withEntrant(freed.value, event.player, { device: event.device })) : freed;
    }
    case 'withdraw':
    case 'return':
      return ok(withEntrant(tournament, event.player, { withdrawn: event.kind === 'withdraw' }));
    case 'plan':
      return isFinished(tournament) ? FINISHED : ok({ ...tournament, plan: event.plan });
    case 'pair':
      return pair(tournament, event);
    case 'result':
      return enterResult(tournament, event);
    case 'abandon':
      return abandon(tournament);
    case 'end':
      if (isPlaying(tournament)) return roundUnfinished(tournament);
      return tournament.rounds.length > 0 ? ok({ ...tournament, ended: true }) : NO_ROUND;
    case 'close':
      return isPlaying(tournament) ? roundUnfinished(tournament) : ok({ ...tournament, closed: true });
  }
}
