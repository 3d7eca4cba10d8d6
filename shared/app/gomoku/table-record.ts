import { isDraw } from '../../games/game';
import type { Color } from '../../games/gomoku/board';
import { gomoku } from '../../games/gomoku/gomoku';
import type { GameRecord } from '../../games/gomoku/records/record';
import { stateOf } from '../../games/replay';
import { opposite } from '../../games/seat';
import type { TableView } from '../../table/view';

function localDay(date: number): string {
  const offsetMs = new Date(date).getTimezoneOffset() * 60_000;
  return new Date(date - offsetMs).toISOString().slice(0, 10);
}

/** null for a table of another game. */
export function recordOfTable({ header, steps, outcome }: TableView): Omit<GameRecord, 'notes'> | null {
  const { settings, players } = header;
  if (settings.game !== 'gomoku') return null;
  const state = stateOf(gomoku, { settings, first: header.first, steps });
  const { size, rule, setup, first, moves } = state.position;
  const { opening } = state;
  const winner = outcome?.winners.at(0) ?? null;
  const winningSide = winner === null ? null : (gomoku.sideOf(state, winner) as Color);
  return {
    size,
    rule,
    setup,
    first,
    moves,
    players: { black: players[state.black].name, white: players[opposite(state.black)].name },
    winner: outcome && isDraw(outcome) ? 'draw' : winningSide,
    date: localDay(header.date),
    ...(opening && { opening: opening.name }),
    ...(opening?.offers.length && { offers: opening.offers }),
  };
}
