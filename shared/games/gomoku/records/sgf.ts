import { type Failure, type Result, refuse, type Text, text } from '../../../base';
import { type Color, EMPTY, makePoint, PASS, type Point, STONE, USUAL_SIZE } from '../board';
import { detailsOf, type NodeDetails, type Setup } from '../tree/details';
import { NO_MOVE, NO_NODE, type NodeId, PASS_POINT, pointOfCode } from '../tree/nodes';
import type { ReadingBuilder } from './builder';
import type { GameDraft } from './draft';
import { addAnnotation, checkInfo, isAnnotation, isInfoName, setInfo, sizeFrom } from './sgf-properties';
import { findGame, findRoot, type SgfProperty, SgfScanner, type SgfVisitor } from './sgf-tree';
import { LARGEST_WITH_TT_PASS, parseArea, parseSgfPoint } from './sgf-values';
import { keyword } from './values';
import { failAt, placesIn, quote } from './wording';

const SETUP_KINDS = new Map<string, keyof Setup>([
  ['AB', 'black'],
  ['AW', 'white'],
  ['AE', 'empty'],
]);
const MAX_INFO_PROPERTIES = 100;
const MAX_NAMES_LEFT_OUT = 10;

/** Ten characters can name 400 points, so rectangles have a limit of their own. */
const MAX_RECTANGLE_POINTS = 1_000_000;

const STRAY_MOVE = refuse(
  'sgf-syntax',
  'This move is outside the game’s “(” and “)”.',
  '这一手位于棋谱的“(”和“)”之外。',
);
const TOO_MANY_POINTS = refuse(
  'too-large',
  `Rectangles such as “aa:cc” may cover ${MAX_RECTANGLE_POINTS} points in a file at most.`,
  `一个文件中形如“aa:cc”的矩形最多包含 ${MAX_RECTANGLE_POINTS} 个点。`,
);

/** What the games of one file share. */
interface SgfFile {
  builder: ReadingBuilder;
  length: number;
  placeOf(offset: number): Text;
  /** How many points its rectangles have covered so far. */
  rectanglePoints: number;
}

const isMove = ({ name }: SgfProperty): boolean => name === 'B' || name === 'W';
const isSetup = ({ name, value }: SgfProperty): boolean => SETUP_KINDS.has(name) && value.trim() !== '';

/** Builds one game's tree from the nodes that the scanner finds. */
class SgfGameReader implements SgfVisitor {
  readonly draft: GameDraft;
  private readonly info = new Map<string, string>();
  private readonly leftOut = new Set<string>();
  /** The node at which the branch that has just closed starts. */
  private lastFork = NO_NODE;
  private isFirstNode = true;
  private hasPoints = false;
  /** A fault for which the whole game is refused, and not only one line cut. */
  private failure: Failure | null = null;

  constructor(private readonly file: SgfFile) {
    this.draft = file.builder.start(USUAL_SIZE);
  }

  openBranch(): void {
    const { draft } = this;
    const parent = draft.node;
    // An empty first branch keeps its place, or the second would become the main line.
    const followsEmptyBranch = !draft.isCut && parent === this.lastFork && !this.hasChild(parent);
    if (followsEmptyBranch && draft.canAdd(NO_MOVE)) {
      draft.add(NO_MOVE);
      draft.backTo(parent);
    }
    this.isFirstNode = false;
    this.lastFork = NO_NODE;
    draft.openBranch();
  }

  closeBranch(): void {
    this.lastFork = this.draft.closeBranch();
  }

  node(properties: SgfProperty[]): void {
    this.file.builder.progress(properties[0].offset / this.file.length);
    if (this.draft.isCut || this.failure) return;
    if (properties.every(isMove)) this.playAll(properties);
    else this.readMixed(properties);
    this.isFirstNode = false;
  }

  finish(): Result<GameDraft> {
    const { draft, leftOut } = this;
    setInfo(draft, this.info);
    const names = [...leftOut].join(', ');
    if (names)
      draft.addNote(
        text(`Some or all of these properties were left out: ${names}.`, `以下属性已全部或部分略去：${names}。`),
      );
    return this.failure ?? draft.finish();
  }

