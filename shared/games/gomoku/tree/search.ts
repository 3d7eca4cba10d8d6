import type { Color, Orientation, Point } from '../board';
import { makePoint, ORIENTATIONS, orient, PASS } from '../board';
import type { Line } from '../position';
import { type Collection, treeAt, WINNERS } from './collection';
import { NO_MOVE, NO_NODE, type NodeId, PASS_POINT, pointOfCode } from './nodes';
import { type Occurrence, PositionFinder } from './position-finder';
import { type TextId, textAt } from './texts';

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
  next: Continuations['next'];
  /** In the collection's order. */
  matches: GameMatch[];
}

const MAX_QUERY_CHARACTERS = 200;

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
  if (words.length === 0) return () => true;
  return (game) => words.every((word) => columns.some((column) => foldedAt(column[game]).includes(word)));
}

const emptyTotals = (): GameTotals => ({ games: 0, black: 0, white: 0, draw: 0 });

function addResult(score: GameTotals, winner: (typeof WINNERS)[number]): void {
  score.games++;
  // Named one by one, as a computed key is slow for hundreds of thousands of games.
  if (winner === 'black') score.black++;
  if (winner === 'white') score.white++;
  if (winner === 'draw') score.draw++;
}

/** Counts how the games that had a position went on, and how they ended. */
export class Continuations {
  private readonly byPoint = Array.from({ length: NO_MOVE }, emptyTotals);
  /** By the next point and the orientations that fit: the orientation that makes that point the lowest. */
  private readonly orientations = new Map<number, Orientation>();

  constructor(private readonly size: number) {}

  /** Gives the orientation in which the game's next move is the one that was counted. */
  add({ games, nodes }: Collection, game: number, { node, fits, orientation }: Occurrence): Orientation {
    const winner = WINNERS[games.winner[game]];
    const point = nodes.child[node] === NO_NODE ? NO_MOVE : pointOfCode(nodes.move[nodes.child[node]]);
    if (point === NO_MOVE) return orientation;
    const turn = point === PASS_POINT ? orientation : this.lowestTurn(point, fits);
    const next = point === PASS_POINT ? point : orient(this.size, point, turn);
    addResult(this.byPoint[next], winner);
    return turn;
  }

  /** The moves played next, on the position's board, commonest first. Moves that mirror each other count as one. */
  get next(): ({ move: string } & GameTotals)[] {
    const next = this.byPoint.map((totals, point) => ({
      move: point === PASS_POINT ? PASS : makePoint(this.size, point),
      ...totals,
    }));
    return next.filter(({ games }) => games > 0).sort((a, b) => b.games - a.games);
  }

  private lowestTurn(point: Point, fits: number): Orientation {
    const { size, orientations } = this;
    const known = orientations.get(256 * point + fits);
    if (known !== undefined) return known;
    const lower = (a: Orientation, b: Orientation): Orientation =>
      orient(size, point, b) < orient(size, point, a) ? b : a;
    const turn = ORIENTATIONS.filter((each) => fits & (1 << each)).reduce(lower);
    orientations.set(256 * point + fits, turn);
    return turn;
  }
}

export function searchGames(
  collection: Collection,
  { player = '', event = '', position }: GameQuery,
): GameSearchResult {
  const { games } = collection;
  const hasPlayer = wordFilter(collection, player, [games.black, games.white, games.nativeNames]);
  const hasEvent = wordFilter(collection, event, [games.event]);
  const finder = position && new PositionFinder(position);
  const continuations = new Continuations(position?.size ?? 0);
  const matches: GameMatch[] = [];
  for (let game = 0; game < games.count; game++) {
    if (!hasPlayer(game) || !hasEvent(game)) continue;
    const found = finder?.onMainLine(treeAt(collection, game));
    if (found) matches.push({ game, node: found.node, orientation: continuations.add(collection, game, found) });
    else if (!finder) matches.push({ game, node: games.root[game], orientation: 0 });
  }
  return { matches, next: continuations.next };
}
