import { type Failure, ok, type Result, refuse } from '../../../base/result';
import { text } from '../../../base/text';
import {
  COLORS,
  type Color,
  colorAt,
  coordinates,
  EMPTY,
  makePoint,
  otherColor,
  PASS,
  type Point,
  parsePoint,
  pointAt,
  STONE,
} from '../board';
import { addMove, addNote, finish, type RecordDraft, toMove } from './draft';
import { type GameRecord, MAX_GAMES } from './record';
import { keyword, makeInfo, parseInfo } from './sgf-info';
import { findGame, parseTree, type SgfProperty, type SgfTree } from './sgf-tree';
import { atGame, atOffset, failAt, quote, VARIATIONS_LEFT_OUT } from './wording';

const LETTERS: Record<Color, string> = { black: 'B', white: 'W' };
const SETUP_NAMES = ['AB', 'AW', 'AE'];

/** Column, then row, with `aa` at the top left. */
const parseSgfPoint = (size: number, word: string): Point | null =>
  word.length === 2 ? pointAt(size, word.charCodeAt(0) - 97, word.charCodeAt(1) - 97) : null;

function makeSgfPoint(size: number, name: string): string {
  const point = parsePoint(size, name);
  return point === null ? '' : String.fromCharCode(...coordinates(size, point).map((line) => 97 + line));
}

/** One point, or all of a rectangle such as `aa:cc`. */
function parseArea(size: number, word: string): Point[] | null {
  const corners = word.split(':').map((corner) => parseSgfPoint(size, corner));
  if (corners.length > 2 || !corners.every((corner) => corner !== null)) return null;
  const [x1, y1] = coordinates(size, corners[0]);
  const [x2, y2] = coordinates(size, corners[corners.length - 1]);
  const span = (a: number, b: number) =>
    Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);
  return span(y1, y2).flatMap((y) => span(x1, x2).map((x) => y * size + x));
}

function setUp(draft: RecordDraft, { name, value }: SgfProperty): Failure | null {
  const { size, cells, setup } = draft;
  const word = keyword(value);
  if (!word) return null;
  if (draft.moves.length > 0) {
    return refuse(
      'late-setup',
      `${name} changes the board after move ${draft.moves.length}; Wuzi takes setup stones only before the first move.`,
      `${name} 在第 ${draft.moves.length} 手之后改动盘面；五子只支持在第一手之前摆子。`,
    );
  }
  const points = parseArea(size, word);
  if (!points) {
    const shown = quote(`${name}[${value}]`);
    return refuse(
      'off-board',
      `${shown} is not on the ${size}×${size} board.`,
      `${shown}不在 ${size}×${size} 棋盘上。`,
    );
  }
  const color = COLORS.find((each) => name === `A${LETTERS[each]}`);
  for (const point of points) {
    const stone = makePoint(size, point);
    const before = colorAt(draft, point);
    if (color && before === otherColor(color)) {
      return refuse('occupied', `${stone} is set up as both black and white.`, `${stone} 同时摆了黑子和白子。`);
    }
    if (color && !before) setup[color].push(stone);
    if (!color && before) setup[before] = setup[before].filter((each) => each !== stone);
    cells[point] = color ? STONE[color] : EMPTY;
  }
  return null;
}

function play(draft: RecordDraft, color: Color, { name, value }: SgfProperty): Failure | null {
  if (draft.moves.length === 0) draft.first = color;
  if (color !== toMove(draft)) {
    const number = draft.moves.push(PASS);
    addNote(
      draft,
      text(
        `One side moves twice in a row, so move ${number} is read as a pass.`,
        `一方连走两手，第 ${number} 手按停一手读取。`,
      ),
    );
  }
  const word = keyword(value);
  const passes = word === '' || word === PASS || (word === 'tt' && draft.size < 20);
  return addMove(draft, passes ? PASS : parseSgfPoint(draft.size, word), `${name}[${value}]`);
}

function parseGame(source: string, { properties, branches }: SgfTree): Result<GameRecord> {
  const info = parseInfo(source, properties);
  if (!info.ok) return info;
  const draft = info.value;
  for (const property of properties) {
    const color = COLORS.find((each) => LETTERS[each] === property.name);
    const failure = color
      ? play(draft, color, property)
      : SETUP_NAMES.includes(property.name) && setUp(draft, property);
    if (failure) return failAt(atOffset(source, property.offset), failure);
  }
  if (branches) addNote(draft, VARIATIONS_LEFT_OUT);
  return ok(finish(draft));
}

/** Words around games are harmless, but moves there mean that a bracket is misplaced. */
function checkOutside(source: string, from: number, to: number): Failure | null {
  const stray = source.slice(from, to).search(/(?<![a-z])a?[bw][[［][a-z]{2}[\]］]/i);
  if (stray < 0) return null;
  const reason = refuse('sgf-syntax', 'This move is outside the game’s “(” and “)”.', '这一手位于棋谱的“(”和“)”之外。');
  return failAt(atOffset(source, from + stray), reason);
}

export const isSgf = (source: string): boolean => findGame(source, 0) >= 0 || /;\s*[bw]\[[a-z]{2}\]/i.test(source);

export function parseSgf(source: string): Result<GameRecord[]> {
  const games: GameRecord[] = [];
  for (let end = 0; ; ) {
    const start = findGame(source, end);
    const stray = checkOutside(source, end, start < 0 ? source.length : start);
    if (stray || start < 0) return stray ?? ok(games);
    if (games.length === MAX_GAMES) {
      return refuse('too-many', `A collection may have ${MAX_GAMES} games at most.`, `一个文件最多 ${MAX_GAMES} 局。`);
    }
    const failInGame = (failure: Failure) => (games.length > 0 ? failAt(atGame(games.length + 1), failure) : failure);
    const tree = parseTree(source, start);
    if (!tree.ok) return failInGame(tree);
    const game = parseGame(source, tree.value);
    if (!game.ok) return failInGame(game);
    games.push(game.value);
    end = tree.value.end;
  }
}

export function makeSgf(record: GameRecord): string {
  const { size, setup, first, moves } = record;
  const value = (name: string): string => `[${makeSgfPoint(size, name)}]`;
  const stones = COLORS.filter((color) => setup[color].length > 0).map(
    (color) => `A${LETTERS[color]}${setup[color].map(value).join('')}`,
  );
  const turn = stones.length > 0 || first === 'white' ? `PL[${LETTERS[first]}]` : '';
  const nodes = moves.map((move, index) => `;${LETTERS[index % 2 === 0 ? first : otherColor(first)]}${value(move)}`);
  return `(;${makeInfo(record)}${stones.join('')}${turn}\n${nodes.join('')})\n`;
}
