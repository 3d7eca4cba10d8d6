import * as v from 'valibot';
import { Id, whole } from '../base/schema';
import { isDraw } from '../games/game';
import { isPractice, titleOf } from '../games/registry';
import { MODES, Player } from '../table/header';
import { isOver, isResumable } from '../table/table';
import type { Journal } from './journal';
import { farIdOf, withOfflineEnding } from './local-state';

const Bilingual = v.object({ en: v.string(), zh: v.string() });

/** One line of History. */
export const Summary = v.object({
  id: v.string(),
  date: whole(0),
  mode: v.picklist(MODES),
  /** The game and its rules in short: "Gomoku · Renju · 15×15". */
  title: Bilingual,
  /** The player in the next seat. */
  opponent: Player,
  side: Bilingual,
  result: v.picklist(['won', 'lost', 'drawn', 'unfinished']),
  /** The side that won, for games in which both players sat here. */
  winner: v.nullable(Bilingual),
  moves: whole(0),
  resumable: v.boolean(),
  /** Played on from a given position, and so left out of the player's record. */
  practice: v.optional(v.literal(true)),
  /** A tournament's organiser has given or changed its result. */
  hasVerdict: v.optional(v.literal(true)),
  /** The result is this player's own, made while out of touch. Gives the id of the player or hall that can confirm it. */
  unconfirmed: v.optional(Id),
});
export type Summary = v.InferOutput<typeof Summary>;

export function summarize({ id, header, local, hasVerdict, table: recorded }: Journal): Summary {
  const table = withOfflineEnding(recorded, local);
  const { game, state, outcome } = table;
  const seat = local.seat ?? 0;
  const winner = outcome?.winners.at(0) ?? null;
  const decided = outcome?.winners.includes(seat) ? 'won' : 'lost';
  return {
    id,
    date: header.date,
    mode: header.mode,
    title: titleOf(header.settings),
    opponent: header.players[(seat + 1) % table.seats.length],
    side: game.sides[game.sideOf(state, seat)],
    result: outcome ? (isDraw(outcome) ? 'drawn' : decided) : 'unfinished',
    winner: winner === null ? null : game.sides[game.sideOf(state, winner)],
    moves: game.moves(state).length,
    resumable: local.status !== 'closed' && isResumable(table),
    ...(isPractice(header.settings) && { practice: true as const }),
    ...(hasVerdict && { hasVerdict: true as const }),
    ...(outcome && !isOver(recorded) && { unconfirmed: farIdOf(header, local) }),
  };
}
