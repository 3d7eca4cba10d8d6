import { text } from '../../base';
import type { StagePrompt, TextView } from '../game';
import type { Viewer } from '../seat';
import { boardOf, type JunqiBoard, type Station, stationAt } from './board';
import { parseFlip } from './flip';
import { legalMoves, symbolsOf } from './junqi';
import type { Side } from './piece';
import { setUpMove } from './setup';
import { isSetUp, type JunqiState, sideOf } from './state';

/** A lone station matches too, so that the rules can explain what a move is. */
const MOVE = /^[a-z]\d+(-[a-z]\d+)?$/;

const SET_UP_PROMPT: StagePrompt = {
  instruction: text('Type ready to begin.', '输入 ready 开始。'),
  waiting: () => text('Setting up…', '布阵中…'),
};

/** The station at a column and a row of the picture, for the side that sits at the bottom. */
function stationSeen({ width, height }: JunqiBoard, bottom: Side, column: number, row: number): Station {
  const [fromRight, fromBottom] = [width + 1 - column, height + 1 - row];
  if (bottom === 'east') return stationAt(row, fromRight);
  if (bottom === 'west') return stationAt(fromBottom, column);
  return bottom === 'north' ? stationAt(fromRight, fromBottom) : stationAt(column, row);
}

function draw(state: JunqiState, viewer: Viewer): string[] {
  const board = boardOf(state.board);
  const { width, height, stations, camps, headquarters } = board;
  const pieces = symbolsOf(state);
  const bottom = viewer === null ? 'south' : sideOf(state, viewer);
  const at = (column: number, row: number): Station => stationSeen(board, bottom, column, row);
  const count = (length: number): number[] => Array.from({ length }, (_, below) => below + 1);
  const empty = (station: Station): string => {
    if (camps.has(station)) return '()';
    return headquarters.has(station) ? '[]' : ' ·';
  };
  const cell = (station: Station): string => pieces[station] ?? (stations.includes(station) ? empty(station) : '  ');
  const isSideways = bottom === 'east' || bottom === 'west';
  const label = (station: Station, byLetter: boolean): string => (byLetter ? station[0] : station.slice(1)).padStart(2);
  const line = (row: number): string[] => count(width).map((column) => cell(at(column, row)));
  return [
    ...count(height).map((row) => [label(at(1, row), isSideways), ...line(row)].join(' ')),
    ['  ', ...count(width).map((column) => label(at(column, 1), !isSideways))].join(' '),
  ];
}

function parseMove(line: string): string | null {
  const move = line.replace(/ (?=[\d-])/g, '').replaceAll('- ', '-');
  return MOVE.test(move) ? move : null;
}

export const junqiTextView: TextView<JunqiState> = {
  sketch: ({ board, pieces, faceDown }) =>
    boardOf(board)
      .stations.map((station) => pieces[station]?.side[0] ?? (faceDown.includes(station) ? '?' : '.'))
      .join(''),
  draw,
  facts: (state, viewer) => ({ board: symbolsOf(state), legal: viewer === null ? [] : legalMoves(state, viewer) }),
  parseMove: (line, setUp) => (line === 'ready' ? setUpMove(setUp) : parseMove(line)),
  prompt: (state) => (isSetUp(state) ? null : SET_UP_PROMPT),
  help: text(
    'ready: confirm your layout · a7-a6: a move · S, E, N, W: sides · 9 to 1: ranks · B: bomb · M: mine · F: flag · (): camp · []: headquarters',
    'ready：确认布阵 · a7-a6：走子 · S、E、N、W：南东北西 · 9 到 1：军衔 · B：炸弹 · M：地雷 · F：军旗 · ()：行营 · []：大本营',
  ),
};

export const flipTextView: TextView<JunqiState> = {
  ...junqiTextView,
  parseMove: (line) => (parseFlip(line) ? line : parseMove(line)),
  help: text(
    'flip a7: turn a piece up · a7-a6: a move · ??: face down · S: red · N: blue · 9 to 1: ranks · B: bomb · M: mine · F: flag · (): camp',
    'flip a7：翻棋 · a7-a6：走子 · ??：未翻开 · S：红方 · N：蓝方 · 9 到 1：军衔 · B：炸弹 · M：地雷 · F：军旗 · ()：行营',
  ),
};
