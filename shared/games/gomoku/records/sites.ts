import { type Result, refuse, text } from '../../../base';
import { otherColor, USUAL_SIZE } from '../board';
import type { GameInfo } from '../tree/collection';
import type { ReadingBuilder } from './builder';
import type { GameDraft } from './draft';
import { checkPgn } from './look-alikes';
import { playAll, pointFrom } from './moves';
import { dateFrom, nameFrom, winnerFrom } from './values';
import { checkSize, notAMove, unclosed, wrongColor } from './wording';

/* PlayOK's text: tags as in chess, then numbered pairs in which the two seats take turns. */

/** A nickname may hold quotes and brackets, so a tag ends only where its line ends or the next thing begins. */
const TAG = /\[(\w{1,20})[ \t]{1,9}["“](.{0,200}?)["”]\](?=\s{0,9}(?:\[\w{1,20}[ \t]|\d{1,3}\.)|[ \t]{0,9}$)/gm;
/** Recognises PlayOK's text by a tag or, where it has none, by Swap2's choice of colour. */
const SIGN =
  /(?<![\w\]])\[(?:Event|Site|Date|Black|White|Result|GameType)\s+["“]|\b2\.\s*[a-t]\d\d?\s+(?:white|black)\s+3\.|(?:white|black)\s+(?:\d\.\s*)?--/;
const TOKEN = /(?<result>1-0|0-1|1\/2-1\/2|\*)|\d{1,4}\.|(?<choice>white|black)|(?<gap>--)|(?<move>\S{1,40})/gi;
/** The winner for each result, before any swap: the first seat is the one that the `Black` tag names. */
const WINNERS = new Map<string, GameInfo['winner']>([
  ['1-0', 'black'],
  ['0-1', 'white'],
  ['1/2-1/2', 'draw'],
]);

export const findPlayOk = (head: string): number => head.search(SIGN);

function parsePlayOkGame(builder: ReadingBuilder, tags: Map<string, string>, body: string): Result<GameDraft> {
  const gameType = tags.get('GameType') ?? '';
  const lookAlike = builder.isStoredEarlier ? null : checkPgn(gameType, body);
  if (lookAlike) return lookAlike;
  const size = Number(/^\d+,(\d{1,4})/.exec(gameType)?.[1] ?? USUAL_SIZE);
  const wrongSize = checkSize(size, size);
  if (wrongSize) return wrongSize;
  const draft = builder.start(size);
  let result = tags.get('Result') ?? '';
  let slots = 0;
  let hasChoice = false;
  let swapped = false;
  for (const { groups = {} } of body.matchAll(TOKEN)) {
    const { choice, gap, move } = groups;
    if (groups.result) {
      result = groups.result;
      break;
    }
    if (!choice && !gap && !move) continue;
    const isFirstSeat = slots++ % 2 === 0;
    hasChoice ||= Boolean(choice);
    // Once the colours are chosen, each stone shows which seat holds its colour.
    const color = choice?.toLowerCase() ?? (move && hasChoice ? draft.toMove : null);
    if (color) swapped = isFirstSeat !== (color === 'black');
    const failure = move ? playAll(draft, move) : null;
    if (failure) return failure;
  }
  const { info } = draft;
  const [black, white] = (swapped ? ['White', 'Black'] : ['Black', 'White']).map((tag) => tags.get(tag) ?? '');
  const winner = WINNERS.get(result) ?? null;
  info.players = { black, white };
  info.winner = swapped && winner && winner !== 'draw' ? otherColor(winner) : winner;
  info.date = dateFrom(tags.get('Date') ?? '');
  info.event = (tags.get('Event') ?? '').replace(/^\?$/, '');
  return draft.finish();
}

/** Games joined end to end are a collection. */
export function parsePlayOk(builder: ReadingBuilder, source: string): void {
  let tags = new Map<string, string>();
  let end = 0;
  function endGame(body: string): void {
    const players = { black: tags.get('Black') ?? '', white: tags.get('White') ?? '' };
    builder.add(parsePlayOkGame(builder, tags, body), players);
    builder.progress(end / source.length);
    tags = new Map();
  }
  for (const { 0: whole, 1: name, 2: value, index } of source.matchAll(TAG)) {
    const before = source.slice(end, index);
    if (tags.size > 0 && (before.trim() || tags.has(name))) endGame(before);
    if (builder.isOverfull) return;
    tags.set(name, nameFrom(value));
    end = index + whole.length;
  }
  endGame(source.slice(end));
}

/* China's computer games contest: `{[C5][first][second][result][date place][event];B(H,8);W(I,9)}`. */

const START = /\{\s{0,9}\[C5\]/i;
const FIELD = /\[([^\]]{0,200})\]/g;
const MOVE = /^([BW])\s*[(（]\s*([a-z])\s*[,，]\s*(\d\d?)\s*[)）]\s*(MARK\s*\[[^\]]*\])?$/i;

const MARKS_LEFT_OUT = text('The MARK scores of moves were left out.', '着法的 MARK 评分已略去。');

export const findContest = (head: string): number => head.search(START);

function parseContestGame(draft: GameDraft, game: string): Result<GameDraft> {
  const header = /^(?:\s{0,9}\[[^\]]{0,200}\]){0,9}/.exec(game)?.[0] ?? '';
  const fields = [...header.matchAll(FIELD)].map(([, field]) => nameFrom(field));
  const [black = '', white = '', result = '', when = '', event = ''] = fields;
  Object.assign(draft.info, { players: { black, white }, winner: winnerFrom(result), date: dateFrom(when), event });
  const place = when.replace(/^[\d\s.:/年月日-]*/, '');
  if (place) draft.info.properties.PC = place;
  const end = game.indexOf('}', header.length);
  if (end < 0) return unclosed('}');
  for (const [piece] of game.slice(header.length, end).matchAll(/[^;；]+/g)) {
    const written = piece.trim();
    if (!written) continue;
    const [, color, column, row, mark] = MOVE.exec(written) ?? [];
    if (!color) return notAMove(written, 'B(H,8)');
    if (color.toLowerCase() !== draft.toMove[0]) return wrongColor(draft.moves + 1, color);
    if (mark) draft.addNote(MARKS_LEFT_OUT);
    const failure = draft.addMove(pointFrom(draft.size, column, Number(row)), written);
    if (failure) return failure;
  }
  return draft.finish();
}

