import * as v from 'valibot';
import { whole } from '../base/schema';
import { titleOf } from '../games/registry';
import { opposite } from '../games/seat';
import { MODES, Player } from '../table/header';
import { isResumable } from '../table/table';
import type { Journal } from './journal';
import { withOwnEnding } from './local-state';

const Words = v.object({ en: v.string(), zh: v.string() });

/** One line of History. */
export const Summary = v.object({
  id: v.string(),
  date: whole(0),
  mode: v.picklist(MODES),
  /** The game and its rules in short: "Gomoku · Renju · 15×15". */
  title: Words,
  opponent: Player,
  side: Words,
  result: v.picklist(['won', 'lost', 'drawn', 'unfinished']),
  /** The side that won, for games in which both players sat here. */
  winner: v.nullable(Words),
  moves: whole(0),
  resumable: v.boolean(),
});
export type Summary = v.InferOutput<typeof Summary>;

export function summarize({ id, header, own, table: recorded }: Journal): Summary {
  const table = withOwnEnding(recorded, own);
  const { game, state, outcome } = table;
  const seat = own.seat ?? 0;
  const winner = outcome?.winner ?? null;
  const decided = winner === seat ? 'won' : 'lost';
  return {
    id,
    date: header.date,
    mode: header.mode,
    title: titleOf(header.settings),
    opponent: header.players[opposite(seat)],
    side: game.sides[game.sideOf(state, seat)],
    result: outcome ? (winner === null ? 'drawn' : decided) : 'unfinished',
    winner: winner === null ? null : game.sides[game.sideOf(state, winner)],
    moves: game.moves(state).length,
    resumable: own.status !== 'closed' && isResumable(table),
  };
}
