import { seeded, text } from '../../base';
import type { PreparedSetUp, StagePrompt, TextView } from '../game';
import type { Viewer } from '../seat';
import { boardOf, type Station, stationAt } from './board';
import { legalMoves, symbolsOf } from './junqi';
import { shuffleLayout } from './layout';
import { deployMove } from './setup';
import { type JunqiState, sideOf } from './state';

/** A lone station matches too, so that the rules can explain what a move is. */
const MOVE = /^[a-z]\d+(-[a-z]\d+)?$/;

const SET_UP_PROMPT: StagePrompt = {
  instruction: text('Type ready to begin.', '输入 ready 开始。'),
  waiting: () => text('Setting up…', '布阵中…'),
};

function draw(state: JunqiState, viewer: Viewer): string[] {
  const { width, height, stations, camps, headquarters } = boardOf(state.board);
  const pieces = symbolsOf(state);
  const turned = viewer !== null && sideOf(state, viewer) === 'north';
  const count = (length: number): number[] => Array.from({ length }, (_, n) => (turned ? length - n : n + 1));
  const empty = (station: Station): string => {
    if (camps.has(station)) return '()';
    return headquarters.has(station) ? '[]' : ' ·';
  };
  const cell = (station: Station): string => pieces[station] ?? (stations.includes(station) ? empty(station) : '  ');
  const row = (y: number): string[] => count(width).map((x) => cell(stationAt(x, y)));
  return [
    ...count(height).map((y) => [String(y).padStart(2), ...row(y)].join(' ')),
    ['  ', ...count(width).map((x) => ` ${String.fromCharCode(96 + x)}`)].join(' '),
  ];
}

/** A player with no saved layout gets a random one, as a fixed default would be known to the opponent. */
const layoutFrom = (salt: string): string => shuffleLayout(seeded(Number.parseInt(salt.slice(0, 8), 16)));

const setUpMove = ({ saved, salt }: PreparedSetUp): string => deployMove(saved ?? layoutFrom(salt), salt);

function parseMove(line: string, setUp: PreparedSetUp): string | null {
  if (line === 'ready') return setUpMove(setUp);
  const move = line.replace(/ (?=[\d-])/g, '').replaceAll('- ', '-');
  return MOVE.test(move) ? move : null;
}

export const junqiTextView: TextView<JunqiState> = {
  sketch: ({ board, pieces }) =>
    boardOf(board)
      .stations.map((station) => pieces[station]?.side[0] ?? '.')
      .join(''),
  draw,
  facts: (state, viewer) => ({ board: symbolsOf(state), legal: viewer === null ? [] : legalMoves(state, viewer) }),
  parseMove,
  setUpMove,
  prompt: ({ armies }) => (armies.south && armies.north ? null : SET_UP_PROMPT),
  help: text(
    'ready: confirm your layout · a7-a6: a move · S, N: sides · 9 to 1: ranks · B: bomb · M: mine · F: flag · (): camp · []: headquarters',
    'ready：确认布阵 · a7-a6：走子 · S、N：南北两方 · 9 到 1：军衔 · B：炸弹 · M：地雷 · F：军旗 · ()：行营 · []：大本营',
  ),
};