  /** Reads a node's game information first, then its set-up, moves and annotations, whatever their order in the file. */
  private readMixed(properties: SgfProperty[]): void {
    const annotations = properties.filter((property) => isAnnotation(property, this.isFirstNode));
    const stones = properties.filter(isSetup);
    const turn = properties.find(({ name }) => name === 'PL');
    const hasMove = properties.some(isMove);
    for (const property of properties) {
      const changesPosition = isMove(property) || SETUP_KINDS.has(property.name) || property.name === 'PL';
      if (!changesPosition && !isAnnotation(property, this.isFirstNode)) this.readInfo(property);
    }
    if (this.failure) return;
    const needsOwnNode = stones.length > 0 || (!hasMove && (turn !== undefined || annotations.length > 0));
    if (needsOwnNode && !this.isFirstNode && !this.add(NO_MOVE, properties[0])) return;
    if (stones.length > 0 && !this.setUp(stones)) return;
    if (turn && !hasMove) this.draft.setToMove(/^[w2]/.test(keyword(turn.value)) ? 'white' : 'black');
    if (this.playAll(properties) && annotations.length > 0) this.annotate(annotations);
  }

  private readInfo(property: SgfProperty): void {
    const { name, value, offset } = property;
    const { draft, info } = this;
    if (!value.trim() || info.get(name) === value) return;
    const isInfo = isInfoName(name) || (this.isFirstNode && /^[A-Z]+$/.test(name));
    const isKept = isInfo && draft.onMainLine && !info.has(name) && info.size < MAX_INFO_PROPERTIES;
    if (!isKept) {
      this.leaveOut(name);
      return;
    }
    info.set(name, value);
    const failure = name === 'SZ' ? this.resize(value) : checkInfo(draft, property, this.file.builder.isStoredEarlier);
    if (failure) this.failure ??= failAt(this.file.placeOf(offset), failure);
  }

  private resize(value: string): Failure | null {
    const size = sizeFrom(value);
    if (!size.ok) return size;
    if (size.value === this.draft.size) return null;
    if (this.hasPoints)
      return refuse('board-size', 'The board size comes after the first stones.', '棋盘大小出现在棋子之后。');
    this.draft.resize(size.value);
    return null;
  }

  private playAll(properties: SgfProperty[]): boolean {
    return properties.every((property) => !isMove(property) || this.play(property));
  }

  private play(property: SgfProperty): boolean {
    const { draft } = this;
    const { name, value } = property;
    const color = name === 'B' ? 'black' : 'white';
    let point = parseSgfPoint(draft.size, value);
    const word = point === null ? keyword(value) : null;
    if (word === '' || word === PASS || (word === 'tt' && draft.size <= LARGEST_WITH_TT_PASS)) point = PASS_POINT;
    this.hasPoints = true;
    if (color !== draft.toMove && draft.canAdd(point) && !this.giveTurn(color, property)) return false;
    return this.add(point, property);
  }

  /** A game, or a position that was set up, may start with either side. Later, a side moves twice only after a pass. */
  private giveTurn(color: Color, property: SgfProperty): boolean {
    const { draft } = this;
    const { collection } = this.file.builder;
    const hasNoMove = pointOfCode(collection.nodes.move[draft.node]) === NO_MOVE;
    if (hasNoMove && (draft.moves === 0 || detailsOf({ collection }, draft.node).setup)) {
      if (this.hasChild(draft.node) && !this.add(NO_MOVE, property)) return false;
      draft.setToMove(color);
      return true;
    }
    const number = draft.moves + 1;
    draft.addNote(
      text(
        `One side moves twice in a row, so move ${number} is read as a pass.`,
        `一方连走两手，第 ${number} 手按停一手读取。`,
      ),
    );
    return this.add(PASS_POINT, property);
  }

  private add(point: Point | null, property: SgfProperty): boolean {
    if (!this.draft.canAdd(point)) {
      return this.cut(property, () => this.draft.refusal(point, `${property.name}[${property.value}]`));
    }
    this.draft.add(point);
    return true;
  }

