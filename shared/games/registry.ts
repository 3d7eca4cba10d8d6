import * as v from 'valibot';
import { type Text, text } from '../base';
import type { Game, PreparedSetUp } from './game';
import { gomoku } from './gomoku/gomoku';
import { GomokuProposal, GomokuSettings, USUAL_GOMOKU } from './gomoku/settings';
import { flipJunqi, fourJunqi, junqi } from './junqi/junqi';
import { FlipSettings, FourSettings, JunqiSettings, USUAL_FLIP, USUAL_FOUR, USUAL_JUNQI } from './junqi/settings';
import { setUpMove } from './junqi/setup';
import type { Seat } from './seat';

/* The registry of games. Tables, links, journals and halls know a game only through it. */

export const GameSettings = v.variant('game', [GomokuSettings, JunqiSettings, FlipSettings, FourSettings]);
export type GameSettings = v.InferOutput<typeof GameSettings>;

/** Settings as they come from another machine: only what an invitation or a room shows. */
export const ProposedSettings = v.variant('game', [GomokuProposal, JunqiSettings, FlipSettings, FourSettings]);

export type GameName = GameSettings['game'];
export type AnyGame = Game<GameSettings, unknown>;

interface GameEntry {
  rules: AnyGame;
  /** The move that would confirm this set-up, in a game that has one. */
  setUpMove?(setUp: PreparedSetUp): string;
  usual: GameSettings;
  /** Whether another program can play in the computer's place. */
  takesEngines: boolean;
  /** How long a move takes to show on the board. */
  moveShowsMs: number;
}

export const GAMES: Record<GameName, GameEntry> = {
  gomoku: { rules: gomoku, usual: USUAL_GOMOKU, takesEngines: true, moveShowsMs: 350 },
  junqi: { rules: junqi, setUpMove, usual: USUAL_JUNQI, takesEngines: false, moveShowsMs: 700 },
  flip: { rules: flipJunqi, usual: USUAL_FLIP, takesEngines: false, moveShowsMs: 700 },
  junqi4: { rules: fourJunqi, setUpMove, usual: USUAL_FOUR, takesEngines: false, moveShowsMs: 700 },
};

export const GAME_NAMES = Object.keys(GAMES) as GameName[];

/** The game that is played when nobody has chosen one. */
export const DEFAULT_SETTINGS: GameSettings = USUAL_GOMOKU;

export const gameOf = (settings: GameSettings): AnyGame => GAMES[settings.game].rules;

export const teamsOf = (settings: GameSettings): Seat[][] => gameOf(settings).teams?.(settings) ?? [[0], [1]];

export const seatsOf = (settings: GameSettings): Seat[] => [...teamsOf(settings).flat().keys()];

/** A game for more than two begins at an open table, where the seats fill one by one. */
export const isForTwo = (settings: GameSettings): boolean => seatsOf(settings).length === 2;

export const hasHandicap = (settings: GameSettings): boolean => gameOf(settings).hasHandicap?.(settings) ?? false;

export const fromStart = (settings: GameSettings): GameSettings => gameOf(settings).fromStart?.(settings) ?? settings;

export const isPractice = (settings: GameSettings): boolean => gameOf(settings).isPractice?.(settings) ?? false;

/** "Gomoku · Renju · 15×15" */
export function titleOf(settings: GameSettings): Text {
  const game = gameOf(settings);
  const parts = [game.name, ...game.describe(settings).flatMap(({ value, usual }) => (usual ? [] : [value]))];
  return text(parts.map(({ en }) => en).join(' · '), parts.map(({ zh }) => zh).join(' · '));
}
