import * as v from 'valibot';
import { hash } from '../base/hash';
import { parseJson } from '../base/schema';
import { SEATS } from '../games/seat';
import { isInFirstRelease } from '../protocol/capabilities';
import { TableEvent } from '../table/event';
import { Header } from '../table/header';
import { type LocalState, makeLocalState, parseLocalState } from './local-state';

/* The text of a journal. A record is one line: the first digits of its hash, a space, and JSON. */

/** Format 2 differs only in having settings that the first release would misread. Other games are still written as 1. */
export const JOURNAL_FORMAT = 2;
const CHECK_DIGITS = 8;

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
  | { kind: 'newer' }
  | { kind: 'unreadable' }
  /** `torn`: the last record was not finished. `damaged`: the content is only what precedes the damage. */
  | { kind: 'whole' | 'torn' | 'damaged'; content: JournalContent };

function makeRecord(record: object): string {
  const json = JSON.stringify(record);
  return `${hash(json).slice(0, CHECK_DIGITS)} ${json}\n`;
}

export const makeEventRecords = (events: TableEvent[]): string => events.map((event) => makeRecord({ event })).join('');

export const makeLocalRecord = (local: LocalState): string => makeRecord({ own: makeLocalState(local) });

export const makeJournal = ({ header, local, events }: JournalContent): string =>
  makeRecord({ format: isInFirstRelease(header.settings) ? 1 : JOURNAL_FORMAT, header, own: makeLocalState(local) }) +
  makeEventRecords(events);

const jsonOf = (line: string): string => line.slice(CHECK_DIGITS + 1).trimEnd();

const isIntact = (line: string): boolean => hash(jsonOf(line)).slice(0, CHECK_DIGITS) === line.slice(0, CHECK_DIGITS);

/** The JSON that states the journal's format. */
export const firstJsonOf = (text: string): string => jsonOf(text.split('\n', 1)[0]);

/** Whether the last status in the text is `closed`, at a small share of the cost of parsing it. */
export const seemsClosed = (text: string): boolean =>
  text.startsWith('"status":"closed"', text.lastIndexOf('"status":'));

export function parseJournal(text: string): ParsedJournal {
  const hasLineEnd = text.endsWith('\n');
  const [first, ...lines] = text.replace(/\n$/, '').split('\n');
  if (!isIntact(first)) return { kind: 'unreadable' };
  const opening = parseJson(FirstRecord, jsonOf(first));
  const local = opening && parseLocalState(opening.header, opening.own);
  if (!opening || !local) return { kind: 'newer' };
  const content: JournalContent = { header: opening.header, local, events: [] };
  for (const [index, line] of lines.entries()) {
    const isUnfinished = !hasLineEnd && index === lines.length - 1;
    if (!isIntact(line)) return { kind: isUnfinished ? 'torn' : 'damaged', content };
    if (!addRecord(content, jsonOf(line))) return { kind: 'newer' };
  }
  return { kind: hasLineEnd ? 'whole' : 'torn', content };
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
