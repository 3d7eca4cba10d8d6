import type { Text } from '../../base/text';
import type { Color, Orientation } from '../../games/gomoku/board';
import type { Line } from '../../games/gomoku/position';
import type { GameRecord } from '../../games/gomoku/records/record';
import type { GameInfo } from '../../games/gomoku/tree/collection';
import type { Annotation, Quality } from '../../games/gomoku/tree/details';
import type { NodeId } from '../../games/gomoku/tree/nodes';
import type { OpeningName } from '../../games/gomoku/tree/opening-names';
import type { MoveRow } from '../../games/gomoku/tree/rows';
import type { GameMatch, GameSearchResult } from '../../games/gomoku/tree/search';

/* All that the page is sent of a study. Its size depends on the line on show, and not on the tree. */

export interface GraphPoint {
  node: NodeId;
  /** Black's, from 0 to 1. */
  chance: number;
  quality: Quality | null;
}

export interface MissedWin {
  /** The number of the move that missed it. */
  ply: number;
  /** Before that move. */
  position: Line;
  /** The move that would have won. */
  key?: string;
}

export type GameHeading = Pick<GameInfo, 'players' | 'winner' | 'date' | 'event'>;

export interface StudyView {
  /** Differs for each study that is opened, and for each of its games. */
  key: string;
  /** Empty until it has one. */
  title: string;
  /** A study is stored from its first change on. */
  storage: 'unchanged' | 'saved' | 'failing';
  heading: GameHeading;
  ruleNamed: boolean;
  notes: Text[];
  /** The encoding that was assumed or chosen, where there is a choice. */
  encoding: string | null;
  games: number;
  game: number;
  orientation: Orientation;
  /** It is a network game that may yet be resumed, so the engine must not help. */
  inPlay: boolean;
  /** It is a file that seems to hold problems and has not been changed, so its answers are not shown unasked. */
  holdsProblems: boolean;

  node: NodeId;
  root: NodeId;
  line: Line;
  /** The node's own move. */
  move: string | null;
  /** The line on show, to its end. Only the main line has the game's winner. */
  whole: { line: Line; end: NodeId; winner: Color | null };
  isMainLine: boolean;
  annotation: Annotation;
  /** The moves that follow, the main one first. */
  next: string[];
  opening: OpeningName | null;
  /** The opening rule that the record names, and the fifth moves that were offered on the way to this node. */
  openingRule: Pick<GameRecord, 'opening' | 'offers'>;
  rows: MoveRow[];
  /** The last review, a point for each position. */
  graph: GraphPoint[] | null;
  missedWins: MissedWin[];
  canUndo: boolean;
  canRedo: boolean;
}

export interface StudyState {
  /** null while another screen is on show. */
  view: StudyView | null;
  /** A record that is being read, and how far, from 0 to 1. */
  reading: { name: string; fraction: number } | null;
}

export interface StudySummary {
  id: string;
  title: string;
  /** Of the last change, in calendar milliseconds. */
  date: number;
}

export const GAMES_PAGE = 50;

export interface GamesFound extends Omit<GameSearchResult, 'matches'> {
  found: number;
  games: (GameMatch & GameHeading)[];
}
