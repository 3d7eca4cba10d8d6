import type { Option } from 'commander';
import type { Result, Text } from '../../shared/base';
import type { MoveJob } from '../../shared/games/bot';
import type { GameSettings } from '../../shared/games/registry';
import type { Seat } from '../../shared/games/seat';

/** Another program on this computer that plays in place of the built-in computer player. */
export interface ExternalPlayer {
  path: string;
  /** null for a position that is left to the built-in player. */
  move(job: MoveJob): Promise<Result<string>> | null;
  close(): void;
}

/** What `wuzi convert` writes: `output` to standard output, and `notes` to standard error. */
export interface Conversion {
  output: Iterable<Uint8Array | string>;
  notes: Text[];
}

/** What the main process needs of a game besides its rules. `Flags` holds the values of its `options`. */
export interface GameSupport<Flags> {
  options(): Option[];
  /** The flags that decide the settings. Journals store them as JSON, so the keys and their order are fixed. */
  settingFlags(flags: Flags): object;
  settingsOf(flags: Flags): Result<GameSettings>;
  /** The usual settings, with the clock that was typed to a hall's `clock` command. */
  clockSettings(typed: string): Result<GameSettings>;
  /** Reads the player's starting layout from the file that the flags name, if any. */
  readSetUp?(flags: Flags): Promise<Result<string | undefined>>;
  /** The seat that the flags wish for, in a game for more than two. */
  seatOf?(flags: Flags): Seat | undefined;
  externalPlayer?(path: string): ExternalPlayer;
}
