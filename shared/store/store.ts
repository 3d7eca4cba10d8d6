import * as v from 'valibot';
import { Alarm, causeOf, DONE, type Problem, parseJson, problem, type Result, refuse, type Time } from '../base';

/**
 * The files under one folder, named by relative paths with `/`. Any call but `sync` may throw. A change survives a
 * crash of the process once its call returns, and survives a power cut once the file has been synced.
 */
export interface Disk {
  list(folder: string): string[];
  /** null if there is no such file. */
  read(name: string): string | null;
  /** If it throws, it may have appended part of the content. */
  append(name: string, content: string): void;
  /** Atomic. Replacing a file waits for the disk, so that a power cut cannot lose both the old and the new content. */
  write(name: string, content: string): void;
  rename(name: string, newName: string): void;
  remove(name: string): void;
  /** Flushes the file's content and name to the disk, without blocking this thread. */
  sync(name: string, done: (error?: unknown) => void): void;
  /** The file's full path, for messages to the player. */
  locate(name: string): string;
}

/** A disk that stores nothing, for a client such as a projector. */
export const NO_DISK: Disk = {
  list: () => [],
  read: () => null,
  append() {},
  write() {},
  rename() {},
  remove() {},
  sync: (_name, done) => done(),
  locate: String,
};

/** A JSON file. Each kind has a format version of its own. */
export interface DocumentKind<Schema extends v.GenericSchema> {
  name: string;
  format: number;
  schema: Schema;
}

const RETRY_MS = 2000;

const Versioned = v.object({ format: v.number() });

const makeDocument = (format: number, document: object): string =>
  `${JSON.stringify({ format, ...document }, null, 2)}\n`;

/** A disk whose failures are reported to the player instead of thrown: play goes on without it. */
export class Store {
  /** Files that must not be written over: from a newer version, or unreadable. */
  private readonly readOnly = new Set<string>();
  /** By file: the function that repeats a failed write. */
  private readonly retries = new Map<string, () => void>();
  /** By file: the document that `save` has yet to sync. */
  private readonly saving = new Map<string, object>();
  private readonly retrying: Alarm;
  /** A write has failed, and not everything has been written since. */
  isFailing = false;
  /** Files that have changes which are not on the disk. */
  private readonly unsaved = new Set<string>();
  private syncsRunning = 0;
  private readonly awaitingIdle: (() => void)[] = [];

  constructor(
    private readonly disk: Disk,
    private readonly time: Time,
    readonly report: (problem: Problem) => void,
  ) {
    this.retrying = new Alarm(time, () => this.retry());
  }

  /** Runs `write` after `RETRY_MS`, unless the file has been written or removed by then. */
  retryLater(name: string, write: () => void): void {
    this.unsaved.add(name);
    if (this.readOnly.has(name)) return;
    this.retries.set(name, write);
    this.retrying.set(this.time.now() + RETRY_MS);
  }

  hasUnsaved(name: string): boolean {
    return this.unsaved.has(name);
  }

  /** Retries the failed writes, and waits for the syncs in progress. Fails if anything is still unsaved. */
  async flush(): Promise<Result<null>> {
    this.retry();
    if (this.syncsRunning > 0) await new Promise<void>((resolve) => this.awaitingIdle.push(resolve));
    const [name] = this.unsaved;
    if (name === undefined) return DONE;
    const place = this.disk.locate(name);
    return refuse(
      'left-unsaved',
      `The latest changes to ${place} are not saved. Check that the disk is not full or read-only.`,
      `${place} 的最新改动未能保存。请检查磁盘是否已满或只读。`,
    );
  }

  async stop(): Promise<Result<null>> {
    const flushed = await this.flush();
    this.retrying.stop();
    return flushed;
  }

  list(folder: string): string[] {
    return this.reading(folder, () => this.disk.list(folder)) ?? [];
  }

  read(name: string): string | null {
    return this.reading(name, () => this.disk.read(name));
  }

  locate(name: string): string {
    return this.disk.locate(name);
  }

  append(name: string, content: string): boolean {
    return this.writing(name, () => this.disk.append(name, content));
  }

  write(name: string, content: string): boolean {
    return this.writing(name, () => this.disk.write(name, content));
  }

  remove(name: string): boolean {
    this.saving.delete(name);
    return this.writing(name, () => this.disk.remove(name));
  }

  sync(name: string, done: (synced: boolean) => void): void {
    this.syncsRunning++;
    this.disk.sync(name, (error) => {
      if (error) this.reportUnsaved(name, error);
      done(!error);
      if (--this.syncsRunning === 0) for (const resolve of this.awaitingIdle.splice(0)) resolve();
    });
  }

