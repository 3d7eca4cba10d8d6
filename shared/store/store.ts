import * as v from 'valibot';
import { Alarm } from '../base/alarm';
import { causeOf } from '../base/errors';
import { type Problem, problem } from '../base/result';
import { parseJson } from '../base/schema';
import type { Time } from '../base/world';

/** The version of every file that Wuzi stores. */
export const FORMAT = 1;

/** Files under one folder, by names with `/` in them. Any call may throw; a write is on the disk when it returns. */
export interface Disk {
  list(folder: string): string[];
  /** null if there is no such file. */
  read(name: string): string | null;
  append(name: string, content: string): void;
  /** All or nothing. */
  write(name: string, content: string): void;
  rename(name: string, newName: string): void;
  remove(name: string): void;
  /** Where a person finds the file. */
  locate(name: string): string;
}

const RETRY_MS = 2000;

const Versioned = v.object({ format: v.number() });

/** A disk whose troubles are reported to the player instead of thrown: play goes on without it. */
export class Store {
  /** Files that must not be written over: from a newer version, or unreadable. */
  private readonly untouchable = new Set<string>();
  /** By file: how to write what the disk refused. */
  private readonly owed = new Map<string, () => void>();
  private readonly retrying: Alarm;
  private failing = false;

  constructor(
    private readonly disk: Disk,
    private readonly time: Time,
    readonly report: (problem: Problem) => void,
  ) {
    this.retrying = new Alarm(time, () => this.retry());
  }

  /** Runs `write` in a while, unless the file has been written or removed by then. */
  retryLater(name: string, write: () => void): void {
    if (this.untouchable.has(name)) return;
    this.owed.set(name, write);
    this.retrying.set(this.time.now() + RETRY_MS);
  }

  /** Tries a last time to write what the disk refused. */
  stop(): void {
    this.retry();
    this.retrying.stop();
  }

  list(folder: string): string[] {
    return this.reading(folder, () => this.disk.list(folder)) ?? [];
  }

  read(name: string): string | null {
    return this.reading(name, () => this.disk.read(name));
  }

  append(name: string, content: string): boolean {
    return this.writing(name, () => this.disk.append(name, content));
  }

  write(name: string, content: string): boolean {
    return this.writing(name, () => this.disk.write(name, content));
  }

  remove(name: string): boolean {
    return this.writing(name, () => this.disk.remove(name));
  }

  /** Moves a file out of the way under a name not yet taken, and says where it is now. */
  setAside(name: string): string {
    let aside = `${name}.aside`;
    for (let count = 2; this.read(aside) !== null; count++) aside = `${name}.aside-${count}`;
    if (this.writing(name, () => this.disk.rename(name, aside))) return this.disk.locate(aside);
    this.untouchable.add(name);
    return this.disk.locate(name);
  }

  setAsideDamaged(name: string): void {
    const place = this.setAside(name);
    this.report(problem('damaged', `A damaged file was set aside: ${place}`, `发现损坏的文件，已另行保留：${place}`));
  }

  /** Whether `json` says that its file is from a newer version. If so the file is left alone from now on. */
  isNewer(name: string, json: string): boolean {
    if ((parseJson(Versioned, json)?.format ?? FORMAT) <= FORMAT) return false;
    this.untouchable.add(name);
    const place = this.disk.locate(name);
    this.report(
      problem('newer', `${place} is from a newer Wuzi and was left alone.`, `${place} 来自更新版本的 Wuzi，未作改动。`),
    );
    return true;
  }

  /** A whole-file JSON document; null if there is none that can be used. */
  load<S extends v.GenericSchema>(name: string, schema: S): v.InferOutput<S> | null {
    const json = this.read(name)?.replace(/^\ufeff/, '');
    if (json === undefined || this.isNewer(name, json)) return null;
    const document = parseJson(schema, json);
    if (document === null) this.setAsideDamaged(name);
    return document;
  }

  save(name: string, document: object): boolean {
    const saved = this.write(name, `${JSON.stringify({ format: FORMAT, ...document }, null, 2)}\n`);
    if (!saved) this.retryLater(name, () => this.save(name, document));
    return saved;
  }

  private retry(): void {
    for (const write of [...this.owed.values()]) write();
  }

  private reading<T>(name: string, read: () => T): T | null {
    try {
      return read();
    } catch (error) {
      this.untouchable.add(name);
      const [place, cause] = [this.disk.locate(name), causeOf(error)];
      this.report(problem('unreadable', `${place} cannot be read (${cause}).`, `无法读取 ${place}（${cause}）。`));
      return null;
    }
  }

  private writing(name: string, write: () => void): boolean {
    if (this.untouchable.has(name)) return false;
    try {
      write();
      this.owed.delete(name);
      this.failing = false;
      return true;
    } catch (error) {
      const [place, cause] = [this.disk.locate(name), causeOf(error)];
      const reason = problem(
        'unsaved',
        `${place} cannot be saved (${cause}). Play goes on; check that the disk is not full or read-only.`,
        `无法保存 ${place}（${cause}）。对局可以继续；请检查磁盘是否已满或只读。`,
      );
      if (!this.failing) this.report(reason);
      this.failing = true;
      return false;
    }
  }
}
