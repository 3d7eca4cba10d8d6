import type { Problem } from '../base';

/*
 * Every state of a client's connection to a referee or a hall, and every transition. docs/architecture.md draws them.
 *
 * - Only `admitted` leads to `connected` on a new link: an open link alone does not mean that we are let in.
 * - `since` is when contact was lost. It does not move until we are `connected` again.
 * - `refused` and `closed` are final.
 */
export type ConnectionState =
  /** We have never been let in, and have no game there. */
  | { phase: 'calling'; since: number }
  | { phase: 'connected' }
  /** The link on which we were let in has stopped answering. If it answers again, no new greeting is needed. */
  | { phase: 'silent'; since: number }
  /** We dial and greet until we are let in again. `refusal` is why the last attempt was denied, if it was. */
  | { phase: 'resuming'; since: number; refusal: Problem | null }
  | { phase: 'refused'; reason: Problem }
  | { phase: 'closed' };

export type ConnectionInput =
  /** The far end has let us in on the present link. */
  | { kind: 'admitted' }
  /** We have a saved game there. */
  | { kind: 'restored' }
  | { kind: 'fell-silent'; since: number }
  | { kind: 'answered' }
  /** The link is gone, and another is being dialled. */
  | { kind: 'dropped'; since: number }
  /** The far end turned us away for now. */
  | { kind: 'deferred'; reason: Problem | null }
  | { kind: 'refused'; reason: Problem }
  | { kind: 'closed' };

export function nextState(state: ConnectionState, input: ConnectionInput): ConnectionState {
  if (state.phase === 'refused' || state.phase === 'closed') return state;
  switch (input.kind) {
    case 'admitted':
      return { phase: 'connected' };
    case 'restored':
      return state.phase === 'calling' ? { phase: 'resuming', since: state.since, refusal: null } : state;
    case 'fell-silent':
      return state.phase === 'connected' ? { phase: 'silent', since: input.since } : state;
    case 'answered':
      return state.phase === 'silent' ? { phase: 'connected' } : state;
    case 'dropped':
      if (state.phase === 'connected') return { phase: 'resuming', since: input.since, refusal: null };
      return state.phase === 'silent' ? { phase: 'resuming', since: state.since, refusal: null } : state;
    case 'deferred':
      return state.phase === 'resuming' ? { ...state, refusal: input.reason } : state;
    case 'refused':
      return { phase: 'refused', reason: input.reason };
    case 'closed':
      return { phase: 'closed' };
  }
}
