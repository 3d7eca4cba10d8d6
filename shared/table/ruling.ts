import { characters, ok, plain, type Random, type Result, refuse } from '../base';
import type { Seat, Viewer } from '../games/seat';
import { CLAIM_SECONDS, claimableAt } from './absence';
import { mayMove, SPECTATOR } from './apply';
import { type EventBody, MAX_CHAT, type OfferAction, type Request } from './event';
import { MODE_RULES } from './header';
import { GAME_OVER } from './offers';
import { isDisclosure, isOver, type Table } from './table';

/* How the referee answers a request, as plain functions of the table and the table time. */

export const TOO_SOON_TO_CLAIM = refuse(
  'no-claim',
  `A game can be claimed once it has waited ${CLAIM_SECONDS} s for the other player. On your turn, move first.`,
  `等待对方满 ${CLAIM_SECONDS} 秒后才能判胜。轮到你时，请先走棋。`,
);
export const STALE = refuse('stale', 'The position changed just before that arrived.', '局面刚刚已经变化。');
export const TOO_FAST = refuse('too-fast', 'Too many messages at once. Wait a moment.', '消息发得太快，请稍候。');

export function checkChat(typed: string): Result<string> {
  const line = plain(typed).trim();
  if (!line) return refuse('empty-chat', 'There is nothing to send.', '消息是空的。');
  if (characters(line) <= MAX_CHAT) return ok(line);
  return refuse('long-chat', `A chat line holds at most ${MAX_CHAT} characters.`, `每条消息最多 ${MAX_CHAT} 个字。`);
}

/** Whether an event counts against the limits on chat and offers. Moves never do. */
export const isRationed = ({ header }: Table, kind: EventBody['kind']): boolean =>
  (kind === 'talk' || kind === 'offer') && !MODE_RULES[header.mode].local;

/** Moves and offers are meant for one position, an answer for one offer, and a resignation or a claim for one game. */
function isStale(table: Table, { action, revision }: Request): boolean {
  if (action.kind === 'reply' && isDisclosure(table, action.text)) return false;
  if ('offer' in action && action.kind !== 'offer' && table.offer) return revision < table.offer.revision;
  if (action.kind === 'move' || action.kind === 'reply' || 'offer' in action) return revision !== table.revision;
  return (action.kind === 'resign' || action.kind === 'claim') && revision < table.header.revision;
}

function ruleMove(table: Table, seat: Seat, move: string, random: Random): Result<EventBody> {
  const allowed = mayMove(table, seat);
  if (!allowed.ok) return allowed;
  // The reducer checks a message of fair play. A timeout is only the referee's to record.
  if (table.fair && move !== table.game.timeout) return ok({ kind: 'move', text: move });
  const step = table.game.judge(table.state, seat, move, random);
  return step.ok ? ok({ kind: 'move', text: step.value }) : step;
}

function ruleClaim(table: Table, at: number, seat: Seat): Result<EventBody> {
  if (isOver(table)) return GAME_OVER;
  return at >= claimableAt(table, seat) ? ok({ kind: 'claim' }) : TOO_SOON_TO_CLAIM;
}

/** Two offers of a draw, or of a rematch, agree. Two requests for an undo are about different moves, and do not. */
function ruleOffer({ offer }: Table, seat: Seat, action: OfferAction): EventBody {
  const isSame = offer?.kind === action.offer && JSON.stringify(offer.terms) === JSON.stringify(action.terms);
  const otherOffersSame = isSame && !offer.agreed.includes(seat);
  const agrees = action.kind === 'offer' && action.offer !== 'undo' && otherOffersSame;
  return agrees ? { kind: 'accept', offer: action.offer } : action;
}

/** Turns a request into the event to record. The reducer may still refuse that. */
export function rule(
  table: Table,
  at: number,
  seat: Viewer,
  name: string,
  request: Request,
  random: Random,
): Result<EventBody> {
  const { action } = request;
  if (action.kind === 'talk') {
    const line = checkChat(action.text);
    return line.ok ? ok({ kind: 'talk', text: line.value, name }) : line;
  }
  if (seat === null) return SPECTATOR;
  if (isStale(table, request)) return STALE;
  if (action.kind === 'move') return ruleMove(table, seat, action.text, random);
  if (action.kind === 'claim') return ruleClaim(table, at, seat);
  return ok('offer' in action ? ruleOffer(table, seat, action) : action);
}
