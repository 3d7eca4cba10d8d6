import { tidy } from '../../base';
import { type Color, followedBy } from '../../games/gomoku/board';
import { type Assessment, finalAssessment } from '../../games/gomoku/engine/assessment';
import { type Line, positionOf } from '../../games/gomoku/position';
import { PositionKey } from '../../games/gomoku/position-key';
import { looksLikeProblem } from '../../games/gomoku/puzzles/problem-file';
import { openingOfLine } from '../../games/gomoku/records/projection';
import { notesOn } from '../../games/gomoku/records/record';
import { type GameInfo, infoOf, type Tree, treeAt } from '../../games/gomoku/tree/collection';
import { type Annotation, annotationOf, detailsOf } from '../../games/gomoku/tree/details';
import type { NodeId } from '../../games/gomoku/tree/nodes';
import { openingOf } from '../../games/gomoku/tree/opening-names';
import { type MoveRow, rowsAround } from '../../games/gomoku/tree/rows';
import { searchGames } from '../../games/gomoku/tree/search';
import { transpositionsOf } from '../../games/gomoku/tree/transpositions';
import { childrenOf, endOf, hasNode, mainLine, moveOf, parentOf } from '../../games/gomoku/tree/walk';
import { GAMES_PAGE, type GameSearch, MAX_COMMENT, MAX_LABEL, MAX_TITLE } from './requests';
import type { Study } from './study';

/* All that the page is sent of a study. Its size depends on the line on show, and not on the tree. */

export type StudyView = ReturnType<typeof viewOf>;
export type GraphPoint = NonNullable<StudyView['graph']>[number];
export type MissedWin = StudyView['missedWins'][number];
export type GamesFound = ReturnType<typeof findGames>;
export type GameHeading = Pick<GameInfo, 'players' | 'winner' | 'date' | 'event'>;

export interface StudyState {
  /** null while another screen is on show. */
  view: StudyView | null;
  /** A record that is being read, and how far, from 0 to 1. */
  reading: { name: string; fraction: number } | null;
}

const SHOWN_NOTES = 50;

const short = (words: string, most = MAX_TITLE): string => tidy(words.slice(0, 2 * most), most);

export function headingOf(tree: Tree): GameHeading {
  const { players, winner, date, event } = infoOf(tree);
  return { players: { black: short(players.black), white: short(players.white) }, winner, date, event: short(event) };
}

/** The last review, with a point for each position. `chance` is Black's, from 0 to 1. */
function graphOf({ tree, review }: Study) {
  if (!review || !hasNode(tree, review.nodes[review.nodes.length - 1])) return null;
  return review.nodes.map((node, ply) => ({
    node,
    chance: review.chances[ply] ?? 0.5,
    quality: detailsOf(tree, node).quality ?? null,
  }));
}

/** For each win that the last review found missed: the move's number, the position before it, and the winning move. */
function missedWinsOf(study: Study) {
  const { nodes = [], missedWins = [] } = study.review ?? {};
  return missedWins
    .filter(({ ply }) => hasNode(study.tree, nodes[ply - 1]))
    .map(({ ply, better }) => ({ ply, position: study.lineTo(nodes[ply - 1]), key: better.at(0) }));
}

/** The line on show, to its end. Only the main line has the game's winner. */
function wholeLineOf(study: Study): { line: Line; end: NodeId; winner: Color | null } {
  const { tree, end } = study;
  const { winner } = infoOf(tree);
  const isWon = end === endOf(tree, tree.root) && winner !== 'draw';
  return { line: study.lineTo(end), end, winner: isWon ? winner : null };
}

function withinLimits<T extends Pick<Annotation, 'comment' | 'labels'>>(annotation: T): T {
  const { comment, labels } = annotation;
  return {
    ...annotation,
    // One character over the limit tells the page that the comment is truncated.
    comment: comment.slice(0, MAX_COMMENT + 1),
    labels: Object.fromEntries(Object.entries(labels).map(([point, label]) => [point, short(label, MAX_LABEL)])),
  };
}

