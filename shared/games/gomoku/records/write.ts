import { type Failure, ok, type Result, refuse, type Text, text } from '../../../base';
import { PASS, USUAL_SIZE } from '../board';
import { hasSetup } from '../position';
import { makeMoves } from './moves';
import { MAX_POS_MOVES, makePos } from './pos';
import { treeOfRecord } from './projection';
import { makePsq } from './psq';
import type { Format, GameRecord } from './record';
import { makeSgf } from './sgf-write';

/** Gives what a format cannot hold of this game, if anything. */
type FormatLimit = (record: GameRecord) => Text | false;

const setupStones: FormatLimit = (record) => hasSetup(record) && text('setup stones', '摆子');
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

type OneGameFormat = Exclude<Format, 'sgf'>;

const ONE_GAME_WRITERS: Record<OneGameFormat, Writer> = {
  psq: { name: text('PSQ', 'PSQ '), limits: [setupStones, whiteFirst, passes], make: makePsq },
  pos: { name: text('POS', 'POS '), limits: [otherSizes, setupStones, whiteFirst, longGames], make: makePos },
  moves: {
    name: text('A move string', '着法串'),
    limits: [otherSizes, setupStones, whiteFirst, passes, noMoves],
    make: makeMoves,
  },
};

function cannotHold(format: OneGameFormat, what: Text): Failure {
  const { name } = ONE_GAME_WRITERS[format];
  return refuse(
    'cannot-hold',
    `${name.en} cannot hold ${what.en}. Use SGF.`,
    `${name.zh}无法保存${what.zh}，请改用 SGF。`,
  );
}

export const cannotHoldGames = (format: OneGameFormat, count: number): Failure =>
  cannotHold(format, text(`${count} games`, `多局棋（共 ${count} 局）`));

/** Text is to be saved as UTF-8. */
export function writeRecords(records: GameRecord[], format: Format): Result<Uint8Array | string> {
  if (records.length === 0) return refuse('empty', 'There is no game to save.', '没有可保存的对局。');
  if (format === 'sgf') return ok(records.map((record) => makeSgf(treeOfRecord(record))).join(''));
  const { limits, make } = ONE_GAME_WRITERS[format];
  if (records.length > 1) return cannotHoldGames(format, records.length);
  const unsupported = limits.map((limit) => limit(records[0])).find(Boolean);
  return unsupported ? cannotHold(format, unsupported) : ok(make(records[0]));
}
