import * as v from 'valibot';
import { parseJson, whole } from '../../base';
import { COLORS, RULES } from '../../games/gomoku/board';
import { OPENINGS } from '../../games/gomoku/opening/steps';
import { GomokuLine } from '../../games/gomoku/settings';
import { LogFile, type LogKind, makeRecord } from '../../store/log';
import type { DocumentKind, Store } from '../../store/store';
import { FindingsFile } from './findings-file';
import { BoardRotation, Edit } from './requests';

/*
 * A study is stored as its source, which is written once, and a log of the edits since. An edit to a large library
 * therefore writes one line.
 */

export const FOLDER = 'studies';

export const Source = v.union([
  v.object({ base64: v.string() }),
  v.object({ text: v.string() }),
  v.object({
    record: v.object({
      ...GomokuLine.entries,
      players: v.object({ black: v.string(), white: v.string() }),
      winner: v.nullable(v.picklist([...COLORS, 'draw'])),
      date: v.nullable(v.string()),
      opening: v.optional(v.picklist(OPENINGS)),
      offers: v.optional(v.array(v.string())),
    }),
    /** The game in History that it is the record of. */
    game: v.optional(v.string()),
  }),
]);
export type Source = v.InferOutput<typeof Source>;

export const Head = v.object({
  format: whole(1),
  /** The source's hash. It detects damage, and finds the study when the same record is opened again. */
  digest: v.optional(v.string()),
  /** A second copy of a small source, which the player may have nowhere else. */
  copy: v.optional(Source),
  /** The study was created in format 1, so its source must still be parsed as that release parsed it. */
  storedEarlier: v.optional(v.literal(true)),
});
export type Head = v.InferOutput<typeof Head>;

const Located = v.object({ game: whole(0), path: v.array(v.union([v.string(), whole(0)])) });

const Change = v.union([
  v.object({
    ...Located.entries,
    edit: Edit,
    /** In format 1, a review counted as a step of undo only if it wrote a remark. */
    isStepOnlyIfWritten: v.optional(v.literal(true)),
  }),
  /** Edits were lost to damage here, so no later undo may reach back past it. */
  v.object({ gap: v.literal(true) }),
]);
export type Change = v.InferOutput<typeof Change>;

/** A study's settings and the position on show. The last in a log counts. `rule` is for games that name none. */
const Place = v.object({
  title: v.string(),
  date: v.number(),
  ...Located.entries,
  orientation: BoardRotation,
  rule: v.picklist(RULES),
  encoding: v.nullable(v.string()),
});
export type Place = v.InferOutput<typeof Place>;

/** Each change is stored with its `index` among them, which shows where one is missing. Format 1 has none. */
const StoredChange = v.intersect([Change, v.object({ index: v.optional(whole(0)) })]);

export const StudyRecord = v.union([v.object({ place: Place }), StoredChange, Head]);
export type StudyRecord = v.InferOutput<typeof StudyRecord>;

/** Format 1 had no checksums. A line that cannot be read is left as it is, and so counts as damage. */
function migrateLine(line: string): string {
  const record = parseJson(StudyRecord, line);
  if (!record) return line;
  if ('format' in record) return makeRecord({ ...record, storedEarlier: true }).trimEnd();
  const isReview = 'edit' in record && record.edit.kind === 'review';
  return makeRecord(isReview ? { ...record, isStepOnlyIfWritten: true } : record).trimEnd();
}

const hasChecksums = (text: string): boolean => /^[0-9a-f]{8} /m.test(text);

export const STUDY_LOG: LogKind<StudyRecord> = {
  format: 2,
  schema: StudyRecord,
  migrate: (text) => (hasChecksums(text) ? text : text.split('\n').map(migrateLine).join('\n')),
};

export const logName = (id: string): string => `${FOLDER}/${id}.jsonl`;

export const findingsName = (id: string): string => `${FOLDER}/${id}.findings.jsonl`;

export const sourceKind = (id: string): DocumentKind<typeof Source> => ({
  name: `${FOLDER}/${id}.source.json`,
  format: 1,
  schema: Source,
});

export const headIn = (records: StudyRecord[]): Head | undefined => records.find((record) => 'format' in record);

export const placeIn = (records: StudyRecord[]): Place | null =>
  records.findLast((record) => 'place' in record)?.place ?? null;

export function changesIn(records: StudyRecord[]): Change[] {
  const changes: Change[] = [];
  let expected = 0;
  for (const { index = expected, ...change } of records.filter((record) => 'edit' in record || 'gap' in record)) {
    if (index !== expected) changes.push({ gap: true });
    changes.push(change);
    expected = index + 1;
  }
  return changes;
}

export class StudyFile {
  readonly log: LogFile;
  changes: Change[] = [];
  place: Place | null = null;
  /** False until it is first saved. */
  isStored = false;
  private loadedFindings: FindingsFile | undefined;

  constructor(
    private readonly store: Store,
    readonly id: string,
    readonly source: Source,
    readonly head: Head,
  ) {
    this.log = new LogFile(store, logName(id), () => [
      head,
      ...this.changes.map((change, index) => ({ ...change, index })),
      ...(this.place ? [{ place: this.place }] : []),
    ]);
  }

  /** Read when it is first wanted, as a search of all studies has no use for it. */
  get findingsFile(): FindingsFile {
    this.loadedFindings ??= new FindingsFile(this.store, findingsName(this.id));
    return this.loadedFindings;
  }

  /** A study is stored from its first change or finding on. */
  get storage(): 'unchanged' | 'saved' | 'failing' {
    if (!this.isStored) return 'unchanged';
    const hasSource = !this.store.hasUnsaved(sourceKind(this.id).name);
    return hasSource && this.log.isWritten ? 'saved' : 'failing';
  }

  save(place: Place, change?: Change): void {
    if (!this.isStored) this.saveSource();
    this.isStored = true;
    this.place = place;
    const added = change ? [{ ...change, index: this.changes.length }] : [];
    if (change) this.changes.push(change);
    this.log.append([...added, { place }]);
  }

  /** Called once its files are removed, so that nothing creates them again. */
  discard(): void {
    this.log.discard();
    this.loadedFindings?.log.discard();
  }

  saveSource(): void {
    this.store.save(sourceKind(this.id), this.source, () => this.log.onChange());
  }
}
