import { type Failure, ok, parseValue, problem, type Result, refuse } from '../../base';
import { peekLog, readLog } from '../../store/log';
import type { Store } from '../../store/store';
import {
  changesIn,
  FOLDER,
  findingsName,
  type Head,
  headIn,
  logName,
  placeIn,
  Source,
  STUDY_LOG,
  StudyFile,
  type StudyRecord,
  sourceKind,
} from './study-file';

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
export class StudyStore {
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
