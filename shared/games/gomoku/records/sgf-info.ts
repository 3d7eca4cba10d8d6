import { ok, type Result, refuse } from '../../../base/result';
import { text } from '../../../base/text';
import { type Rule, USUAL_SIZE } from '../board';
import { addNote, checkSize, nameFrom, type RecordDraft, setRule, startDraft } from './draft';
import type { GameRecord } from './record';
import type { SgfProperty } from './sgf-tree';
import { atOffset, failAt, quote } from './wording';

/** 4 is Gomoku; some programs label it with one of the others. */
const GAME_TYPES = ['4', '1', '2', '11'];

/** `RU` has no agreed values. The digits are the Gomocup protocol's. The first match counts. */
const RULE_NAMES: [RegExp, Rule][] = [
  [/free|无禁|無禁/, 'freestyle'],
  [/renju|\brif\b|soosyrv|yamaguchi|taraguchi|tarannikov|sakata|连珠|連珠|有禁|^4$/, 'renju'],
  [/standard|exact|^1$/, 'standard'],
];

const RESULTS: [RegExp, GameRecord['winner']][] = [
  [/^0$|draw|jigo|和/, 'draw'],
  [/^(b|black)\s*(\+|wins?|$)|^黑.{0,3}胜/, 'black'],
  [/^(w|white)\s*(\+|wins?|$)|^白.{0,3}胜/, 'white'],
];

/** A value that is a keyword or a number, without regard to case, width or surrounding space. */
export const keyword = (value: string): string => value.trim().slice(0, 100).normalize('NFKC').toLowerCase();

const unescaped = (value: string): string => value.replace(/\\(?:\r\n?|\n\r?|(.))/gs, '$1').replace(/\r\n/g, '\n');

const lookUp = <T>(table: [RegExp, T][], word: string): T | null =>
  table.find(([pattern]) => pattern.test(word))?.[1] ?? null;

function dateFrom(written: string): string | null {
  const [, year, month, day] = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)(?!\d)/.exec(written) ?? [];
  if (!year) return null;
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return /-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/.test(date) ? date : null;
}

function sizeFrom(written: string): Result<number> {
  const [, width, height = width] = /^(\d{1,4})(?:\s*[:x×*]\s*(\d{1,4}))?$/.exec(keyword(written)) ?? [];
  if (!width) return refuse('board-size', `${quote(written)} is not a board size.`, `${quote(written)}不是棋盘大小。`);
  return checkSize(Number(width), Number(height)) ?? ok(Number(width));
}

/** An empty board, with all that the properties say about the game as a whole. */
export function parseInfo(source: string, properties: SgfProperty[]): Result<RecordDraft> {
  const find = (wanted: string) => properties.find(({ name, value }) => name === wanted && value.trim());
  const word = (name: string): string => keyword(find(name)?.value ?? '');

  const type = find('GM');
  if (type && !GAME_TYPES.includes(word('GM'))) {
    const label = quote(`GM[${type.value}]`);
    const reason = refuse('other-game', `${label} is not Gomoku.`, `${label}不是五子棋。`);
    return failAt(atOffset(source, type.offset), reason);
  }
  const sized = find('SZ');
  const size = sized ? sizeFrom(sized.value) : ok(USUAL_SIZE);
  if (!size.ok) return failAt(atOffset(source, sized?.offset ?? 0), size);

  const draft = startDraft(size.value);
  if (type && word('GM') !== '4') {
    addNote(
      draft,
      text('This is labelled as another game, and was read as Gomoku.', '棋谱标为其他棋类，已按五子棋读取。'),
    );
  }
  const player = (name: string): string => nameFrom(unescaped(find(name)?.value ?? ''));
  setRule(draft, lookUp(RULE_NAMES, word('RU')) ?? 'freestyle');
  return ok({
    ...draft,
    first: /^[w2]/.test(word('PL')) ? 'white' : 'black',
    players: { black: player('PB'), white: player('PW') },
    winner: lookUp(RESULTS, word('RE')),
    date: dateFrom(word('DT')),
  });
}

const RULE_VALUES: Record<Rule, string> = { freestyle: 'Freestyle', standard: 'Standard', renju: 'Renju' };
const RESULT_VALUES = { black: 'B+', white: 'W+', draw: '0' };

export function makeInfo({ size, rule, players, winner, date }: GameRecord): string {
  const known = { PB: players.black, PW: players.white, DT: date, RE: winner && RESULT_VALUES[winner] };
  const optional = Object.entries(known).map(([name, value]) =>
    value ? `${name}[${value.replace(/[\\\]]/g, '\\$&')}]` : '',
  );
  return `GM[4]FF[4]CA[UTF-8]SZ[${size}]RU[${RULE_VALUES[rule]}]${optional.join('')}`;
}
