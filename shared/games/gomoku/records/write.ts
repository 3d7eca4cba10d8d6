import { ok, type Result, refuse } from '../../../base/result';
import { type Text, text } from '../../../base/text';
import { PASS, USUAL_SIZE } from '../board';
import { makeMoves } from './moves';
import { MAX_POS_MOVES, makePos } from './pos';
import { treeOfRecord } from './projection';
import { makePsq } from './psq';
import type { Format, GameRecord } from './record';
import { makeSgf } from './sgf-write';

/** Gives what a format cannot hold of this game, if anything. */
type FormatLimit = (record: GameRecord) => Text | false;

const setupStones: FormatLimit = ({ setup }) =>
  setup.black.length + setup.white.length > 0 && text('setup stones', '摆子');
const whiteFirst: FormatLimit = ({ first }) => first === 'white' && text('a game that White starts', '白方先行的对局');
const passes: FormatLimit = ({ moves }) => moves.includes(PASS) && text('a pass', '停一手');
const otherSizes: FormatLimit = ({ size }) =>
  size !== USUAL_SIZE && text(`a ${size}×${size} board`, `${size}×${size} 的棋盘`);
const noMoves: FormatLimit = ({ moves }) => moves.length === 0 && text('a game without moves', '没有着法的对局');
const longGames: FormatLimit = ({ moves }) =>
  moves.length > MAX_POS_MOVES && text(`more than ${MAX_POS_MOVES} moves`, `超过 ${MAX_POS_MOVES} 手的对局`);

interface Writer {
  name: Text;
  limits: FormatLimit[];
  make(record: GameRecord): Uint8Array | string;
}

const ONE_GAME_WRITERS: Record<Exclude<Format, 'sgf'>, Writer> = {
  psq: { name: text('PSQ', 'PSQ '), limits: [setupStones, whiteFirst, passes], make: makePsq },
  pos: { name: text('POS', 'POS '), limits: [otherSizes, setupStones, whiteFirst, longGames], make: makePos },
  moves: {
    name: text('A move string', '着法串'),
    limits: [otherSizes, setupStones, whiteFirst, passes, noMoves],
    make: makeMoves,
  },
};

/** Text is to be saved as UTF-8. */
export function writeRecords(records: GameRecord[], format: Format): Result<Uint8Array | string> {
  if (records.length === 0) return refuse('empty', 'There is no game to save.', '没有可保存的对局。');
  if (format === 'sgf') return ok(records.map((record) => makeSgf(treeOfRecord(record))).join(''));
  const { name, limits, make } = ONE_GAME_WRITERS[format];
  const unsupported =
    records.length > 1
      ? text(`${records.length} games`, `多局棋（共 ${records.length} 局）`)
      : limits.map((limit) => limit(records[0])).find(Boolean);
  if (!unsupported) return ok(make(records[0]));
  return refuse(
    'cannot-hold',
    `${name.en} cannot hold ${unsupported.en}. Use SGF.`,
    `${name.zh}无法保存${unsupported.zh}，请改用 SGF。`,
  );
}
