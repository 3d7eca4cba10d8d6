import { opposite } from '../../games/seat';
import {
  type Board,
  type Overview,
  type Participation,
  type Progress,
  type Standing,
  scoreOf,
} from '../../protocol/tournament';
import { firstGameId, type Player } from '../../table/header';
import { type RankedPlayer, standingsOf } from './standings';
import {
  type PairedBoard,
  placeIn,
  playerNamed,
  playerWithKey,
  progressOf,
  type Round,
  type Tournament,
} from './tournament';

/** A player's round in the cross-table. */
export type Encounter =
  /** `opponent` is an index into the standings. `score` is null until there is a result. */
  | { kind: 'game'; opponent: number; opened: boolean; score: number | null }
  | { kind: 'bye' }
  /** Not yet entered, withdrawn, or left out for being absent. */
  | { kind: 'absent' };

export interface PlayerRow extends Standing {
  /** One for each round that has been paired. */
  encounters: Encounter[];
  /** The nickname under which their device is in the hall now, if it is. */
  user: string | null;
  /** They have no device, and play on a wooden board. */
  wooden: boolean;
}

export interface RoundView {
  /** `gameId` opens the game among the hall's. Only the present round's boards have their `game`. */
  boards: (Board & { gameId: string | null })[];
  byes: string[];
}

/** A tournament as its organiser sees it. */
export interface TournamentView extends Overview {
  date: number;
  byeScores: boolean;
  /** In the order of the standings. */
  players: PlayerRow[];
  /** The first round comes first. */
  history: RoundView[];
  /** Nobody has moved in the present round, and no result has come but by a withdrawal. */
  mayPairAgain: boolean;
  /** Those in the hall who are not entered. One who is `tooOld` cannot be, and one `onWood` has a wooden player's name. */
  outsiders: { name: string; tooOld: boolean; onWood: boolean }[];
}

export interface ExportedFile {
  name: string;
  /** To be saved as UTF-8. */
  content: string;
}

/** One state of a tournament in the forms in which it is shown. What is costly is worked out once. */
export class Description {
  readonly progress: Progress;
  readonly standings: RankedPlayer[];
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
    return { ...this.progress, settings: plan.settings, byes: this.namesOf(rounds.at(-1)?.byes ?? []) };
  }

  /** Every round. Only the last one's boards are asked for their game. */
  history(gameOf: (board: PairedBoard) => Board['game']): RoundView[] {
    const { rounds } = this.tournament;
    return rounds.map((round) => ({
      boards: round.boards.map((board) => ({
        ...this.board(board, round === rounds.at(-1) ? gameOf(board) : null),
        gameId: board.match && firstGameId(board.match),
      })),
      byes: this.namesOf(round.byes),
    }));
  }

  board({ room, players, match, result }: PairedBoard, game: Board['game']): Board {
    const names = players.map((player) => this.tournament.entrants[player].name);
    return { room, names, wooden: match === null, result, game };
  }

  encountersOf(player: number): Encounter[] {
    const encounters =
      this.encounters.get(player) ?? this.tournament.rounds.map((round) => this.encounter(round, player));
    this.encounters.set(player, encounters);
    return encounters;
  }

  participation({ key, player: user }: { key: string; player: Player }): Participation {
    const { tournament, progress, standings } = this;
    const player = playerWithKey(tournament, key);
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

  private namesOf(players: number[]): string[] {
    return players.map((player) => this.tournament.entrants[player].name);
  }
}
