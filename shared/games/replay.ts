import type { Game, GameHistory } from './game';
import type { Step } from './seat';

function commonPrefixLength(known: Step[], wanted: Step[]): number {
  const firstDifference = known.findIndex(({ seat, text }, index) => {
    const step = wanted[index];
    return step?.seat !== seat || step.text !== text;
  });
  return firstDifference === -1 ? known.length : firstDifference;
}

/**
 * Replays a history that is asked for again and again, applying only the steps after the part that is unchanged.
 * Histories are compared by value, as each one arrives over the bridge as a fresh object.
 */
export class ReplayCache<Settings, State> {
  /** The settings and the opener that `states` began from. */
  private startKey = '';
  private steps: Step[] = [];
  private states: State[] = [];

  /**
   * The state at the start and after each step, as far as the steps are legal. An unchanged history gives the same
   * array, and an array that was returned is never changed.
   */
  statesOf(game: Game<Settings, State>, { settings, first, steps }: GameHistory<Settings>): State[] {
    const startKey = JSON.stringify([settings, first]);
    if (startKey !== this.startKey) {
      this.startKey = startKey;
      this.steps = [];
      this.states = [game.start(settings, first)];
    }
    const reused = commonPrefixLength(this.steps, steps);
    const isUnchanged = reused === steps.length && reused === this.steps.length;
    if (isUnchanged) return this.states;

    const states = this.states.slice(0, reused + 1);
    for (const step of steps.slice(reused)) {
      const next = game.apply(states[states.length - 1], step);
      if (!next.ok) break;
      states.push(next.value);
    }
    this.steps = steps.slice(0, states.length - 1);
    this.states = states;
    return states;
  }

  /** The state after the last legal step. */
  stateOf(game: Game<Settings, State>, history: GameHistory<Settings>): State {
    const states = this.statesOf(game, history);
    return states[states.length - 1];
  }
}

/** The state after the last legal step. */
export const stateOf = <Settings, State>(game: Game<Settings, State>, history: GameHistory<Settings>): State =>
  new ReplayCache<Settings, State>().stateOf(game, history);
