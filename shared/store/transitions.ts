import type { LocalState, LocalStateOf } from './local-state';

/*
 * Every change of a journal's `status`, `ended` and `unmet`.
 *
 *   open ── adjourn ──▶ adjourned        open, adjourned ── leave, close ──▶ closed
 *   open, adjourned ── resume ──▶ open   any ── reopen ──▶ open
 *
 * - `ended` exists only where another machine referees. It stands until that referee's record has answered it, and
 *   the first ending stands: leaving after a claim does not give the claim up.
 * - `unmet` exists only in network games. It is set by every `resume`, and cleared by `meet`.
 */
export type Transition =
  /** The player takes the game up again, after adjourning or after a crash. */
  | 'resume'
  /** Both players are at the table. */
  | 'meet'
  /** The referee has seated us at this game, whatever we thought of it. */
  | 'reopen'
  | 'adjourn'
  /** The player gives the game up. */
  | 'leave'
  /** Nothing more will happen in this game. */
  | 'close'
  /** The player claims the game with its referee out of reach. */
  | 'claim'
  /** The referee has answered a claim. */
  | 'hear-verdict'
  /** The host has given us a game back that we had left unheard. */
  | 'rejoin';

const isRemotelyRefereed = (local: LocalState): local is LocalStateOf<'guest' | 'hall-player'> =>
  local.role === 'guest' || local.role === 'hall-player';

const isNetworkPlayer = (local: LocalState): local is LocalStateOf<'host' | 'guest' | 'hall-player'> =>
  local.role === 'host' || isRemotelyRefereed(local);

export function transition(local: LocalState, change: Transition): LocalState {
  switch (change) {
    case 'resume':
      return isNetworkPlayer(local) ? { ...local, status: 'open', unmet: true } : { ...local, status: 'open' };
    case 'meet':
      return isNetworkPlayer(local) ? { ...local, unmet: undefined } : local;
    case 'reopen':
      return { ...local, status: 'open' };
    case 'adjourn':
      return { ...local, status: 'adjourned' };
    case 'leave':
      if (!isRemotelyRefereed(local)) return transition(local, 'close');
      return { ...local, status: 'closed', ended: local.ended ?? 'leave' };
    case 'close':
      return { ...local, status: 'closed' };
    case 'claim':
      return isRemotelyRefereed(local) ? { ...local, ended: local.ended ?? 'claim' } : local;
    case 'hear-verdict':
      return isRemotelyRefereed(local) && local.ended === 'claim' ? { ...local, ended: undefined } : local;
    case 'rejoin':
      return isRemotelyRefereed(local) ? { ...local, status: 'open', ended: undefined } : local;
  }
}
