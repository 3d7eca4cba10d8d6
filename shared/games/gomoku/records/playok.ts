import { ok, type Result } from '../../../base/result';
import { otherColor, USUAL_SIZE } from '../board';
import type { GameInfo } from '../tree/collection';
import type { ReadingBuilder } from './builder';
import { checkSize, type GameDraft } from './draft';
import { checkPgn } from './look-alikes';
import { playAll } from './points';
import { dateFrom, nameFrom } from './values';

/* PlayOK's text: tags as in chess, then numbered pairs in which the two seats take turns. */

/** A nickname may hold quotes and brackets, so a tag ends only where its line ends or the next thing begins. */
const TAG = /\[(\w{1,20})[ \t]{1,9}["“](.{0,200}?)["”]\](?=\s{0,9}(?:\[\w{1,20}[ \t]|\d{1,3}\.)|[ \t]{0,9}$)/gm;
/** Without tags, only Swap2's words tell it from a typed list. */
const SIGN =
  /(?<![\w\]])\[(?:Event|Site|Date|Black|White|Result|GameType)\s+["“]|\b2\.\s*[a-t]\d\d?\s+(?:white|black)\s+3\.|(?:white|black)\s+(?:\d\.\s*)?--/;
const TOKEN = /(?<result>1-0|0-1|1\/2-1\/2|\*)|\d{1,4}\.|(?<choice>white|black)|(?<gap>--)|(?<move>\S{1,40})/gi;
/** By the first seat, which the `Black` tag names. */
const WINNERS = new Map<string, GameInfo['winner']>([
  ['1-0', 'black'],
  ['0-1', 'white'],
  ['1/2-1/2', 'draw'],
]);

export const findPlayOk = (head: string): number => head.search(SIGN);

function parseGame(builder: ReadingBuilder, tags: Map<string, string>, body: string): Result<GameDraft> {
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
  return ok(draft.finish());
}

/** Games joined end to end are a collection. */
export function parsePlayOk(builder: ReadingBuilder, source: string): void {
  let tags = new Map<string, string>();
  let end = 0;
  function endGame(body: string): void {
    builder.add(parseGame(builder, tags, body), { black: tags.get('Black') ?? '', white: tags.get('White') ?? '' });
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
