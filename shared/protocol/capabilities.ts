import { DONE, fail, problem, type Result, refuse } from '../base';
import { GAME_NAMES, GAMES, type GameSettings, gameOf } from '../games/registry';
import type { Channel } from '../link/channel';
import type { Action } from '../table/event';

/* Each side lists the game features that it supports when a link opens, so that it is sent no game that it lacks. */

export const CAPABILITIES: readonly string[] = GAME_NAMES.flatMap((name) => GAMES[name].rules.features);

type Listed = Pick<Channel, 'capabilities'>;

/** Whether the far end could play, or watch, a game with these settings. */
export const canPlay = ({ capabilities }: Listed, settings: GameSettings): boolean =>
  gameOf(settings)
    .featuresOf(settings)
    .every((feature) => capabilities.includes(feature));

const TERMS_WHILE_AWAY = refuse(
  'away',
  'The other player is away. Offer the new terms when they are back.',
  '对方暂时不在，请等对方回来后再提出新的设置。',
);

/** Refuses an offer of terms that the far end does not support, or that cannot be checked as it is away (null). */
export function checkCanFollow(farEnd: Listed | null, action: Action): Result<null> {
  const terms = 'terms' in action && action.terms;
  if (!terms) return DONE;
  if (!farEnd) return TERMS_WHILE_AWAY;
  return canPlay(farEnd, terms.settings) ? DONE : fail(THEIRS_TOO_OLD);
}

/** For the player whose copy is the older one. */
export const YOURS_TOO_OLD = problem(
  'needs-newer',
  'This game needs a newer Wuzi than yours. Update Wuzi to take part.',
  '这盘棋需要更新版本的 Wuzi。请先更新再参加。',
);

/** For the player whose copy is the newer one. */
export const THEIRS_TOO_OLD = problem(
  'needs-newer-there',
  'This game needs a newer Wuzi at the other end. Ask them to update, or choose other settings.',
  '对方的 Wuzi 版本过旧，不支持这盘棋。请对方更新，或改用其他设置。',
);
