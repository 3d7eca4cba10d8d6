import * as v from 'valibot';
import { Seat } from '../games/seat';
import { TableEvent } from '../table/event';
import { Header } from '../table/header';
import { type LocalState, makeLocalState, parseLocalState } from './local-state';
import type { LogKind, StoredLog } from './log';

/* The records of a game's journal. */

const StoredLocal = v.looseObject({ seat: v.nullable(Seat) });
const JournalRecord = v.union([
  v.object({ event: TableEvent }),
  v.object({ header: Header, own: StoredLocal }),
  v.strictObject({ own: StoredLocal }),
]);
type JournalRecord = v.InferOutput<typeof JournalRecord>;

/** Format 1 has the same records, with fewer modes and settings. */
export const JOURNAL: LogKind<JournalRecord> = { format: 2, schema: JournalRecord };

export interface JournalContent {
  header: Header;
  local: LocalState;
  events: TableEvent[];
}

export const eventRecords = (events: TableEvent[]): object[] => events.map((event) => ({ event }));

export const localRecord = (local: LocalState): object => ({ own: makeLocalState(local) });

export const journalRecords = ({ header, local, events }: JournalContent): object[] => [
  { format: JOURNAL.format, header, ...localRecord(local) },
  ...eventRecords(events),
];

/** Whether the last status in the text is `closed`, at a small share of the cost of parsing it. */
export const seemsClosed = (text: string): boolean =>
  text.startsWith('"status":"closed"', text.lastIndexOf('"status":'));

/**
 * Events after damage are left out, as a lost move would make them another game. Local state is kept from anywhere, as
 * each record of it is complete.
 */
export function contentOf({ records, beforeDamage }: StoredLog<JournalRecord>): JournalContent | 'headless' | 'newer' {
  const first = beforeDamage.at(0);
  if (!first || !('header' in first)) return 'headless';
  const { own } = records.findLast((record) => 'own' in record) ?? first;
  const local = parseLocalState(first.header, own);
  const events = beforeDamage.flatMap((record) => ('event' in record ? record.event : []));
  return local ? { header: first.header, local, events } : 'newer';
}
