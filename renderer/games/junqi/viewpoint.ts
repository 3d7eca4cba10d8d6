import type { Piece, Side } from '../../../shared/games/junqi/piece';
import type { Variant } from '../../../shared/games/junqi/settings';
import { type JunqiMove, type JunqiState, seatOf, sideOf } from '../../../shared/games/junqi/state';
import { GAMES } from '../../../shared/games/registry';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { say, t } from '../../base/language';
import { distinctName } from '../table';

export const sideName = (game: Variant, side: Side): string => say(GAMES[game].rules.sides[side]);

/** The player's side; none for a spectator, or where all play at one screen. */
export const ownSide = ({ seat, header }: TableView, state: JunqiState): Side | null =>
  seat === null || MODE_RULES[header.mode].oneScreen ? null : sideOf(state, seat);

/** From whose point of view a game is told. */
export interface Viewpoint {
  state: JunqiState;
  own: Side | null;
  /** The player's name in the game for four, and otherwise the side's. */
  nameOf(side: Side): string;
}

export function viewpointOf(table: TableView, state: JunqiState): Viewpoint {
  const hasNames = state.game === 'junqi4' && !MODE_RULES[table.header.mode].oneScreen;
  function nameOf(side: Side): string {
    const named = sideName(state.game, side);
    return hasNames ? distinctName(table, seatOf(state, side), named) : named;
  }
  return { state, own: ownSide(table, state), nameOf };
}

export interface Headline {
  headline: string;
  /** How a fight went for the player. */
  tone?: 'won' | 'lost';
}

export function fightResult(
  attacker: Piece,
  { defender, verdict }: NonNullable<JunqiMove['fight']>,
  view: Viewpoint,
): Headline {
  if (verdict === 'both') return { headline: t('Both fell', '同归于尽') };
  const [winner, loser] = verdict === 'win' ? [attacker.side, defender.side] : [defender.side, attacker.side];
  if (winner === view.own) return { headline: t('Fight won', '交战获胜'), tone: 'won' };
  if (loser === view.own) return { headline: t('Fight lost', '交战失利'), tone: 'lost' };
  if (view.state.game === 'junqi4') return { headline: t('A fight', '交战') };
  return { headline: t(`${view.nameOf(winner)} won the fight`, `${view.nameOf(winner)}交战获胜`) };
}