  /** Renames a file to an unused `.aside` name, and returns its path. If that fails, the file becomes read-only. */
  setAside(name: string): string {
    let aside = `${name}.aside`;
    for (let count = 2; this.read(aside) !== null; count++) aside = `${name}.aside-${count}`;
    if (this.writing(name, () => this.disk.rename(name, aside))) return this.disk.locate(aside);
    this.readOnly.add(name);
    return this.disk.locate(name);
  }

  /** Returns null, for a reader to return in place of the file's content. So does `leaveAloneAsNewer`. */
  setAsideDamaged(name: string): null {
    const place = this.setAside(name);
    this.report(problem('damaged', `A damaged file was set aside: ${place}`, `发现损坏的文件，已另行保留：${place}`));
    return null;
  }

  /** Whether `json` states a later format than `known`. If so the file is left alone from now on. */
  isNewer(name: string, json: string, known: number): boolean {
    const isNewer = (parseJson(Versioned, json)?.format ?? known) > known;
    if (isNewer) this.leaveAloneAsNewer(name);
    return isNewer;
  }

  leaveAloneAsNewer(name: string): null {
    this.readOnly.add(name);
    const place = this.disk.locate(name);
    this.report(
      problem('newer', `${place} needs a newer Wuzi, and was left alone.`, `${place} 需要更新版本的 Wuzi，未作改动。`),
    );
    return null;
  }

  /** null if the file is missing, damaged, or from a newer version. */
  load<Schema extends v.GenericSchema>({ name, format, schema }: DocumentKind<Schema>): v.InferOutput<Schema> | null {
    const json = this.read(name)?.replace(/^\ufeff/, '');
    if (json === undefined || this.isNewer(name, json, format)) return null;
    return parseJson(schema, json) ?? this.setAsideDamaged(name);
  }

  /** Writes and syncs a document, and retries until that succeeds. `tried` is called after each attempt. */
  save(kind: DocumentKind<v.GenericSchema>, document: object, tried = (): void => {}): boolean {
    const { name, format } = kind;
    const finish = (saved: boolean): void => {
      const isLatest = this.saving.get(name) === document;
      if (saved && isLatest) this.saving.delete(name);
      else if (isLatest) this.retryLater(name, () => this.save(kind, document, tried));
      tried();
    };
    this.saving.set(name, document);
    const written = this.write(name, makeDocument(format, document));
    if (written) this.sync(name, finish);
    else finish(false);
    return written;
  }

  /** Saves without blocking on the disk: it writes a new file, and renames it over the old one once it is synced. */
  saveInBackground(kind: DocumentKind<v.GenericSchema>, document: object, done: (saved: boolean) => void): void {
    const { name, format } = kind;
    const draft = `${name}.new`;
    const written = !this.readOnly.has(name) && this.remove(draft) && this.write(draft, makeDocument(format, document));
    if (!written) {
      done(false);
      return;
    }
    this.sync(draft, (synced) => {
      const renamed = synced && this.writing(name, () => this.disk.rename(draft, name));
      if (renamed) this.sync(name, done);
      else done(false);
    });
  }

  private retry(): void {
    for (const write of [...this.retries.values()]) write();
  }

  private reading<T>(name: string, read: () => T): T | null {
    try {
      return read();
    } catch (error) {
      this.readOnly.add(name);
      const [place, cause] = [this.disk.locate(name), causeOf(error)];
      this.report(problem('unreadable', `${place} cannot be read (${cause}).`, `无法读取 ${place}（${cause}）。`));
      return null;
    }
  }

  private writing(name: string, write: () => void): boolean {
    if (this.readOnly.has(name)) return false;
    try {
      write();
      this.retries.delete(name);
      this.unsaved.delete(name);
      this.isFailing &&= this.retries.size > 0;
      return true;
    } catch (error) {
      this.reportUnsaved(name, error);
      return false;
    }
  }

  /** Only the first failure is reported, until everything has been written again. */
  private reportUnsaved(name: string, error: unknown): void {
    if (this.isFailing) return;
    this.isFailing = true;
    const [place, cause] = [this.disk.locate(name), causeOf(error)];
    this.report(
      problem(
        'unsaved',
        `${place} cannot be saved (${cause}). Play goes on; check that the disk is not full or read-only.`,
        `无法保存 ${place}（${cause}）。对局可以继续；请检查磁盘是否已满或只读。`,
      ),
    );
  }
}
