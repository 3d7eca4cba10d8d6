import { type Failure, ok, problem, type Result, refuse } from '../../base/result';
import { parseValue } from '../../base/schema';
import { peekLog, readLog } from '../../store/log';
import type { Store } from '../../store/store';
import {
  changesIn,
  FOLDER,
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
import type { StudySummary } from './view';

const LOG_NAME = /^([0-9a-f]{16})\.jsonl$/;
const MAX_COPIED_CHARACTERS = 16_000;

const NO_SUCH_STUDY = refuse('no-such-study', 'That study cannot be opened.', '无法打开这份研究。');

/** `fileName` is what the record's file must be called, if nothing else identifies it. */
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

/** A record is parsed first, so that its keys are in the same order as when it is read back. */
function textOf(source: Source): string {
  if ('base64' in source) return source.base64;
  return 'text' in source ? source.text : JSON.stringify(parseValue(Source, source));
}

/** Every stored study. The one that is open, and those that the disk has refused, are found in memory. */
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
      const { title = '', date = 0 } = placeIn(records) ?? placeIn(this.recordsOf(id)) ?? {};
      return { id, title, date };
    });
    return summaries.sort((a, b) => b.date - a.date);
  }

  /** A study that is not stored until it is changed. */
  create(id: string, source: Source): StudyFile {
    return new StudyFile(this.store, id, source, this.headFor(source));
  }

  /**
   * The latest study of the same record as `fresh`, or else `fresh` itself. One that lost its source before it had a
   * digest is known by the file's name.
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

  /** `spare` takes the place of a stored source that is lost. With none, the study's log is left as it is. */
  open(id: string, spare?: Source): Result<StudyFile> {
    const { store } = this;
    const held = this.held.get(id);
    const isMendable = held && spare && this.hash(textOf(held.source)) !== held.head.digest;
    if (held && !isMendable) return ok(held);
    const stored = this.ids.includes(id) ? readLog(store, logName(id), STUDY_LOG) : null;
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

  /** Keeps the study that is open now in memory, and lets go of the others once the disk has them. */
  hold(file: StudyFile): void {
    for (const [id, { storage, log }] of this.held) if (storage !== 'failing' && log.isSynced) this.held.delete(id);
    this.held.set(file.id, file);
  }

  /** Gives whether it is gone. */
  remove(id: string): boolean {
    if (!this.ids.includes(id) || !this.store.remove(logName(id))) return false;
    this.store.remove(sourceKind(id).name);
    this.held.get(id)?.log.discard();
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

  /** The head and the last place, where they are at the ends of the log. null if it needs a newer Wuzi. */
  private endsOf(id: string): StudyRecord[] | null {
    const held = this.held.get(id);
    if (held?.place) return [held.head, { place: held.place }];
    return peekLog(this.store, logName(id), STUDY_LOG);
  }

  private recordsOf(id: string): StudyRecord[] {
    return readLog(this.store, logName(id), STUDY_LOG)?.records ?? [];
  }

  /** A log whose head names no digest gets one by being opened. */
  private digestOf(id: string): string | undefined {
    const named = headIn(this.endsOf(id) ?? [])?.digest;
    if (named) return named;
    const opened = this.open(id);
    return opened.ok ? opened.value.head.digest : undefined;
  }
}
