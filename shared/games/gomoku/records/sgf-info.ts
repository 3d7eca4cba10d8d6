import { type Failure, ok, type Result, refuse } from '../../../base/result';
import { text } from '../../../base/text';
import type { GameInfo } from '../tree/collection';
import { checkSize, type GameDraft } from './draft';
import { RESULT_VALUES, RULE_VALUES, unescaped } from './sgf-values';
import { commentFrom, dateFrom, keyword, MAX_COMMENT_CHARACTERS, nameFrom, ruleFrom, winnerFrom } from './values';
import { quote } from './wording';

/** 4 is Gomoku; some programs label it with one of the others. */
const GAME_TYPES = ['4', '1', '2', '5', '11'];

/** About the file or its printing, so that nothing is lost with them. */
const FILE_NAMES = ['FF', 'CA', 'AP', 'ST', 'FG', 'PM'];
/** SGF's own. In the root any other property is kept as information too. */
const INFO_NAMES = 'GM SZ RU PB PW RE DT EV AN BR BT CP GC GN ON OT PC RO SO TM US WR WT'.split(' ');
const INFO_OR_FILE_NAMES = new Set([...FILE_NAMES, ...INFO_NAMES]);

/** A second byte of Shift-JIS, GBK or Big5 can be a backslash, which read in another encoding escapes the “]”. */
const RUNS_INTO_MOVE = /\P{ASCII}\\\]\s*;\s*[BW]\[[a-t]{2}$/u;

export const isInfoName = (name: string): boolean => INFO_OR_FILE_NAMES.has(name);

export function sizeFrom(written: string): Result<number> {
  const [, width, height = width] = /^(\d{1,4})(?:\s*[:x×*]\s*(\d{1,4}))?$/.exec(keyword(written)) ?? [];
  if (!width) return refuse('board-size', `${quote(written)} is not a board size.`, `${quote(written)}不是棋盘大小。`);
  return checkSize(Number(width), Number(height)) ?? ok(Number(width));
}

export function checkGameType(draft: GameDraft, value: string): Failure | null {
  const type = keyword(value);
  const label = quote(`GM[${value}]`);
  if (!GAME_TYPES.includes(type)) return refuse('other-game', `${label} is not Gomoku.`, `${label}不是五子棋。`);
  if (type === '4') return null;
  draft.addNote(
    text('This is labelled as another game, and was read as Gomoku.', '棋谱标为其他棋类，已按五子棋读取。'),
  );
  return null;
}

export function checkNotRunOn(name: string, value: string): Failure | null {
  if (!RUNS_INTO_MOVE.test(value.slice(-20))) return null;
  return refuse(
    'encoding',
    `${name} runs on into a move, so the file is probably in another encoding, such as Shift_JIS.`,
    `${name} 的内容连到了着法，文件可能用的是其他编码，例如 Shift_JIS。`,
  );
}

/** Chinese programs write the event as `TE` and the date as `RD`. Beside `EV` or `DT`, each stays as it is. */
function adoptChineseNames(info: GameInfo): void {
  const { properties } = info;
  if (properties.TE && !info.event) {
    info.event = properties.TE;
    delete properties.TE;
  }
  if (properties.RD && dateFrom(properties.RD) && !properties.DT) {
    properties.DT = properties.RD;
    delete properties.RD;
  }
}

/** `values` has the first value of each property, still escaped. */
export function setInfo(draft: GameDraft, values: Map<string, string>): void {
  const { info } = draft;
  for (const [name, value] of values) {
    const words = unescaped(value, MAX_COMMENT_CHARACTERS);
    const line = nameFrom(words);
    if (name === 'PB') info.players.black = line;
    else if (name === 'PW') info.players.white = line;
    else if (name === 'EV') info.event = line;
    else if (name === 'GC' || name === 'CP') info.properties[name] = commentFrom(words);
    else if (line && !['GM', 'SZ', ...FILE_NAMES].includes(name)) info.properties[name] = line;
  }
  adoptChineseNames(info);
  const { RU = '', RE = '', DT = '' } = info.properties;
  const rule = ruleFrom(RU);
  if (rule) draft.setRule(rule);
  info.winner = winnerFrom(RE);
  info.date = dateFrom(DT) ?? dateFrom(info.properties.RD ?? '');
  if (rule && (rule !== info.rule || RU === RULE_VALUES[rule])) delete info.properties.RU;
  if (info.winner ? RE === RESULT_VALUES[info.winner] : RE === '?') delete info.properties.RE;
  if (DT === info.date) delete info.properties.DT;
}
