import { tidy } from '../../base/schema';
import { followedBy } from '../../games/gomoku/board';
import { looksLikeProblem } from '../../games/gomoku/puzzles/problem-file';
import { openingOfLine } from '../../games/gomoku/records/projection';
import { notesOn } from '../../games/gomoku/records/record';
import { infoOf, type Tree, treeAt } from '../../games/gomoku/tree/collection';
import { annotationOf, detailsOf } from '../../games/gomoku/tree/details';
import { openingOf } from '../../games/gomoku/tree/opening-names';
import { rowsAround } from '../../games/gomoku/tree/rows';
import { searchGames } from '../../games/gomoku/tree/search';
import { childrenOf, endOf, hasNode, mainLine, moveOf } from '../../games/gomoku/tree/walk';
import { type GameSearch, MAX_COMMENT, MAX_LABEL, MAX_TITLE } from './requests';
import type { Study } from './study';
import { GAMES_PAGE, type GameHeading, type GamesFound, type GraphPoint, type MissedWin, type StudyView } from './view';

const SHOWN_NOTES = 50;

const short = (words: string, most = MAX_TITLE): string => tidy(words.slice(0, 2 * most), most);

export function headingOf(tree: Tree): GameHeading {
  const { players, winner, date, event } = infoOf(tree);
  return { players: { black: short(players.black), white: short(players.white) }, winner, date, event: short(event) };
}

function graphOf({ tree, review }: Study): GraphPoint[] | null {
  if (!review || !hasNode(tree, review.nodes[review.nodes.length - 1])) return null;
  return review.nodes.map((node, ply) => ({
    node,
    chance: review.chances[ply] ?? 0.5,
    quality: detailsOf(tree, node).quality ?? null,
  }));
}

function missedWinsOf(study: Study): MissedWin[] {
  const { nodes = [], missedWins = [] } = study.review ?? {};
  return missedWins
    .filter(({ ply }) => hasNode(study.tree, nodes[ply - 1]))
    .map(({ ply, better }) => ({ ply, position: study.lineTo(nodes[ply - 1]), key: better.at(0) }));
}

function wholeLineOf(study: Study): StudyView['whole'] {
  const { tree, end } = study;
  const { winner } = infoOf(tree);
  const isWon = end === endOf(tree, tree.root) && winner !== 'draw';
  return { line: study.lineTo(end), end, winner: isWon ? winner : null };
}

export function viewOf(study: Study): Omit<StudyView, 'key' | 'inPlay'> {
  const { tree, node, game, reading, file, settings, orientation } = study;
  const { canUndo, canRedo } = study.editor.changes;
  const line = study.lineTo(node);
  const { comment, labels, ...annotation } = annotationOf(tree, node);
  return {
    title: settings.title,
    storage: file.storage,
    holdsProblems: 'base64' in file.source && file.changes.length === 0 && looksLikeProblem(tree),
    heading: headingOf(tree),
    ruleNamed: infoOf(tree).ruleNamed,
    notes: notesOn(reading, game).slice(0, SHOWN_NOTES),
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
    annotation: {
      ...annotation,
      // One character too many tells the page that it has only the start.
      comment: comment.slice(0, MAX_COMMENT + 1),
      labels: Object.fromEntries(Object.entries(labels).map(([point, label]) => [point, short(label, MAX_LABEL)])),
    },
    next: childrenOf(tree, node).flatMap((child) => moveOf(tree, child) ?? []),
    opening: openingOf(line),
    openingRule: openingOfLine(tree, node),
    rows: rowsAround(tree, node),
    graph: graphOf(study),
    missedWins: missedWinsOf(study),
    canUndo,
    canRedo,
  };
}

/** A game found by position comes with the orientation in which it looks like the board on show. */
export function findGames(study: Study, { player, event, byPosition, offset }: GameSearch): GamesFound {
  const { collection } = study.reading;
  const position = byPosition ? study.lineTo(study.node) : undefined;
  const { matches, ...totals } = searchGames(collection, { player, event, position });
  const games = matches.slice(offset, offset + GAMES_PAGE).map((match) => {
    const tree = treeAt(collection, match.game);
    const node = byPosition ? match.node : endOf(tree, tree.root);
    const orientation = byPosition ? followedBy(match.orientation, study.orientation) : 0;
    return { game: match.game, node, orientation, ...headingOf(tree) };
  });
  return { ...totals, found: matches.length, games };
}
