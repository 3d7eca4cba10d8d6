import { choosingGame } from '../../shared/app/preferences';
import { LEVELS } from '../../shared/games/bot';
import { type GameSettings, gameOf } from '../../shared/games/registry';
import type { Wish } from '../../shared/table/header';
import { ask, prefer, useApp } from '../app';
import { t } from '../base/language';
import { Icon } from '../ui';

export const LEVEL_OPTIONS = Array.from({ length: LEVELS }, (_, below) => [below + 1, String(below + 1)] as const);

export const TICK = 'M6 10.5l2.8 2.8L14 7.5';

export const beatenWords = (level: number): string => t(`Level ${level} beaten`, `已战胜 ${level} 级`);

export const againstComputer = (settings: GameSettings): GameSettings =>
  gameOf(settings).forComputer?.(settings) ?? settings;

/** Starts a game against that level, and has Home offer the same game and level from then on. */
export function usePlayLevel(): (settings: GameSettings, level: number, wish?: Wish) => Promise<void> {
  const { preferences } = useApp();
  return async (settings, level, wish) => {
    const changes = { ...choosingGame(preferences, settings.game), bot: { level } };
    const choice = {
      settings: againstComputer(settings),
      wish: wish ?? changes.wish ?? preferences.wish,
      bot: changes.bot,
    };
    if ((await ask('playComputer', choice)).ok) await prefer(changes);
  };
}

/** The levels, with a tick on each up to the one that was just beaten. */
export const LevelLadder = ({ beaten }: { beaten: number }) => (
  <div class="ladder">
    <b>{beatenWords(beaten)}</b>
    <ol aria-hidden="true">
      {LEVEL_OPTIONS.map(([level, name]) => (
        <li key={level} class={level <= beaten ? 'beaten' : ''} aria-current={level === beaten + 1}>
          {level <= beaten ? <Icon path={TICK} /> : name}
        </li>
      ))}
    </ol>
  </div>
);
