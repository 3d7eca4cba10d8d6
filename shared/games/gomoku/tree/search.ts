import type { Color, Orientation, Point } from '../board';
import { COLORS, colorAt, makePoint, ORIENTATIONS, orient, PASS, parsePoint } from '../board';
import { type Line, positionOf } from '../position';
import { type Collection, treeAt, WINNERS } from './collection';
import { detailsOf } from './details';
import { MOVE_CODES, moveCode, NO_MOVE, NO_NODE, type NodeId, PASS_POINT, pointOfCode } from './nodes';
import { type TextId, textAt } from './texts';
import { toMoveAt } from './walk';

/** A game must fit every part that is given. Words match anywhere in a name, whatever their case, accents and order. */
interface GameQuery {
  /** Words from either player's name or both. */
  player?: string;
  event?: string;
  /** The game must reach these stones and side to move on a main line by any order of moves, in any orientation. */
  position?: Line;
}

interface GameMatch {
  game: number;
  /** Where the game has the position; without one, its root. */
  node: NodeId;
  /** Turns the game's points into the query's. */
  orientation: Orientation;
}

/** How many games there are, and how many of them each side won or were drawn. The rest have no result. */
type GameTotals = Record<'games' | Color | 'draw', number>;

interface GameSearchResult {
  /** In the collection's order. */
  matches: GameMatch[];
  score: GameTotals;
  /** The moves played next, on the query's board, commonest first. Moves that mirror each other count as one. */
  next: ({ move: string } & GameTotals)[];
}

const MAX_QUERY_CHARACTERS = 200;
const ALL_ORIENTATIONS = 0xff;

const folded = (words: string): string => words.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** Whether each of the words is in the game's text in one of `columns`. A text that recurs is folded once. */
function wordFilter({ texts }: Collection, query: string, columns: Int32Array[]): (game: number) => boolean {
  const words = folded(query.slice(0, MAX_QUERY_CHARACTERS)).match(/[^\s,]+/g) ?? [];
  const known = new Map<TextId, string>();
  function foldedAt(id: TextId): string {
    const name = known.get(id) ?? folded(textAt(texts, id));
    known.set(id, name);
    return name;
  }
  return (game) => words.every((word) => columns.some((column) => foldedAt(column[game]).includes(word)));
}

/** Finds where a game has the position, with a bit for each orientation that fits. Most games fail within a few moves. */
function positionFinder(collection: Collection, line: Line): (game: number) => [NodeId, number] | null {
  const { games, nodes } = collection;
  const position = positionOf(line);
  const { size } = position;
  const stones = position.cells.filter(Boolean).length;
  const fitting = new Uint8Array(MOVE_CODES);
  for (const point of position.cells.keys()) {
    for (const orientation of ORIENTATIONS) {
      const color = colorAt(position, orient(size, point, orientation));
      if (color) fitting[moveCode(point, color)] |= 1 << orientation;
    }
  }
  return (game) => {
    if (games.size[game] !== size) return null;
    const tree = treeAt(collection, game);
    let fits = ALL_ORIENTATIONS;
    let missing = stones;
    for (let node = tree.root; node !== NO_NODE; node = nodes.child[node]) {
      const point = pointOfCode(nodes.move[node]);
      if (point < PASS_POINT) {
        fits &= fitting[nodes.move[node]];
        missing--;
      }
      const setup = point === NO_MOVE ? detailsOf(tree, node).setup : undefined;
      if (setup && missing < stones) return null;
      for (const color of setup ? COLORS : []) {
        for (const name of setup?.[color] ?? []) fits &= fitting[moveCode(parsePoint(size, name) ?? 0, color)];
        missing -= setup?.[color].length ?? 0;
      }
      if (fits === 0) return null;
      if (missing === 0 && toMoveAt(tree, node) === position.toMove) return [node, fits];
    }
    return null;
  };
}

/** The move after `node` on the query's board. Of the orientations that fit, the one that gives the lowest point counts. */
function nextMove({ nodes }: Collection, size: number, node: NodeId, fits: number): [Point | null, Orientation] {
  const point = nodes.child[node] === NO_NODE ? NO_MOVE : pointOfCode(nodes.move[nodes.child[node]]);
  const fitting = ORIENTATIONS.filter((orientation) => fits & (1 << orientation));
  if (point >= PASS_POINT) return [point === PASS_POINT ? point : null, fitting[0]];
  const best = fitting.reduce((a, b) => (orient(size, point, b) < orient(size, point, a) ? b : a));
  return [orient(size, point, best), best];
}

const emptyTotals = (): GameTotals => ({ games: 0, black: 0, white: 0, draw: 0 });

function addResult(score: GameTotals, winner: (typeof WINNERS)[number]): GameTotals {
  score.games++;
  if (winner) score[winner]++;
  return score;
}

export function searchGames(
  collection: Collection,
  { player = '', event = '', position }: GameQuery,
): GameSearchResult {
  const { games } = collection;
  const hasPlayer = wordFilter(collection, player, [games.black, games.white, games.nativeNames]);
  const hasEvent = wordFilter(collection, event, [games.event]);
  const find = position ? positionFinder(collection, position) : null;
  const size = position?.size ?? 0;
  const matches: GameMatch[] = [];
  const score = emptyTotals();
  const scores = new Map<Point, GameTotals>();
  for (let game = 0; game < games.count; game++) {
    if (!hasPlayer(game) || !hasEvent(game)) continue;
    const found = find?.(game);
    if (found === null) continue;
    const winner = WINNERS[games.winner[game]];
    const [next, orientation] = found ? nextMove(collection, size, ...found) : ([null, 0] as const);
    matches.push({ game, node: found?.[0] ?? games.root[game], orientation });
    addResult(score, winner);
    if (next !== null) scores.set(next, addResult(scores.get(next) ?? emptyTotals(), winner));
  }
  const next = [...scores].map(([point, each]) => ({
    move: point === PASS_POINT ? PASS : makePoint(size, point),
    ...each,
  }));
  return { matches, score, next: next.sort((a, b) => b.games - a.games) };
}
