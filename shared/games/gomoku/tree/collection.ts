import { type Color, fitsBoard, type Rule } from '../board';
import { createNode, emptyNodes, moveCode, NO_MOVE, NO_NODE, NODE_COLUMNS, type NodeId, type Nodes } from './nodes';
import { addText, emptyTexts, type Texts, textAt, withRoom } from './texts';

/** What a record says about a game as a whole. A text is empty where it says nothing. */
export interface GameInfo {
  size: number;
  rule: Rule;
  /** False where the record names no rule that Wuzi knows: `rule` is then freestyle until the player chooses. */
  ruleNamed: boolean;
  players: Record<Color, string>;
  winner: Color | 'draw' | null;
  /** YYYY-MM-DD. */
  date: string | null;
  event: string;
  /**
   * The rest, by SGF's names: `RO` is the round, `PC` the place, and our own `NB` and `NW` the players' names in their own
   * script. `RU`, `RE` and `DT` are kept only if they say more than `rule`, `winner` and `date`.
   */
  properties: Record<string, string>;
}

export const WINNERS = [null, 'black', 'white', 'draw'] as const;

/** `winner` is an index into `WINNERS`. From `black` on they are `TextId`s, and `rest` is what `makeRest` writes. */
const GAME_COLUMNS = ['root', 'size', 'winner', 'black', 'white', 'nativeNames', 'event', 'date', 'rest'] as const;
type GameColumn = (typeof GAME_COLUMNS)[number];
type Games = { count: number } & Record<GameColumn, Int32Array>;

/** Any number of games, as plain data in a few buffers. A study, a library and a database are each one of these. */
export interface Collection {
  games: Games;
  nodes: Nodes;
  texts: Texts;
}

/** One game of a collection. It holds no data of its own, so it is cheap to make. */
export interface Tree {
  collection: Collection;
  /** The game's index, from 0. */
  game: number;
  /** The first node, which holds no move. */
  root: NodeId;
  size: number;
}

export const emptyInfo = (size: number): GameInfo => ({
  size,
  rule: 'freestyle',
  ruleNamed: false,
  players: { black: '', white: '' },
  winner: null,
  date: null,
  event: '',
  properties: {},
});

export function emptyCollection(): Collection {
  const columns = Object.fromEntries(GAME_COLUMNS.map((column) => [column, new Int32Array(1)]));
  return { games: { count: 0, ...columns } as Games, nodes: emptyNodes(), texts: emptyTexts() };
}

/** The transfer list with which `postMessage` hands a collection to another thread without copying it. */
export function buffersOf({ games, nodes, texts }: Collection): ArrayBuffer[] {
  const arrays = [
    ...GAME_COLUMNS.map((column) => games[column]),
    ...NODE_COLUMNS.map((column) => nodes[column]),
    nodes.move,
    texts.units,
    texts.ends,
  ];
  return arrays.map(({ buffer }) => buffer as ArrayBuffer);
}

export const treeAt = (collection: Collection, game: number): Tree => ({
  collection,
  game,
  root: collection.games.root[game],
  size: collection.games.size[game],
});

export const treesOf = (collection: Collection): Tree[] =>
  Array.from({ length: collection.games.count }, (_, game) => treeAt(collection, game));

export function infoOf({ collection: { games, texts }, game, size }: Tree): GameInfo {
  const words = (column: GameColumn): string => textAt(texts, games[column][game]);
  const rest: Pick<GameInfo, 'rule' | 'ruleNamed' | 'properties'> = JSON.parse(words('rest'));
  return {
    size,
    players: { black: words('black'), white: words('white') },
    winner: WINNERS[games.winner[game]],
    date: words('date') || null,
    event: words('event'),
    ...rest,
  };
}

/** The rule that the game names, or else `assumed` if its board allows that. */
export function ruleOf(tree: Tree, assumed: Rule): Rule {
  const { rule, ruleNamed } = infoOf(tree);
  return !ruleNamed && fitsBoard(assumed, tree.size) ? assumed : rule;
}

/** The parts of a game's information that have no column of their own, as JSON. */
export const makeRest = ({ rule, ruleNamed, properties }: GameInfo): string =>
  JSON.stringify({ rule, ruleNamed, properties });

/** A root at which Black is to move. */
export const createRoot = (nodes: Nodes): NodeId => createNode(nodes, NO_NODE, moveCode(NO_MOVE, 'white'));

/** Appends a game: an empty board with Black to move, unless a reader has built its nodes under `root`. */
export function addGame(
  collection: Collection,
  info: GameInfo,
  root = createRoot(collection.nodes),
  store = (words: string) => addText(collection.texts, words),
): Tree {
  const { games } = collection;
  const game = games.count++;
  if (game === games.root.length) {
    for (const column of GAME_COLUMNS) games[column] = withRoom(games[column], games.count);
  }
  games.root[game] = root;
  games.size[game] = info.size;
  games.winner[game] = WINNERS.indexOf(info.winner);
  games.black[game] = store(info.players.black);
  games.white[game] = store(info.players.white);
  games.nativeNames[game] = store([info.properties.NB, info.properties.NW].filter(Boolean).join(' '));
  games.event[game] = store(info.event);
  games.date[game] = store(info.date ?? '');
  games.rest[game] = store(makeRest(info));
  return treeAt(collection, game);
}
