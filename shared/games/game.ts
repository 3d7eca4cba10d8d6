import type { Random, Result, Text } from '../base';
import type { FairPlay } from './fair-play';
import type { Seat, Step, Viewer } from './seat';

export interface Outcome {
  /** The seats of the team that has won, or none. */
  winners: Seat[];
  reason: string;
}

export const BOTH_LOSE: Outcome = { winners: [], reason: 'forfeit' };

export const isDraw = ({ winners, reason }: Outcome): boolean => winners.length === 0 && reason !== BOTH_LOSE.reason;

export interface TimeControl {
  ms: number;
  incrementMs: number;
  /** Each turn starts with the full `ms` again. */
  perTurn: boolean;
  /** The player who opens starts with this many times `ms`. */
  openerFactor?: number;
}

/** A game so far, as one viewer knows it. */
export interface GameHistory<Settings> {
  settings: Settings;
  first: Seat;
  steps: Step[];
}

/**
 * A game, as plain functions over an immutable state.
 *
 * A player asks for a *move*. The referee, whose state knows everything, judges it into a *step*: the move with
 * whatever only the referee can tell, such as who won a fight. Each viewer gets the step as `conceal` leaves it, and
 * applies it to a state of their own, which therefore holds only what they may know.
 */
export interface Game<Settings, State> {
  name: Text;
  /** The sides by their public names, the one that opens first. */
  sides: Record<string, Text>;
  /** The game's own reasons for ending, each as a short phrase: "five in a row". */
  endings: Record<string, Text>;
  /** One line for each setting, for an invitation. Equal settings give equal lines. */
  describe(settings: Settings): SettingLine[];
  timeControl(settings: Settings): TimeControl | null;
  /** `settings` with the time control of `other`. */
  withClockOf(settings: Settings, other: Settings): Settings;
  /** Every feature that `featuresOf` can name. These names travel between copies, and are never changed. */
  features: readonly string[];
  /** What a copy must know in order to play, or watch, at these settings. */
  featuresOf(settings: Settings): string[];
  /** The nearest settings at which two people can share one screen. */
  forOneScreen(settings: Settings): Settings;
  /** The nearest settings at which a beginner can practise against the computer. */
  forComputer?(settings: Settings): Settings;
  /** Whether play goes on from a given position. Such a game starts again with the same sides, and is never scored. */
  isPractice?(settings: Settings): boolean;
  /** The same game from its usual start, and so not practice. */
  fromStart?(settings: Settings): Settings;
  /** Whether the player who opens is the weaker, and gets help. They then open again in a rematch, and nobody is rated. */
  hasHandicap?(settings: Settings): boolean;
  /** Every seat, grouped with its partners. Without it, there are two seats that play each other. */
  teams?(settings: Settings): Seat[][];

  start(settings: Settings, first: Seat): State;
  sideOf(state: State, seat: Seat): string;
  /** Whose clock runs. null while the players set up, and after the end. */
  turn(state: State): Seat | null;
  /** Whether the game waits for this seat: on its turn, or to set up. */
  awaits(state: State, seat: Seat): boolean;
  /** `random` is the referee's, for a move that draws lots. */
  judge(state: State, seat: Seat, move: string, random: Random): Result<string>;
  /** Checks the step as far as this state's knowledge allows. */
  apply(state: State, step: Step): Result<State>;
  outcome(state: State): Outcome | null;
  /** The moves so far, as people type them. */
  moves(state: State): string[];
  /** Whether the step that led to this state may be taken back. */
  undoable(state: State): boolean;

  /**
   * The text of `step` as `viewer` may know it, or '' if it is concealed already. `after` is the referee's state once
   * the step is applied.
   */
  conceal?(after: State, step: Step, viewer: Viewer): string;
  /** How a direct table does without a referee who knows the secrets or draws the lots, if it must. */
  fairPlay?(settings: Settings): FairPlay<State, unknown> | null;
  /** Whether `move` holds a secret that must not yet go to the machine of `host`, a player who referees. */
  withholds?(state: State, host: Seat, move: string): boolean;
  /** The step recorded when a turn runs out. Without it, running out of time loses. */
  timeout?: string;
  /** The move that a seat's client makes by itself, as the rules leave it no choice. The state must know its ranks. */
  forcedMove?(state: State, seat: Seat): string | null;
  /** In a game for more than two: how the step begins that puts a seat out, before the reason, and who is out. */
  dropOut?: { step: string; isOut(state: State, seat: Seat): boolean };
  /** For moves that travel as `Put|flag|x|y`; all others travel as `Move|text`. */
  put?: {
    make(before: State, move: string): string[] | null;
    parse(settings: Settings, fields: string[]): string | null;
  };
}

/** One value of a setting, in words. */
export interface Choice {
  value: Text;
  explanation: Text;
}

export interface SettingLine extends Choice {
  key: string;
  /** The usual choice, which a short summary leaves out. */
  usual?: boolean;
}

export interface PreparedSetUp {
  /** The player's saved set-up, if there is one. */
  saved: string | undefined;
  /** 32 hex digits, fresh and secret. */
  salt: string;
}

export interface StagePrompt {
  /** For the player who is awaited. */
  instruction: Text;
  /** For everyone else, given that player's name. */
  waiting(name: string): Text;
}

/** How a game shows itself without a window. */
export interface TextView<State> {
  /** A few hundred characters from which a miniature board is drawn. Anyone may see them. */
  sketch(state: State): string;
  draw(state: State, viewer: Viewer): string[];
  /** The game's own keys in `wuzi play --json`. */
  facts(state: State, viewer: Viewer): object;
  /** The move that a line stands for, or null if it looks like none. The line is lower case and single-spaced. */
  parseMove(line: string, setUp: PreparedSetUp): string | null;
  /** What to type, at a stage that takes something other than an ordinary move. */
  prompt(state: State): StagePrompt | null;
  /** How to type a move. */
  help: Text;
}
