import { hash } from '../base/hash';

/* The lines of any journal. A record is one line: the first digits of its hash, a space, and JSON. */

const CHECK_DIGITS = 8;

/** `torn`: the last record was not finished. `damaged`: the records are only those that precede the damage. */
export type Ending = 'whole' | 'torn' | 'damaged';

export function makeRecord(record: object): string {
  const json = JSON.stringify(record);
  return `${hash(json).slice(0, CHECK_DIGITS)} ${json}\n`;
}

const jsonOf = (line: string): string => line.slice(CHECK_DIGITS + 1).trimEnd();

const isIntact = (line: string): boolean => hash(jsonOf(line)).slice(0, CHECK_DIGITS) === line.slice(0, CHECK_DIGITS);

/** The JSON that states the journal's format. */
export const firstJsonOf = (text: string): string => jsonOf(text.split('\n', 1)[0]);

/** The JSON of each record, up to the first that is not intact. */
export function parseRecords(text: string): { records: string[]; ending: Ending } {
  const hasLineEnd = text.endsWith('\n');
  const lines = text.replace(/\n$/, '').split('\n');
  const broken = lines.findIndex((line) => !isIntact(line));
  if (broken < 0) return { records: lines.map(jsonOf), ending: hasLineEnd ? 'whole' : 'torn' };
  const isUnfinished = !hasLineEnd && broken === lines.length - 1;
  return { records: lines.slice(0, broken).map(jsonOf), ending: isUnfinished ? 'torn' : 'damaged' };
}
