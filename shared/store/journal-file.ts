import * as v from 'valibot';
import { parseJson } from '../base/schema';
import { SEATS } from '../games/seat';
import { canAttend, FIRST_RELEASE_COPY } from '../protocol/capabilities';
import { TableEvent } from '../table/event';
import { Header } from '../table/header';
import { type LocalState, makeLocalState, parseLocalState } from './local-state';
import { type Ending, makeRecord, parseRecords } from './records';

/* The text of a game's journal. */

/** Format 2 differs only in having a mode or settings that the first release would misread. Other games are still written as 1. */
export const JOURNAL_FORMAT = 2;

const StoredLocal = v.looseObject({ seat: v.nullable(v.picklist(SEATS)) });
const FirstRecord = v.object({ header: Header, own: StoredLocal });
const LaterRecord = v.union([v.object({ event: TableEvent }), v.object({ own: StoredLocal })]);

export interface JournalContent {
  header: Header;
  local: LocalState;
  events: TableEvent[];
}

export type ParsedJournal =
  /** A record is intact, and holds a value that this copy does not know. */
  { kind: 'newer' } | { kind: 'unreadable' } | { kind: Ending; content: JournalContent };

export const makeEventRecords = (events: TableEvent[]): string => events.map((event) => makeRecord({ event })).join('');

export const makeLocalRecord = (local: LocalState): string => makeRecord({ own: makeLocalState(local) });

export const makeJournal = ({ header, local, events }: JournalContent): string =>
  makeRecord({
    format: canAttend(FIRST_RELEASE_COPY, header) ? 1 : JOURNAL_FORMAT,
    header,
    own: makeLocalState(local),
  }) + makeEventRecords(events);

/** Whether the last status in the text is `closed`, at a small share of the cost of parsing it. */
export const seemsClosed = (text: string): boolean =>
  text.startsWith('"status":"closed"', text.lastIndexOf('"status":'));

export function parseJournal(text: string): ParsedJournal {
  const { records, ending } = parseRecords(text);
  if (records.length === 0) return { kind: 'unreadable' };
  const opening = parseJson(FirstRecord, records[0]);
  const local = opening && parseLocalState(opening.header, opening.own);
  if (!opening || !local) return { kind: 'newer' };
  const content: JournalContent = { header: opening.header, local, events: [] };
  const isUnderstood = records.slice(1).every((json) => addRecord(content, json));
  return isUnderstood ? { kind: ending, content } : { kind: 'newer' };
}

/** Whether the record was understood. */
function addRecord(content: JournalContent, json: string): boolean {
  const record = parseJson(LaterRecord, json);
  if (!record) return false;
  if ('event' in record) {
    content.events.push(record.event);
    return true;
  }
  const local = parseLocalState(content.header, record.own);
  if (local) content.local = local;
  return local !== null;
}
