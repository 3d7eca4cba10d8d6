import * as v from 'valibot';
import { type Failure, ok, parseJson, parseValue, problem, type Result, refuse, whole } from '../../base';
import { COLORS, RULES } from '../../games/gomoku/board';
import { OPENINGS } from '../../games/gomoku/opening/steps';
import { GomokuLine } from '../../games/gomoku/settings';
import { LogFile, type LogKind, makeRecord, peekLog, readLog } from '../../store/log';
import type { DocumentKind, Store } from '../../store/store';
import { FindingsFile } from './findings-file';
import { BoardRotation, Edit } from './requests';

/*
 * A study is stored as its source, which is written once, and a log of the edits since. An edit to a large library
 * therefore writes one line.
 */

const FOLDER = 'studies';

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

const Head = v.object({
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

const StudyRecord = v.union([v.object({ place: Place }), StoredChange, Head]);
type StudyRecord = v.InferOutput<typeof StudyRecord>;

/** Format 1 had no checksums. A line that cannot be read is left as it is, and so counts as damage. */
function migrateLine(line: string): string {
  const record = parseJson(StudyRecord, line);
  if (!record) return line;
  if ('format' in record) return makeRecord({ ...record, storedEarlier: true }).trimEnd();
  const isReview = 'edit' in record && record.edit.kind === 'review';
  return makeRecord(isReview ? { ...record, isStepOnlyIfWritten: true } : record).trimEnd();
}

const hasChecksums = (text: string): boolean => /^[0-9a-f]{8} /m.test(text);

const STUDY_LOG: LogKind<StudyRecord> = {
  format: 2,
  schema: StudyRecord,
  migrate: (text) => (hasChecksums(text) ? text : text.split('\n').map(migrateLine).join('\n')),
};

export const logName = (id: string): string => `${FOLDER}/${id}.jsonl`;

const findingsName = (id: string): string => `${FOLDER}/${id}.findings.jsonl`;

const sourceKind = (id: string): DocumentKind<typeof Source> => ({
  name: `${FOLDER}/${id}.source.json`,
  format: 1,
  schema: Source,
});

const headIn = (records: StudyRecord[]): Head | undefined => records.find((record) => 'format' in record);

const placeIn = (records: StudyRecord[]): Place | null =>
  records.findLast((record) => 'place' in record)?.place ?? null;

function changesIn(records: StudyRecord[]): Change[] {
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

export interface StudySummary {
  id: string;
  title: string;
  /** Of the last change, in calendar milliseconds. */
  date: number;
}

const LOG_NAME = /^([0-9a-f]{16})\.jsonl$/;
const MAX_COPIED_CHARACTERS = 16_000;

const NO_SUCH_STUDY = refuse('no-such-study', 'That study cannot be opened.', '无法打开这份研究。');

/** `fileName` is given for a study without a digest, which can be matched only by the name of its file. */
function sourceLost(fileName: string | null): Failure {
  const [en, zh] = fileName ? [`, from a file named “${fileName}”,`, `（文件名须为“${fileName}”）`] : ['', ''];
  return refuse(
    'source-lost',
    `The record that this study was opened from is missing or damaged. Your edits are kept: open that record again${en} to get them back.`,
    `这份研究所依据的棋谱已丢失或损坏。你的修改仍然保留：重新打开该棋谱${zh}即可找回。`,
  );
}

const SOURCE_CHANGED = problem(
  'damaged',
  'The record that this study was opened from is damaged, so a move or a word may be wrong. Open that record again to mend it.',
  '这份研究所依据的棋谱已损坏，个别着法或文字可能有误。重新打开该棋谱即可修复。',
);

/** The text that a source's digest is of. A game record is parsed first, to put its keys in their stored order. */
function textOf(source: Source): string {
  if ('base64' in source) return source.base64;
  return 'text' in source ? source.text : JSON.stringify(parseValue(Source, source));
}

/** Every stored study. The open one, and any whose save failed, are served from memory. */
export class Shelf {
  private readonly held = new Map<string, StudyFile>();

  constructor(
    private readonly store: Store,
    private readonly hash: (text: string) => string,
  ) {}

  /** The latest first. */
  list(): StudySummary[] {
    const summaries = this.ids.flatMap((id) => {
      const records = this.endsOf(id);
      if (!records) return [];
      const place = placeIn(records) ?? placeIn(readLog(this.store, logName(id), STUDY_LOG)?.records ?? []);
      return { id, title: place?.title ?? '', date: place?.date ?? 0 };
    });
    return summaries.sort((a, b) => b.date - a.date);
  }

  /** A study that is not stored until it is changed. */
  create(id: string, source: Source): StudyFile {
    return new StudyFile(this.store, id, source, this.headFor(source));
  }

  /**
   * The latest study of the same record as `fresh`, or else `fresh` itself. A study that has neither a digest nor a
   * source is matched by `fileName`.
   */
  studyLike(fresh: StudyFile, fileName?: string): StudyFile {
    const isAlike = ({ id, title }: StudySummary): boolean => {
      const digest = id === fresh.id ? fresh.head.digest : this.digestOf(id);
      return digest === undefined ? title === fileName : digest === fresh.head.digest;
    };
    const id = this.list().find(isAlike)?.id ?? fresh.id;
    const found = this.open(id, fresh.source);
    return found.ok ? found.value : fresh;
  }

  /** `spare` replaces the stored source if that is lost. Without it, such a study is refused and its log is kept. */
  open(id: string, spare?: Source): Result<StudyFile> {
    const { store } = this;
    const held = this.held.get(id);
    const isMendable = held && spare && this.hash(textOf(held.source)) !== held.head.digest;
    if (held && !isMendable) return ok(held);
    const stored = LOG_NAME.test(`${id}.jsonl`) ? readLog(store, logName(id), STUDY_LOG) : null;
    if (!stored) return NO_SUCH_STUDY;
    const { records } = stored;
    const head = headIn(records);
    const found = this.loadSource(id, head, spare);
    if (!found) return sourceLost(head?.digest ? null : (placeIn(records)?.title ?? null));

    const file = new StudyFile(store, id, found.source, { ...found.head, storedEarlier: head?.storedEarlier });
    file.isStored = true;
    file.changes = changesIn(records);
    file.place = placeIn(records);
    if (found.isSpare) file.saveSource();
    file.log.recover(stored, !head);
    const isOutdated = !file.log.isWritten || file.head.digest !== head?.digest;
    if (isOutdated) file.log.rewrite();
    return ok(file);
  }

  /** Keeps the newly opened study in memory, and drops the others that are saved. */
  hold(file: StudyFile): void {
    for (const [id, { storage, log }] of this.held)
      if (storage !== 'failing' && log.syncer.isSynced) this.held.delete(id);
    this.held.set(file.id, file);
  }

  /** Returns whether it was removed. */
  remove(id: string): boolean {
    if (!this.ids.includes(id) || !this.store.remove(logName(id))) return false;
    this.store.remove(sourceKind(id).name);
    this.store.remove(findingsName(id));
    this.held.get(id)?.discard();
    this.held.delete(id);
    return true;
  }

  private get ids(): string[] {
    const onDisk = this.store.list(FOLDER).flatMap((name) => LOG_NAME.exec(name)?.[1] ?? []);
    const inMemory = [...this.held.values()].flatMap(({ id, isStored }) => (isStored ? id : []));
    return [...new Set([...onDisk, ...inMemory])];
  }

  private headFor(source: Source): Head {
    const text = textOf(source);
    const copy = text.length <= MAX_COPIED_CHARACTERS ? source : undefined;
    return { format: STUDY_LOG.format, digest: this.hash(text), copy };
  }

  private loadSource(
    id: string,
    head: Head | undefined,
    spare: Source | undefined,
  ): { source: Source; head: Head; isSpare: boolean } | null {
    const { store } = this;
    const source = store.load(sourceKind(id));
    const sourceHead = source && this.headFor(source);
    const isSound = !head?.digest || head.digest === sourceHead?.digest;
    if (source && sourceHead && isSound) return { source, head: sourceHead, isSpare: false };
    const replacement = head?.copy ?? spare;
    if (replacement) {
      if (source) store.setAsideDamaged(sourceKind(id).name);
      return { source: replacement, head: this.headFor(replacement), isSpare: true };
    }
    if (!source || !head) return null;
    store.report(SOURCE_CHANGED);
    return { source, head, isSpare: false };
  }

  /** The first and last records of the log, normally its head and its place. null if it needs a newer Wuzi. */
  private endsOf(id: string): StudyRecord[] | null {
    const held = this.held.get(id);
    if (held?.place) return [held.head, { place: held.place }];
    return peekLog(this.store, logName(id), STUDY_LOG);
  }

  /** A log whose head names no digest gets one by being opened. */
  private digestOf(id: string): string | undefined {
    const named = headIn(this.endsOf(id) ?? [])?.digest;
    if (named) return named;
    const opened = this.open(id);
    return opened.ok ? opened.value.head.digest : undefined;
  }
}
