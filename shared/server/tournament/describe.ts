import { opposite } from '../../games/seat';
import {
  type BoardPost,
  type Overview,
  type Participation,
  scoreOf,
  type TournamentProgress,
} from '../../protocol/tournament';
import { firstGameId, type Player } from '../../table/header';
import { byeScores, standingsOf } from './standings';
import type { PairedBoard, Round, Tournament } from './tournament';
import { namesOf, placeIn, playerNamed, playerWithKey, progressOf } from './tournament';

/** A player's round in the cross-table. */
export type Encounter =
  /** `opponent` is an index into the standings. `score` is null until there is a result. */
  | { kind: 'game'; opponent: number; opened: boolean; score: number | null }
  | { kind: 'bye' }
  /** Not yet entered, withdrawn, or left out for being absent. */
  | { kind: 'absent' };

export type EventView = ReturnType<Description['view']>;
export type RoundView = EventView['history'][number];

/** One state of a tournament as it is shown. It computes the standings once, as they are costly. */
export class Description {
  readonly progress: TournamentProgress;
  readonly standings: ReturnType<typeof standingsOf>;
  /** By player: their index in the standings. */
  private readonly rows: Map<number, number>;
  /** By player. */
  private readonly encounters = new Map<number, Encounter[]>();

  constructor(readonly tournament: Tournament) {
    this.progress = progressOf(tournament);
    this.standings = standingsOf(tournament);
    this.rows = new Map(this.standings.map(({ player }, row) => [player, row]));
  }

  get overview(): Overview {
    const { plan, rounds } = this.tournament;
    return { ...this.progress, settings: plan.settings, byes: namesOf(this.tournament, rounds.at(-1)?.byes ?? []) };
  }

  board({ room, players, match, result }: PairedBoard, game: BoardPost['game']): BoardPost {
    return { room, names: namesOf(this.tournament, players), wooden: match === null, result, game };
  }

  /** The standings and every round, as they are shown, printed and exported. */
  view(gameOf: (board: PairedBoard) => BoardPost['game'] = () => null) {
    const { tournament, standings } = this;
    return {
      ...this.overview,
      date: tournament.date,
      byeScores: byeScores(tournament),
      players: standings.map(({ player, standing }) => ({ ...standing, encounters: this.encountersOf(player) })),
      history: tournament.rounds.map((round) => ({
        /** Only the present round's boards have their `game`. `gameId` opens it in the hall's archive. */
        boards: round.boards.map((board) => ({
          ...this.board(board, round === tournament.rounds.at(-1) ? gameOf(board) : null),
          gameId: board.match && firstGameId(board.match),
          unplayed: board.unplayed === true,
        })),
        byes: namesOf(tournament, round.byes),
      })),
    };
  }

  /** One for each round that has been paired. */
  private encountersOf(player: number): Encounter[] {
    const encounters =
      this.encounters.get(player) ?? this.tournament.rounds.map((round) => this.encounter(round, player));
    this.encounters.set(player, encounters);
    return encounters;
  }

  /** A place goes by its device. Once it is no longer played it goes by a member's name, as devices are shared and lost. */
  participation({ key, player: user, member }: { key: string; player: Player; member?: object | null }): Participation {
    const { tournament, progress, standings } = this;
    const ofDevice = playerWithKey(tournament, key);
    const isDone = progress.stage === 'finished' || (ofDevice !== null && tournament.entrants[ofDevice].withdrawn);
    const player = member && isDone ? playerNamed(tournament, user.name) : ofDevice;
    const standing = player === null ? undefined : standings[this.rows.get(player) ?? -1]?.standing;
    const place = player === null ? null : placeIn(tournament.rounds.at(-1), player);
    return {
      ...progress,
      status: player === null || !standing ? this.statusOutside(user.name) : this.statusOf(player, place?.board),
      name: standing?.name ?? null,
      opponent: place && tournament.entrants[place.board.players[opposite(place.seat)]].name,
      room: place?.board.room ?? null,
      seat: place?.seat ?? null,
      points: standing?.points ?? 0,
      rank: standing?.rank ?? null,
      players: standings.length,
    };
  }

  private statusOutside(name: string): Participation['status'] {
    const namesake = playerNamed(this.tournament, name);
    const isOnWood = namesake !== null && !this.tournament.entrants[namesake].device;
    return isOnWood && this.progress.stage !== 'finished' ? 'namesake' : 'outside';
  }

  private statusOf(player: number, board: PairedBoard | undefined): Participation['status'] {
    const { entrants, rounds } = this.tournament;
    const { stage } = this.progress;
    if (stage === 'finished') return 'finished';
    if (board && !board.result) return board.match ? 'playing' : 'wooden';
    if (entrants[player].withdrawn) return 'withdrawn';
    if (stage !== 'playing') return 'ready';
    return rounds.at(-1)?.byes.includes(player) ? 'bye' : 'waiting';
  }

  private encounter(round: Round, player: number): Encounter {
    const place = placeIn(round, player);
    if (!place) return { kind: round.byes.includes(player) ? 'bye' : 'absent' };
    const { board, seat } = place;
    const opponent = this.rows.get(board.players[opposite(seat)]) ?? 0;
    return { kind: 'game', opponent, opened: seat === 0, score: board.result && scoreOf(board.result, seat) };
  }
}
