import { type Failure, ok, type Result, refuse } from '../../base/result';
import { MAX_PLAYERS } from '../../protocol/tournament';
import {
  type Device,
  type Entrant,
  isListed,
  isPlaying,
  opponentsIn,
  placeIn,
  playerNamed,
  playersOf,
  playerWithKey,
  progressOf,
  type Round,
  type Tournament,
  type TournamentEvent,
  wasPaired,
} from './tournament';

type EventOf<Kind> = Extract<TournamentEvent, { kind: Kind }>;

const FINISHED = refuse('tournament-over', 'The tournament is over.', '比赛已经结束。');
export const NO_ROUND = refuse('no-round', 'No round has been paired yet.', '还没有编排任何一轮。');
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
const BAD_PAIRING = refuse('bad-pairing', 'That is not a possible pairing.', '这样的编排不成立。');
const DECIDED = refuse('decided', 'That board has a result already.', '该台已经有结果了。');

export const alreadyEntered = (name: string): Failure =>
  refuse('already-entered', `${name} is in the tournament already.`, `${name} 已经在比赛中了。`);

/** Refuses while any board of the present round lacks a result, and names those that do. */
function checkRoundOver(tournament: Tournament): Result<null> {
  if (!isPlaying(tournament)) return ok(null);
  const rooms = tournament.rounds.at(-1)?.boards.flatMap(({ room, result }) => (result ? [] : room)) ?? [];
  return refuse(
    'round-unfinished',
    `This round has no result yet in ${rooms.length > 1 ? 'rooms' : 'room'} ${rooms.join(', ')}.`,
    `本轮 ${rooms.join('、')} 号房间还没有结果。`,
  );
}

export function checkMayPair(tournament: Tournament): Result<null> {
  return progressOf(tournament).stage === 'finished' ? FINISHED : checkRoundOver(tournament);
}

const withEntrant = (tournament: Tournament, player: number, changes: Partial<Entrant>): Tournament => ({
  ...tournament,
  entrants: tournament.entrants.map((entrant, index) => (index === player ? { ...entrant, ...changes } : entrant)),
});

/** A device plays for one player. An entry of its own makes way if it has yet to be paired, or is finished with. */
function freeDevice(tournament: Tournament, device: Device | null): Result<Tournament> {
  const owner = device && playerWithKey(tournament, device.key);
  if (owner === null) return ok(tournament);
  const { name, withdrawn } = tournament.entrants[owner];
  const isFinishedWith = withdrawn && placeIn(tournament.rounds.at(-1), owner)?.board.result !== null;
  if (wasPaired(tournament, owner) && !isFinishedWith) return alreadyEntered(name);
  return ok(withEntrant(tournament, owner, { device: null, withdrawn: true }));
}

function enter(before: Tournament, { name, device }: EventOf<'enter'>): Result<Tournament> {
  if (progressOf(before).stage === 'finished') return FINISHED;
  const freed = freeDevice(before, device);
  if (!freed.ok) return freed;
  const tournament = freed.value;
  if (playerNamed(tournament, name) !== null) return alreadyEntered(name);
  const { entrants } = tournament;
  const entrant = { name, device, withdrawn: false };
  const unused = entrants.findIndex((each, player) => !each.device && !isListed(tournament, player));
  if (unused >= 0) return ok(withEntrant(tournament, unused, entrant));
  return entrants.length < MAX_PLAYERS ? ok({ ...tournament, entrants: [...entrants, entrant] }) : FULL;
}

function changeDevice(tournament: Tournament, { player, device }: EventOf<'device'>): Result<Tournament> {
  const freed = freeDevice(withEntrant(tournament, player, { device: null }), device);
  return freed.ok ? ok(withEntrant(freed.value, player, { device })) : freed;
}

function pair(tournament: Tournament, { round, boards, byes, restored }: EventOf<'pair'>): Result<Tournament> {
  const earlier = { ...tournament, rounds: tournament.rounds.slice(0, round - 1) };
  const ready = restored ? ok(null) : checkMayPair(earlier);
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
  const { round, room, result, by, unplayed } = event;
  const board = tournament.rounds[round - 1]?.boards.find((each) => each.room === room);
  if (!board) {
    return refuse(
      'no-such-board',
      `Round ${round} has no game in room ${room}.`,
      `第 ${round} 轮没有 ${room} 号房间的对局。`,
    );
  }
  if (board.result && by !== 'organiser') return DECIDED;
  const decide = ({ boards, byes }: Round): Round => ({
    boards: boards.map((each) => (each === board ? { ...board, result, by, unplayed } : each)),
    byes,
  });
  return ok({ ...tournament, rounds: tournament.rounds.map(decide) });
}

function finish(tournament: Tournament, how: 'end' | 'close'): Result<Tournament> {
  const over = checkRoundOver(tournament);
  if (!over.ok) return over;
  if (how === 'close') return ok({ ...tournament, closed: true });
  return tournament.rounds.length > 0 ? ok({ ...tournament, ended: true }) : NO_ROUND;
}

/** The results so far stand. A round that has none is dropped with its byes, and with no round left nothing is shown. */
function abandon(tournament: Tournament): Result<Tournament> {
  const last = tournament.rounds.at(-1);
  if (!last) return NO_ROUND;
  if (progressOf(tournament).stage === 'finished') return FINISHED;
  const decided = last.boards.filter(({ result }) => result);
  const cancelled = [...tournament.cancelled, ...last.boards.filter(({ result }) => !result)];
  const rounds = [...tournament.rounds.slice(0, -1), ...(decided.length > 0 ? [{ ...last, boards: decided }] : [])];
  return ok({ ...tournament, rounds, cancelled, ended: true, closed: rounds.length === 0 });
}

/** A tournament's one reducer. Pairings are in the events, so a replay never pairs again. */
export function applyEvent(tournament: Tournament, event: TournamentEvent): Result<Tournament> {
  const isUnknown = 'player' in event && !(event.player in tournament.entrants && isListed(tournament, event.player));
  if (isUnknown) return NO_SUCH_PLAYER;
  switch (event.kind) {
    case 'enter':
      return enter(tournament, event);
    case 'device':
      return changeDevice(tournament, event);
    case 'withdraw':
    case 'return':
      return ok(withEntrant(tournament, event.player, { withdrawn: event.kind === 'withdraw' }));
    case 'plan':
      return progressOf(tournament).stage === 'finished' ? FINISHED : ok({ ...tournament, plan: event.plan });
    case 'pair':
      return pair(tournament, event);
    case 'result':
      return enterResult(tournament, event);
    case 'abandon':
      return abandon(tournament);
    case 'end':
    case 'close':
      return finish(tournament, event.kind);
  }
}