  private setUp(stones: SgfProperty[]): boolean {
    const { draft } = this;
    const { size } = draft;
    const kinds = new Map<Point, keyof Setup>();
    for (const property of stones) {
      const kind = SETUP_KINDS.get(property.name) ?? 'empty';
      const points = this.areaOf(property);
      if (!points) return this.cut(property, () => offBoard(size, property));
      for (const point of points) {
        const before = kinds.get(point) ?? 'empty';
        if (before !== 'empty' && kind !== 'empty' && before !== kind)
          return this.cut(property, () => twoColors(size, point));
        kinds.set(point, kind);
      }
    }
    const setup: Setup = { black: [], white: [], empty: [] };
    for (const [point, kind] of kinds) {
      const cell = kind === 'empty' ? EMPTY : STONE[kind];
      if (cell === draft.cells[point]) continue;
      draft.setCell(point, cell);
      setup[kind].push(makePoint(size, point));
    }
    this.file.builder.setDetails(draft.node, { setup });
    return true;
  }

  private annotate(annotations: SgfProperty[]): void {
    const { draft, file } = this;
    const details: NodeDetails = detailsOf(file.builder, draft.node);
    for (const property of annotations) {
      if (!addAnnotation(details, draft.size, property, () => this.areaOf(property))) this.leaveOut(property.name);
    }
    this.hasPoints ||= Boolean(details.labels);
    file.builder.setDetails(draft.node, details);
  }

  private areaOf({ value, offset }: SgfProperty): Point[] | null {
    const { file } = this;
    this.hasPoints = true;
    if (file.rectanglePoints > MAX_RECTANGLE_POINTS && value.includes(':')) {
      this.failure ??= failAt(file.placeOf(offset), TOO_MANY_POINTS);
      return null;
    }
    const points = parseArea(this.draft.size, value);
    if (points && points.length > 1) file.rectanglePoints += points.length;
    return points;
  }

  private cut({ offset }: SgfProperty, explain: () => Failure): false {
    this.draft.cut(() => failAt(this.file.placeOf(offset), explain()));
    return false;
  }

  private hasChild(node: NodeId): boolean {
    return this.file.builder.collection.nodes.child[node] !== NO_NODE;
  }

  private leaveOut(name: string): void {
    if (this.leftOut.size < MAX_NAMES_LEFT_OUT) this.leftOut.add(name);
  }
}

function offBoard(size: number, { name, value }: SgfProperty): Failure {
  const shown = quote(`${name}[${value}]`);
  return refuse(
    'off-board',
    `${shown} is not on the ${size}×${size} board.`,
    `${shown}不在 ${size}×${size} 的棋盘上。`,
  );
}

function twoColors(size: number, point: Point): Failure {
  const stone = makePoint(size, point);
  return refuse('occupied', `${stone} is set up as both black and white.`, `${stone} 同时摆了黑子和白子。`);
}

export const isSgf = (source: string): boolean => findGame(source, 0) >= 0 || /;\s*[bw]\[[a-z]{2}\]/i.test(source);

export function parseSgf(builder: ReadingBuilder, source: string): void {
  const file: SgfFile = { builder, length: source.length, placeOf: placesIn(source), rectanglePoints: 0 };

  /** Words around games are harmless, but moves there mean that a bracket is misplaced. */
  function checkOutside(from: number, nextGame: number): Failure | null {
    const between = source.slice(from, nextGame < 0 ? source.length : nextGame);
    const stray = between.search(/(?<![a-z])a?[bw][[［][a-z]{2}[\]］]/i);
    return stray < 0 ? null : failAt(file.placeOf(from + stray), STRAY_MOVE);
  }

  let start = findGame(source, 0);
  const strayFirst = checkOutside(0, start);
  if (strayFirst) {
    builder.add(strayFirst);
    start = findRoot(source, 0);
  }
  while (start >= 0 && !builder.isOverfull) {
    const reader = new SgfGameReader(file);
    const { end, fault } = new SgfScanner(source, start, reader).scan();
    const game = reader.finish();
    const next = fault ? -1 : findGame(source, end);
    const failure = fault ? failAt(file.placeOf(fault.offset), fault.failure) : checkOutside(end, next);
    builder.add(failure ?? game, reader.draft.info.players);
    start = failure ? findRoot(source, end) : next;
  }
}
