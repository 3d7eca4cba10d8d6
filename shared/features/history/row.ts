import { translated } from '../../app/players';
import { type Language, type Text, text } from '../../base';
import type { Summary } from '../../store/archive';
import { MODE_RULES, type Player } from '../../table/header';

/* The words of a row of History. The window shows them, and a search matches them. */

const RESULTS: Record<Summary['result'], Text> = {
  won: text('Won', '胜'),
  lost: text('Lost', '负'),
  drawn: text('Draw', '和'),
  out: text('Out', '出局'),
  unfinished: text('Unfinished', '未完'),
};
const SYNONYMS: Record<string, string> = { Won: 'win 赢', Lost: 'loss 输', Draw: 'drawn 平' };
const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const UNCONFIRMED = text('Unconfirmed', '未确认');
export const PRACTICE = text('Practice', '练习');

export function opponentWords({ mode, opponent, opponents = [opponent], partner }: Summary): Text {
  if (MODE_RULES[mode].oneScreen) return text('Same screen', '同屏对弈');
  const names = (players: Player[], language: Language): string[] =>
    players.map((player) => translated(player, language).name);
  const against = text(names(opponents, 'en').join(' & '), names(opponents, 'zh').join('、'));
  if (!partner) return against;
  return text(`${against.en}, with ${names([partner], 'en')}`, `${against.zh}（队友 ${names([partner], 'zh')}）`);
}

export const resultWords = ({ mode, result, winner }: Summary): Text =>
  MODE_RULES[mode].oneScreen && winner ? text(`${winner.en} won`, `${winner.zh}胜`) : RESULTS[result];

export const lengthWords = ({ moves }: Pick<Summary, 'moves'>): Text =>
  text(`${moves} ${moves === 1 ? 'move' : 'moves'}`, `${moves} 手`);

/** The labels that qualify a game's result. */
export const caveatsOf = ({ practice, unconfirmed }: Summary): Text[] => [
  ...(practice ? [PRACTICE] : []),
  ...(unconfirmed ? [UNCONFIRMED] : []),
];

const padded = (part: number): string => String(part).padStart(2, '0');

/** The local date and time, in each form that a search may use. They are already in the form that `fold` gives. */
function dateForms(date: number): string {
  const moment = new Date(date);
  const [year, month, day, hour] = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate(), moment.getHours()];
  const minute = padded(moment.getMinutes());
  const monthName = MONTHS[month - 1];
  const names = [monthName, monthName.slice(0, 3), monthName.slice(0, 4)];
  const byName = names.map((name) => `${name} ${day} ${year}\n${day} ${name} ${year}`).join('\n');
  const byNumber = `${year}-${padded(month)}-${padded(day)}\n${year}年${month}月${day}日`;
  const times = `${padded(hour)}:${minute}\n${hour % 12 || 12}:${minute} ${hour < 12 ? 'am' : 'pm'}`;
  return `${byName}\n${byNumber}\n${times}`;
}

const fold = (words: string): string => words.normalize('NFKC').toLowerCase().replaceAll('×', 'x');

/** Everything that a row shows, in both languages, ready for `matcherFor`. */
export function searchableText(game: Summary): string {
  const result = resultWords(game);
  const opponent = opponentWords(game);
  const shown = [opponent, game.title, lengthWords(game), result, ...caveatsOf(game)];
  // Chinese is often typed without the spaces around a number.
  let words = `${SYNONYMS[result.en] ?? ''}\n${opponent.zh.replaceAll(' ', '')}\n${game.moves}手`;
  for (const { en, zh } of shown) words += `\n${en}\n${zh}`;
  return `${fold(words)}\n${dateForms(game.date)}`;
}

/** Matches the phrase anywhere, except as part of a longer number. */
function patternOf(phrase: string): string {
  const escaped = phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return (/^\d/.test(phrase) ? '(?:^|\\D)' : '') + escaped + (/\d$/.test(phrase) ? '(?!\\d)' : '');
}

/** Every word must be in the row. A number of one or two digits must be next to an adjacent word, as in "Dec 20". */
export function matcherFor(search: string): (searchable: string) => boolean {
  const words = fold(search)
    .split(/[\s,·]+/)
    .filter(Boolean);
  const patterns = words.map((word, index) => {
    const needsNeighbour = /^\d\d?$/.test(word) && words.length > 1;
    if (!needsNeighbour) return new RegExp(patternOf(word));
    const [before, after] = [words[index - 1], words[index + 1]];
    const pairs = [...(before ? [`${before} ${word}`] : []), ...(after ? [`${word} ${after}`] : [])];
    return new RegExp(pairs.map(patternOf).join('|'));
  });
  return (searchable) => patterns.every((pattern) => pattern.test(searchable));
}