export const shownAnnotation = (tree: Tree, node: NodeId): Annotation => withinLimits(annotationOf(tree, node));

/** Each comes with the orientation in which its board looks like the one on show. */
function transpositionsIn({ tree, node, orientation }: Study) {
  return transpositionsOf(tree, node).map((other) => ({
    ...withinLimits(other),
    orientation: followedBy(other.orientation, orientation),
  }));
}

/** By node, the proved result of each listed position that has one. */
function proofsIn(study: Study, rows: MoveRow[]): Record<NodeId, NonNullable<Assessment['forced']>> {
  const { tree, findings } = study;
  const keys = new Map<NodeId, PositionKey>();
  const listed = findings.hasProofs ? rows.flatMap(({ moves }) => moves) : [];
  const proofs = listed.flatMap(({ node, move }) => {
    const before = keys.get(parentOf(tree, node) ?? node);
    const key = before && move !== null ? before.after(move) : PositionKey.of(positionOf(study.lineTo(node)));
    keys.set(node, key);
    const stored = findings.forcedAt(key);
    // The same stones may be reached by a foul, which ends the game.
    const forced = stored && (finalAssessment(positionOf(study.lineTo(node))) ?? { forced: stored }).forced;
    return forced ? [[node, forced] as const] : [];
  });
  return Object.fromEntries(proofs);
}

/** `key` differs for each opened study and each of its games. `inPlay` marks a network game that may yet be resumed. */
export function viewOf(study: Study, key: string, { inPlay, mayHelp }: { inPlay: boolean; mayHelp: boolean }) {
  const { tree, node, game, reading, file, settings, orientation } = study;
  const { canUndo, canRedo } = study.editor.changes;
  const line = study.lineTo(node);
  const rows = rowsAround(tree, node);
  return {
    key,
    inPlay,
    title: settings.title,
    storage: file.storage,
    /** The file seems to hold problems and has not been changed, so its answers are hidden until asked for. */
    holdsProblems: 'base64' in file.source && file.changes.length === 0 && looksLikeProblem(tree),
    heading: headingOf(tree),
    ruleNamed: infoOf(tree).ruleNamed,
    notes: notesOn(reading, game).slice(0, SHOWN_NOTES),
    /** The encoding that was assumed or chosen, where there is a choice. */
    encoding: settings.encoding ?? reading.assumedEncoding,
    games: reading.collection.games.count,
    game,
    orientation,
    node,
    root: tree.root,
    line,
    move: moveOf(tree, node),
    whole: wholeLineOf(study),
    isMainLine: mainLine(tree).includes(node),
    annotation: shownAnnotation(tree, node),
    /** The moves that follow, the main one first. */
    next: childrenOf(tree, node).flatMap((child) => moveOf(tree, child) ?? []),
    opening: openingOf(line),
    /** The opening rule that the record names, and the fifth moves that were offered on the way to this node. */
    openingRule: openingOfLine(tree, node),
    transpositions: transpositionsIn(study),
    rows,
    proofs: proofsIn(study, mayHelp ? rows : []),
    graph: graphOf(study),
    missedWins: missedWinsOf(study),
    canUndo,
    canRedo,
  };
}

/** A game that is found by position comes with the orientation that makes it match the board on show. */
export function findGames(study: Study, { player, event, byPosition, offset }: GameSearch) {
  const { collection } = study.reading;
  const position = byPosition ? study.lineTo(study.node) : undefined;
  const { matches, next } = searchGames(collection, { player, event, position });
  const games = matches.slice(offset, offset + GAMES_PAGE).map((match) => {
    const tree = treeAt(collection, match.game);
    const node = byPosition ? match.node : endOf(tree, tree.root);
    const orientation = byPosition ? followedBy(match.orientation, study.orientation) : 0;
    return { game: match.game, node, orientation, ...headingOf(tree) };
  });
  return { next, found: matches.length, games };
}
