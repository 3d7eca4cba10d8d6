import { parsePoint, type Rule } from '../board';
import { type GameInfo, infoOf, type Tree } from '../tree/collection';
import { annotationOf, detailsOf, MARK_SHAPES, type MarkShape, type Quality } from '../tree/details';
import { colorOfCode, NO_MOVE, NO_NODE, type NodeId, PASS_POINT, pointOfCode } from '../tree/nodes';
import { pathTo, setsUp, toMoveAt } from '../tree/walk';
import {
  infoUnder,
  LARGEST_WITH_TT_PASS,
  LETTERS,
  makeSgfPoint,
  RESULT_VALUES,
  RULE_VALUES,
  SHAPE_NAMES,
} from './sgf-values';

const QUALITY_PROPERTIES: Record<Quality, string> = {
  good: 'TE[1]',
  interesting: 'IT[]',
  doubtful: 'DO[]',
  mistake: 'BM[1]',
  blunder: 'BM[2]',
};

/** Pieces are joined this many at a time, so that a library is never held as millions of small strings. */
const PIECES_IN_A_CHUNK = 16_384;

const property = (name: string, values: string[]): string =>
  values.length > 0 ? name + values.map((value) => `[${value.replace(/[\\\]]/g, '\\$&')}]`).join('') : '';

function makeInfo({ size, rule, ruleNamed, players, winner, date, event, properties }: GameInfo): string {
  const values = {
    RU: ruleNamed || rule !== 'freestyle' ? RULE_VALUES[rule] : '',
    PB: players.black,
    PW: players.white,
    DT: date,
    RE: winner && RESULT_VALUES[winner],
    EV: event,
    ...properties,
  };
  const written = Object.entries(values).map(([name, value]) => property(name, value ? [value] : []));
  return `GM[4]FF[4]CA[UTF-8]SZ[${size}]${written.join('')}`;
}

function makeMove(size: number, code: number): string {
  const point = pointOfCode(code);
  if (point === NO_MOVE) return '';
  const pass = size <= LARGEST_WITH_TT_PASS ? 'tt' : '';
  return `${LETTERS[colorOfCode(code)]}[${point === PASS_POINT ? pass : makeSgfPoint(size, point)}]`;
}

function hasDetails({ collection: { nodes } }: Tree, node: NodeId): boolean {
  if (nodes.details[node] || pointOfCode(nodes.move[node]) === NO_MOVE) return true;
  let child = nodes.child[node];
  while (child !== NO_NODE && !nodes.label[child]) child = nodes.sibling[child];
  return child !== NO_NODE;
}

function makeProperties(tree: Tree, node: NodeId): string {
  const move = makeMove(tree.size, tree.collection.nodes.move[node]);
  if (!hasDetails(tree, node)) return move;
  const at = (name: string): string => makeSgfPoint(tree.size, parsePoint(tree.size, name) ?? 0);
  const { setup = { black: [], white: [], empty: [] } } = detailsOf(tree, node);
  const { comment, labels, marks, quality } = annotationOf(tree, node);
  const marked = (shape: MarkShape): string[] => Object.keys(marks).filter((name) => marks[name] === shape);
  const labelled = Object.entries(labels).map(([name, label]) => `${at(name)}:${label}`);
  // An otherwise empty node gets a `PL`, because a reader drops a node with no properties.
  const statesTurn = setsUp(tree, node) || (!move && node !== tree.root && !tree.collection.nodes.details[node]);
  return [
    move,
    property('AB', setup.black.map(at)),
    property('AW', setup.white.map(at)),
    property('AE', setup.empty.map(at)),
    statesTurn ? `PL[${LETTERS[toMoveAt(tree, node)]}]` : '',
    quality ? QUALITY_PROPERTIES[quality] : '',
    ...MARK_SHAPES.map((shape) => property(SHAPE_NAMES[shape], marked(shape).map(at))),
    property('LB', labelled),
    property('C', comment ? [comment] : []),
  ].join('');
}

const makeRoot = (tree: Tree, info: GameInfo): string => `(;${makeInfo(info)}${makeProperties(tree, tree.root)}\n`;

/** `assumed` is the rule that the game was studied under. It is written if the record names none that we know. */
function infoToWrite(tree: Tree, assumed: Rule | undefined): GameInfo {
  const info = infoOf(tree);
  return assumed && !info.ruleNamed ? infoUnder(info, assumed) : info;
}

/** The whole tree as SGF, in pieces to be written one after another as UTF-8. The tree must not change meanwhile. */
export function* sgfChunks(tree: Tree, assumed?: Rule): Generator<string> {
  const { child, sibling, parent } = tree.collection.nodes;
  const isVariation = (node: NodeId): boolean => sibling[child[parent[node]]] !== NO_NODE;
  let pieces = [makeRoot(tree, infoToWrite(tree, assumed))];
  let node = child[tree.root];
  while (node !== NO_NODE) {
    pieces.push((isVariation(node) ? '(;' : ';') + makeProperties(tree, node));
    let next = child[node];
    for (let left = node; next === NO_NODE && left !== tree.root; left = parent[left]) {
      if (isVariation(left)) pieces.push(')');
      next = sibling[left];
    }
    node = next;
    if (pieces.length < PIECES_IN_A_CHUNK) continue;
    yield pieces.join('');
    pieces = [];
  }
  yield `${pieces.join('')})\n`;
}

/** Every variation, comment, label and mark. Games joined end to end are a collection. */
export const makeSgf = (tree: Tree): string => [...sgfChunks(tree)].join('');

/** Only the line to `node`, with its annotations. The result is kept if that is the whole main line. */
export function makeSgfOfLine(tree: Tree, node: NodeId, assumed?: Rule): string {
  const { child, parent } = tree.collection.nodes;
  const path = pathTo(tree, node).slice(1);
  const isWholeGame = child[node] === NO_NODE && path.every((step) => child[parent[step]] === step);
  const info = infoToWrite(tree, assumed);
  const undecided = { ...info, winner: null, properties: { ...info.properties, RE: '' } };
  const moves = path.map((step) => `;${makeProperties(tree, step)}`);
  return `${makeRoot(tree, isWholeGame ? info : undecided)}${moves.join('')})\n`;
}
