import type { Language } from '../base';
import { hash } from '../base/hash';
import type { Audits } from '../client/audits';
import type { ChatEntry } from '../client/chat';
import type { ConnectionView } from '../client/connection';
import { waitingMove } from '../client/table-outbox';
import { makeAddress } from '../link/address';
import { linkCode } from '../link/handshake';
import type { Neighbour } from '../protocol/listing';
import type { Seating } from '../protocol/seating';
import type { KeyQuestion } from '../server/key-check';
import type { Action } from '../table/event';
import { MODE_RULES } from '../table/header';
import { awaits, isOver } from '../table/table';
import { type TableView, viewTable } from '../table/view';
import { type Activity, keyCheckOf, statusOf } from './activity';
import { claimWait, type OwnPresence } from './claim';
import { translatedTable } from './players';

/** What the screen shows of the player's present activity. */
export interface SessionView extends ConnectionView {
  table: TableView | null;
  /** The seats of a game for more than two, until it begins. */
  seating: Seating | null;
  /** The addresses of those whom we have invited to our open table, and who have yet to answer. */
  invited: string[];
  /** At a direct table for more than two: a code for all the players' keys, which every screen should show alike. */
  tableCode?: string;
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
  chat: ChatEntry[];
  watchers: string[];
  spectatorsMuted: boolean;
  notes: Record<string, string>;
}

export function viewSession(
  activity: Activity,
  audits: Audits,
  presence: OwnPresence,
  neighbours: Neighbour[],
  language: Language,
): SessionView {
  const { client } = activity;
  const { table, seat, replica, outbox, display } = client;
  const status = statusOf(activity);
  const { calling } = status;
  const called =
    calling && neighbours.find(({ addresses }) => addresses.some((at) => calling.addresses.includes(makeAddress(at))));
  // The clocks stop as of when the referee was last within reach.
  const at = replica.tableTimeAt(activity.connection?.lostSince ?? presence.now);
  const view = table && {
    ...translatedTable(viewTable(table, seat, at), language),
    ...audits.of(table, seat, client.journal),
  };
  const underWay = view?.underWay?.seat === seat ? view.underWay.text : null;
  const keys = table && table.seats.length > 2 && table.header.keys;
  const move = table && seat !== null && awaits(table, seat) ? waitingMove(outbox, table)?.action : undefined;
  const wait = claimWait(activity, presence);
  return {
    ...status,
    calling: calling && { ...calling, name: called?.name },
    table: view && (status.link === 'connected' ? view : { ...view, running: null }),
    seating: status.link === 'closed' ? null : replica.seating,
    invited: activity.kind === 'open-table' ? activity.invited : [],
    tableCode: keys ? linkCode({ handshakeHash: hash(keys.join()) }) : undefined,
    keyQuestion: keyCheckOf(activity)?.question ?? null,
    isReplaced: activity.kind === 'hall' && activity.isReplaced,
    claimInMs: wait === 'after-move' ? undefined : wait,
    claimsAfterMove: wait === 'after-move',
    pending: move?.kind === 'move' ? move.text : underWay,
    waiting: outbox.waiting.flatMap(({ id, action }) => (action.kind === 'move' ? [] : { id, action })),
    unconfirmed: !!table?.outcome && !!replica.table && !isOver(replica.table),
    chat: table ? client.chatEntries : [],
    watchers: replica.watchers,
    spectatorsMuted: display.muted ?? false,
    notes: display.notes ?? {},
  };
}

/** The standing offer, if this player has yet to answer it, or for a spectator, any. */
export const theirOffer = ({ offer, seat }: TableView): TableView['offer'] =>
  seat === null || offer?.unanswered.includes(seat) ? offer : null;

/** Whether someone else is waiting for this player. */
export function isMyMove({ session }: { session: SessionView | null }): boolean {
  const table = session?.table;
  if (!table || table.seat === null || MODE_RULES[table.header.mode].oneScreen) return false;
  return (table.awaited[table.seat] && !session.pending) || theirOffer(table) !== null;
}

/** Whether leaving the table would lose or end a game of the player's. */
export function hasGameAtStake({ session }: { session: SessionView | null }): boolean {
  const table = session?.table;
  if (!table || table.seat === null || table.over || session.isReplaced) return false;
  const endsForOthers = table.header.players.length > 2 && !MODE_RULES[table.header.mode].local;
  return table.leavingLoses || endsForOthers || table.steps.length > 0 || session.pending !== null;
}
