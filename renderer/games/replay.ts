import { useMemo, useState } from 'preact/hooks';
import { type AnyGame, type GameSettings, gameOf } from '../../shared/games/registry';
import { ReplayCache } from '../../shared/games/replay';
import type { TableView } from '../../shared/table/view';

export interface Replay<State> {
  state: State;
  moves: string[];
  /** The position once this many moves had been made. */
  after(moves: number): State;
}

/** The last state with at most `count` moves, or else the first. A binary search: move counts never fall along `states`. */
function stateAfter(game: AnyGame, states: unknown[], count: number): unknown {
  let low = 0;
  let high = states.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (game.moves(states[middle]).length <= count) low = middle;
    else high = middle - 1;
  }
  return states[low];
}

/** Runs the table's steps through the rules. Only steps that are new since the last render are applied. */
export function useReplay<State>({ header, steps }: TableView): Replay<State> {
  const [cache] = useState(() => new ReplayCache<GameSettings, unknown>());
  const game = gameOf(header.settings);
  const states = cache.statesOf(game, { settings: header.settings, first: header.first, steps });
  return useMemo(() => {
    const state = states[states.length - 1] as State;
    const after = (count: number): State => stateAfter(game, states, count) as State;
    return { state, moves: game.moves(state), after };
  }, [states]);
}
