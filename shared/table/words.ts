import { type Text, text } from '../base';
import type { AnyGame } from '../games/registry';
import type { OfferKind } from './header';

const ENDINGS: Record<string, Text> = {
  resign: text('by resignation', '一方认输'),
  time: text('on time', '一方超时'),
  left: text('a player left in mid-game', '一方中途离开'),
  agreed: text('by agreement', '双方同意'),
  award: text('by the organiser’s decision', '管理员裁定'),
  forfeit: text('by the organiser’s decision', '管理员裁定'),
  claim: text('claimed while the other was gone', '对方离线，申请判胜'),
  claims: text('each claimed while the other was gone', '双方都因对方离线申请判胜'),
};

export const endingWords = (game: AnyGame, reason: string): Text =>
  game.endings[reason] ?? ENDINGS[reason] ?? text(reason, reason);

export const OFFER_WORDS: Record<OfferKind, Text> = {
  undo: text('undo', '悔棋'),
  draw: text('draw', '和棋'),
  rematch: text('new game', '新开一局'),
};

/** Where it is known whether the game is over, a new game is called a rematch or a restart. */
export function offerName(kind: OfferKind, isOver: boolean): Text {
  if (kind !== 'rematch') return OFFER_WORDS[kind];
  return isOver ? text('rematch', '再来一局') : text('restart', '重新开始');
}

export const SEAT_KEPT = text('The hall keeps your seat for 10 minutes.', '大厅会为你保留座位 10 分钟。');

export const BOTH_LOSE_WORDS = text('Both lose', '双方判负');