export function parseContest(builder: ReadingBuilder, source: string): void {
  for (const game of source.split(START).slice(1)) {
    const draft = builder.start(USUAL_SIZE);
    builder.add(parseContestGame(draft, game), draft.info.players);
  }
}

/** A link to Gomoku Calculator or PlayOK that holds the moves. PlayOK's `#` part only selects the move to show. */
const LINK_WITH_MOVES =
  /(?:gomocalc\.com\/[^\s#]{0,40}#\/?|playok\.com\/\S{0,20}?[?&]g=gm(?:\+|%2B|%20))([a-z]\d[a-z\d]*)/gi;

const ONLY_A_LINK = refuse(
  'link-without-moves',
  'This link holds no moves, and Wuzi does not go online. Open it, and copy the game’s text or download its file.',
  '这个链接不含着法，而五子不会联网。请打开链接，复制棋谱文字或下载棋谱文件。',
);

export const isLink = (source: string): boolean =>
  source.search(LINK_WITH_MOVES) >= 0 || /^(?:https?:\/\/|www\.)\S+$/i.test(source.trim());

/** Each link is a game. */
export function parseLinks(builder: ReadingBuilder, source: string): void {
  const links = [...source.matchAll(LINK_WITH_MOVES)];
  if (links.length === 0) builder.add(ONLY_A_LINK);
  for (const [, moves] of links) {
    const draft = builder.start(USUAL_SIZE);
    builder.add(playAll(draft, moves) ?? draft.finish());
  }
}
