import { localDay } from '../../../base';
import { isDraw, type Outcome } from '../../game';
import { stateOf } from '../../replay';
import type { Step } from '../../seat';
import { opposite, type Seat } from '../../seat';
import type { Color } from '../board';
import { gomoku } from '../gomoku';
import { lineAfter } from '../position';
import type { GomokuSettings } from '../settings';
import type { GameRecord } from './record';

/** As much of a table's view as a record needs. */
interface TableRecord {
  header: { settings: { game: string }; first: Seat; players: { name: string }[]; date: number };
  steps: Step[];
  outcome: Outcome | null;
}

const isGomoku = (settings: { game: string }): settings is GomokuSettings => settings.game === 'gomoku';

/** null for a table of another game. */
export function recordOfTable({ header, steps, outcome }: TableRecord): GameRecord | null {
  const { settings, players } = header;
  if (!isGomoku(settings)) return null;
  const state = stateOf(gomoku, { settings, first: header.first, steps });
  const { opening } = state;
  const winner = outcome?.winners.at(0) ?? null;
  const winningSide = winner === null ? null : (gomoku.sideOf(state, winner) as Color);
  return {
    ...lineAfter(state.position),
    players: { black: players[state.black].name, white: players[opposite(state.black)].name },
    winner: outcome && isDraw(outcome) ? 'draw' : winningSide,
    date: localDay(header.date),
    ...(opening && { opening: opening.name }),
    ...(opening?.offers.length && { offers: opening.offers }),
  };
}
