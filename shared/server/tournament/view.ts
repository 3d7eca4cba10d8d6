import type { Board, Overview, Standing } from '../../protocol/tournament';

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
