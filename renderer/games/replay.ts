import { useMemo } from 'preact/hooks';
import { gameOf, statesOf } from '../../shared/games/registry';
import type { TableView } from '../../shared/table/view';

export interface Replay<State> {
  state: State;
  moves: string[];
  /** The position once this many moves had been made. */
  after(moves: number): State;
}

/** Runs the table's steps through the rules, here as on the referee's machine. */
export function useReplay<State>({ id, header, steps, revision, audit, seat }: TableView): Replay<State> {
  return useMemo(() => {
    const game = gameOf(header.settings);
    const states = statesOf(game, { ...header, steps });
    const state = states[states.length - 1] as State;
    const after = (count: number): State =>
      (states.findLast((each) => game.moves(each).length <= count) ?? states[0]) as State;
    return { state, moves: game.moves(state), after };
  }, [id, revision, steps.length, audit, seat]);
}
