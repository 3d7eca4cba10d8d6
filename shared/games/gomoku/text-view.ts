import { type Text, text } from '../../base';
import type { StagePrompt, TextView } from '../game';
import { EMPTY, makePoint, parsePoint } from './board';
import { type GomokuState, openingUnderWay } from './gomoku';
import { alternativeOf, zoneOf } from './opening/machine';
import { isInZone, type Move } from './opening/steps';
import { OPENING_WORDS, requestWords, waitingWords } from './opening/words';
import { makeSketch } from './sketch';

const MARKS = ['·', 'X', 'O'];
const ALLOWED = '+';

const MOVE = /^([a-z]\d+|pass|color \w+|count \d+|keep [a-z]\d+|offer( [a-z]\d+)+)$/;

const TYPED: Record<Move['kind'], Text> = {
  stone: text('a point', '坐标'),
  swap: text('color black or color white', 'color black 或 color white'),
  count: text('count and the number', 'count 和数字'),
  offer: text('offer and all the points', 'offer 和全部坐标'),
  keep: text('keep and the point', 'keep 和坐标'),
};

function prompt(state: GomokuState): StagePrompt | null {
  const opening = openingUnderWay(state);
  if (!opening) return null;
  const title = OPENING_WORDS[opening.name].value;
  const titled = ({ en, zh }: Text): Text => text(`${title.en}: ${en}`, `${title.zh}：${zh}`);
  const request = requestWords(opening, state.position);
  const ways = [opening, alternativeOf(opening)].flatMap((branch) => (branch ? TYPED[branch.steps[0].kind] : []));
  const offered = opening.offers.map((point, index) => `${index + 1}=${point}`).join(' ');
  const listed = offered && ` (${offered})`;
  const en = `${request.en} Type ${ways.map((way) => way.en).join(', or ')}${listed}.`;
  const zh = `${request.zh}输入 ${ways.map((way) => way.zh).join('，或 ')}${listed}。`;
  return { instruction: titled(text(en, zh)), waiting: (name) => titled(waitingWords(opening, state.position, name)) };
}

function parseMove(line: string): string | null {
  const move = line
    .replace(/^colour/, 'color')
    .replace(/ ?[,、] ?/g, ' ')
    .replace(/\b([a-z]) (?=\d)/g, '$1');
  return MOVE.test(move) ? move : null;
}

/** An empty point shows its number if it is on offer, and a sign if the next stone is limited to such points. */
function markAt(state: GomokuState, point: number): string {
  const { size, cells } = state.position;
  const opening = openingUnderWay(state);
  if (!opening || cells[point] !== EMPTY) return MARKS[cells[point]];
  const offer = opening.offers.indexOf(makePoint(size, point));
  if (offer >= 0) return String(offer + 1);
  const zone = zoneOf(opening);
  return zone && isInZone(size, zone, point) ? ALLOWED : MARKS[EMPTY];
}

function facts({ stage, opening }: GomokuState): object {
  const { count = null, offers = [] } = opening ?? {};
  return { stage, ...(count !== null && { count }), ...(offers.length > 0 && { offers }) };
}

function draw(state: GomokuState): string[] {
  const { size, moves } = state.position;
  const last = parsePoint(size, moves.at(-1) ?? '');
  const indices = Array.from({ length: size }, (_, index) => index);
  const cell = (point: number): string =>
    point === last ? `(${markAt(state, point)})` : `${markAt(state, point).padStart(2)} `;
  return [
    ...indices.map((y) => `${String(size - y).padStart(2)} ${indices.map((x) => cell(y * size + x)).join('')}`),
    `   ${indices.map((x) => ` ${String.fromCharCode(97 + x)} `).join('')}`,
  ];
}

export const gomokuTextView: TextView<GomokuState> = {
  sketch: ({ position }) => makeSketch(position),
  draw,
  facts,
  parseMove,
  prompt,
  help: text(
    'h8: a stone (X is Black, O is White) · pass (Renju) · in an opening: color black|white, count 3, offer h9 i8 g7, keep i8',
    'h8：落子（X 为黑，O 为白）· pass：停一手（连珠）· 开局时：color black|white 选色，count 3 声明打点数，offer h9 i8 g7 打点，keep i8 选留',
  ),
};
