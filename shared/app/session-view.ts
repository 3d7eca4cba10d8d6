import type { ChatEntry } from '../client/chat';
import type { ConnectionView } from '../client/connection';
import type { KeyQuestion } from '../server/key-check';
import type { Action } from '../table/event';
import { awaits, isOver } from '../table/table';
import { type TableView, viewTable } from '../table/view';
import { type Activity, keyQuestionOf, refereeLostSince, statusOf } from './activity';
import { claimWait, type OwnPresence } from './claims';

/** What the screen shows of the player's present activity. */
export interface SessionView extends ConnectionView {
  table: TableView | null;
  keyQuestion: KeyQuestion | null;
  /** How long until the game may be claimed; absent when that is not in question. */
  claimInMs?: number;
  /** The other player is away on our turn, so the wait for a claim begins with our move. */
  claimsAfterMove: boolean;
  /** The player has gone on from another device, so leaving this one ends nothing. */
  isReplaced: boolean;
  /** Our move, until the referee confirms or refuses it. */
  pending: string | null;
  /** Our other requests that the referee has yet to answer, the oldest first. */
  waiting: { id: number; action: Action }[];
  /** The result on the table is our own, made out of touch, and the referee has yet to confirm it. */
  unconfirmed: boolean;
  hint: string | 'thinking' | null;
  chat: ChatEntry[];
  watchers: string[];
  spectatorsMuted: boolean;
  notes: Record<string, string>;
}

export function viewSession(activity: Activity, presence: OwnPresence, hint: SessionView['hint']): SessionView {
  const { client } = activity;
  const { table, seat, replica, outbox, display } = client;
  const status = statusOf(activity);
  const view = table && viewTable(table, seat, replica.tableTimeAt(refereeLostSince(activity) ?? presence.now));
  const mayMove = table && seat !== null && awaits(table, seat);
  const wait = claimWait(activity, presence);
  return {
    ...status,
    table: view && (status.link === 'connected' ? view : { ...view, running: null }),
    keyQuestion: keyQuestionOf(activity),
    isReplaced: activity.kind === 'hall' && activity.isReplaced,
    claimInMs: wait === 'after-move' ? undefined : wait,
    claimsAfterMove: wait === 'after-move',
    pending: mayMove ? outbox.moveFor(table) : null,
    waiting: outbox.waiting.flatMap(({ id, action }) => (action.kind === 'move' ? [] : { id, action })),
    unconfirmed: !!table?.outcome && !!replica.table && !isOver(replica.table),
    hint,
    chat: table ? client.chatEntries : [],
    watchers: replica.watchers,
    spectatorsMuted: display.muted ?? false,
    notes: display.notes ?? {},
  };
}
