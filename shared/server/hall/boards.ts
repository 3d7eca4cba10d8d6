import { ok, problem, type Result, refuse } from '../../base';
import type { BySeat } from '../../games/seat';
import { MAX_ROOMS } from '../../protocol/hall';
import type { RoomGame } from '../../protocol/room-game';
import type { BoardResult } from '../../protocol/tournament';
import type { RoundOfGame } from '../../store/local-state';
import { firstGameId, firstHeader } from '../../table/header';
import type { Table } from '../../table/table';
import { namesOf, type PairedBoard, type Pairing, presentBoards, type Tournament } from '../tournament/tournament';
import type { HallContext } from './context';
import { describeGame } from './describe-game';
import type { Room } from './room';

const NO_ROOMS = refuse(
  'no-rooms',
  `The round needs more free rooms than a hall of ${MAX_ROOMS} has left.`,
  `本轮所需的空房间超出了大厅 ${MAX_ROOMS} 个房间的上限。`,
);

const ABANDONED = problem(
  'abandoned',
  'The organiser has abandoned the tournament, so your game has no result.',
  '管理员已中止比赛，你的对局不计胜负。',
);

function presentRound(tournament: Tournament): RoundOfGame {
  const { number, date, plan, rounds } = tournament;
  const { boards, byes } = rounds[rounds.length - 1];
  const wooden = boards.flatMap(({ room, players, match }) =>
    match ? [] : { room, names: namesOf(tournament, players) },
  );
  return { tournament: { number, date, plan }, number: rounds.length, byes: namesOf(tournament, byes), wooden };
}

/** Opens a tournament's games in a hall's rooms, seats their players, and applies the organiser's results to them. */
export class Boards {
  /** By match: the final positions of the games that are no longer in a room. */
  private readonly finalPositions = new Map<string, RoomGame | null>();
  /** By match: the result that `decideGames` last applied to its game. */
  private readonly decided = new Map<string, BoardResult | null>();

  constructor(private readonly hall: HallContext) {}

  /** Assigns each pair a room, skipping those in which only unpaired users sit. Wooden boards are numbered last. */
  assign({ entrants }: Tournament, pairs: BySeat<number>[]): Result<Pairing[]> {
    const keys = new Set(pairs.flat().map((player) => entrants[player].device?.key));
    const isWooden = (pair: BySeat<number>): boolean => pair.some((player) => !entrants[player].device);
    const isAvailable = (room: Room | undefined): boolean =>
      !room?.inUse || room.match !== null || room.occupants.some(({ key }) => keys.has(key));
    let room = 0;
    const boards = [...pairs.filter((pair) => !isWooden(pair)), ...pairs.filter(isWooden)].map((players) => {
      do room++;
      while (!isAvailable(this.hall.rooms.all[room - 1]));
      return { room, players, match: isWooden(players) ? null : this.hall.world.token(8) };
    });
    return room > MAX_ROOMS ? NO_ROOMS : ok(boards);
  }

  /**
   * Updates the rooms to match the saved tournament. It is idempotent, so whatever a crash left half done is finished
   * by the next call.
   */
  arrange(latest: Tournament | null): void {
    const tournament = latest?.closed ? null : latest;
    const boards = tournament ? presentBoards(tournament).filter(({ match }) => match) : [];
    const matches = new Set(boards.map(({ match }) => match));
    if (latest) this.decideGames(latest);
    const why = latest?.ended ? ABANDONED : undefined;
    for (const room of this.hall.rooms.all) if (room.match && !matches.has(room.match)) room.clear(why);
    for (const match of this.finalPositions.keys()) if (!matches.has(match)) this.finalPositions.delete(match);
    if (!tournament || boards.length === 0) return;
    // Keep one more room for the users who are not playing.
    this.hall.rooms.extendTo(Math.min(MAX_ROOMS, Math.max(...boards.map(({ room }) => room)) + 1));
    for (const board of boards) {
      if (!board.result && !this.tableOf(board)) this.openGame(tournament, board);
      const room = this.roomOf(board);
      if (!room?.isContested || board.result) continue;
      // A game that was begun under a tournament journal of format 1 has no record of its round.
      const journal = room.host?.journal;
      if (journal?.local.role === 'hall' && !journal.local.round) journal.update({ round: presentRound(tournament) });
      this.seatPlayers(tournament, board, room);
    }
  }

  /** The board's table as spectators see it. */
  tableOf(board: PairedBoard): Table | null {
    const hosted = this.roomOf(board)?.host?.publicTable;
    if (hosted || !board.match) return hosted ?? null;
    return this.hall.archive.open(firstGameId(board.match))?.tableFor(null) ?? null;
  }

  /** The board's game as the lobby shows it. */
  gameOf(board: PairedBoard): RoomGame | null {
    const { match } = board;
    const room = this.roomOf(board);
    if (room || !match) return room?.postedGame ?? null;
    if (!this.finalPositions.has(match)) {
      const table = this.tableOf(board);
      if (table || board.result) this.finalPositions.set(match, table && describeGame(table));
    }
    return this.finalPositions.get(match) ?? null;
  }

  private roomOf({ room, match }: PairedBoard): Room | null {
    const found = this.hall.rooms.all.at(room - 1);
    return match && found?.match === match ? found : null;
  }

  /** Applies to each game the result that was recorded for its board. A cancelled win by withdrawal is annulled. */
  decideGames({ rounds, cancelled }: Tournament): void {
    const decided = rounds.flatMap(({ boards }) => boards).filter(({ result, by }) => result && by !== 'game');
    const annulled = cancelled.filter(({ by }) => by === 'withdrawal').map(({ match }) => ({ match, result: null }));
    for (const { match, result } of [...decided, ...annulled]) {
      if (!match || this.decided.get(match) === result) continue;
      this.decided.set(match, result);
      this.finalPositions.delete(match);
      this.hall.rooms.decide(match, result);
    }
  }

  private openGame(tournament: Tournament, { room, players, match }: PairedBoard): void {
    const { world, rooms } = this.hall;
    const { plan, entrants } = tournament;
    const seated = players.map((player) => entrants[player]);
    const header = firstHeader(world, {
      mode: 'tournament',
      settings: plan.settings,
      players: seated.map(({ device, name }) => ({ id: device?.id ?? world.token(8), name })),
      wishes: ['first', 'second'],
      host: null,
    });
    const keys = seated.map(({ device }) => device?.key ?? '');
    rooms.all[room - 1].reserve({ ...header, match: match ?? header.match }, keys, presentRound(tournament));
  }

  private seatPlayers({ entrants }: Tournament, { players }: PairedBoard, room: Room): void {
    for (const [seat, player] of players.entries()) {
      const key = entrants[player].device?.key;
      if (key === undefined) continue;
      room.handOver(seat, key);
      const user = this.hall.roster.withKey(key);
      if (!user || !room.isAttending(user, seat)) this.hall.rooms.summon(key, user, room);
    }
  }
}
