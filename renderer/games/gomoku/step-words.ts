import { isYou } from '../../../shared/client/narration';
import { PASS } from '../../../shared/games/gomoku/board';
import { type GomokuState, gomoku } from '../../../shared/games/gomoku/gomoku';
import { parseMove } from '../../../shared/games/gomoku/opening/steps';
import type { Seat } from '../../../shared/games/seat';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { say, t } from '../../base/language';

function chooserName(table: TableView, seat: Seat): string {
  if (MODE_RULES[table.header.mode].oneScreen) return t(`Player ${seat + 1}`, `玩家 ${seat + 1} `);
  const { name } = table.header.players[seat];
  return isYou(table, seat) ? t('You', '你') : t(name, `${name} `);
}

/** Describes the last step if the board does not show what it was: a pass, a choice of colour or of an offer. */
export function lastStepWords(table: TableView, state: GomokuState): string | null {
  const step = table.steps.at(-1);
  if (!step || table.over) return null;
  const move = parseMove(step.text);
  const side = say(gomoku.sides[gomoku.sideOf(state, step.seat)]);
  if (step.text === PASS)
    return t(`${side} passed. Another pass now draws the game.`, `${side}停一手，再停一手即和棋。`);
  const who = chooserName(table, step.seat);
  const next = state.stage === 'play' ? t(' White moves next.', '接下来轮到白方。') : '';
  if (move.kind === 'swap') return t(`${who} took ${side}.`, `${who}选了${side}。`) + next;
  if (move.kind !== 'keep') return null;
  const point = move.point.toUpperCase();
  return t(`${who} kept ${point} as Black’s fifth move.`, `${who}选留了 ${point} 作为黑方第五手。`) + next;
}
