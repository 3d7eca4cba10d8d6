import type { Option } from 'commander';
import type { Result } from '../../shared/base/result';
import type { MoveJob } from '../../shared/games/bot';
import type { GameSettings } from '../../shared/games/registry';

/** Another program on this computer that plays in place of the built-in computer player. */
export interface ExternalPlayer {
  /** null for a position that is left to the built-in player. */
  move(job: MoveJob): Promise<Result<string>> | null;
  close(): void;
}

/** What the main process needs of a game besides its rules. `Flags` holds the values of its `options`. */
export interface GameSupport<Flags> {
  options(): Option[];
  /** Whether any of this game's flags was given. */
  hasFlags(flags: Flags): boolean;
  /** The flags that decide the settings. Journals store them as JSON, so the keys and their order are fixed. */
  settingFlags(flags: Flags): object;
  settingsOf(flags: Flags): Result<GameSettings>;
  /** The usual settings, with the clock that was typed to a hall's `clock` command. */
  clockSettings(typed: string): Result<GameSettings>;
  /** The player's prepared set-up, if the flags name one. */
  readSetUp?(flags: Flags): Promise<Result<string | undefined>>;
  externalPlayer?(path: string): ExternalPlayer;
}
