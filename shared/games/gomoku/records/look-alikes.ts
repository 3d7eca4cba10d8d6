import { type Failure, refuse } from '../../../base';
import type { TextLine } from './values';

/* Text that is no Gomoku record, though parts of it would read as moves. */

const CHESS = refuse(
  'other-game',
  'These are moves of chess, not of Gomoku. A PGN file can be read only if it is a Gomoku game from PlayOK.',
  '这是国际象棋的着法，不是五子棋。PGN 文件中只能读取 PlayOK 的五子棋对局。',
);
const CHESS_STYLE_PGN = refuse(
  'other-game',
  'This is a chess-style PGN, with a game on an 8×8 board or only a result. If it is Gomoku, add the tag [GameType "61,15"].',
  '这是国际象棋式的 PGN，记录的是 8×8 棋盘上的对局，或只有结果。若确是五子棋，请加上标签 [GameType "61,15"]。',
);
const RESULTS_TABLE = refuse(
  'results-table',
  'This is a table of results, which holds no game’s moves.',
  '这是成绩表，其中没有对局的着法。',
);

/** A piece's move, a capture or castling, as either half of a numbered pair. */
const CHESS_MOVE = /\d\.\s{0,9}(?:\S{1,9}\s{1,9})?(?:[KQRBN][a-h1-8]?x?[a-h][1-8]\b|[a-h]x[a-h][1-8]|O-O)/;
const POINT = /[a-t]\d\d?(?!\d)/gi;
/** PlayOK's Gomoku, such as `61,15`. */
const GOMOKU_TYPE = /^6\d,/;
const SWAP2_WORD = /\b(?:white|black)\s+(?:\d\.|--)/i;

const RESULT = /(?:^|[^\w.:/-])(?:1 ?[-–:] ?0|0 ?[-–:] ?1|(?:1[/⁄]2|0\.5) ?[-–:] ?(?:1[/⁄]2|0\.5))(?![\w:/-])/;
const RESULT_HEADING = /^"?(?:results?|score|points|rank|结果|比分|成绩|积分|名次)"?$/i;
const MIN_COLUMNS = 3;
/** A table's row may name a board and two seats that look like points: `A1 B2 C3 1-0`. */
const MAX_POINTS_IN_ROW = 3;

const pointsIn = (words: string): string[] => words.toLowerCase().match(POINT) ?? [];

/** Most games of Gomoku start at h8, and no game of chess or Reversi can. */
const opensOnCentre = (points: string[]): boolean => points[0] === 'h8';

/** Checks one game in PGN. Programs that rate engines give each result a few chess moves as filler. */
export function checkPgn(gameType: string, moves: string): Failure | null {
  if (GOMOKU_TYPE.test(gameType)) return null;
  if (CHESS_MOVE.test(moves)) return CHESS;
  const points = pointsIn(moves);
  const leavesChessBoard = points.some((point) => !/^[a-h][1-8]$/.test(point));
  return leavesChessBoard || opensOnCentre(points) || SWAP2_WORD.test(moves) ? null : CHESS_STYLE_PGN;
}

function isTableHeader({ words }: TextLine): boolean {
  const columns = words.split(/[,;\t|]/).map((column) => column.trim());
  return columns.length >= MIN_COLUMNS && columns.some((column) => RESULT_HEADING.test(column));
}

/** Checks text that has no format's header. */
export function checkList(lines: TextLine[]): Failure | null {
  const points = lines.flatMap(({ words }) => pointsIn(words));
  if (opensOnCentre(points)) return null;
  if (lines.some(({ words }) => CHESS_MOVE.test(words))) return CHESS;
  const rows = lines.filter(({ words }) => RESULT.test(words)).length;
  const isTable = rows >= 2 && points.length <= MAX_POINTS_IN_ROW * rows;
  const isTableOfNumbers = lines.some(isTableHeader) && points.length < lines.length;
  return isTable || isTableOfNumbers ? RESULTS_TABLE : null;
}
