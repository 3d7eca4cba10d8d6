import type { Disk } from '../../shared/store/store';

const failWith = (code: string): Error => Object.assign(new Error(code), { code });

export class MemoryDisk implements Disk {
  /** While set, every write fails with this code, and an append leaves half of itself behind. */
  failure: string | null = null;
  /** While set, every sync fails with this code. */
  syncFailure: string | null = null;
  /** The characters that still fit. An append takes as many as it can, and a whole file is written only if all do. */
  free = Infinity;
  /** Asked before each write: the share of it that reaches the disk. Only an append can be torn. */
  share: () => number = () => 1;
  /** Lets the time of one sync pass. */
  wait: (then: () => void) => void = (then) => then();

  constructor(
    readonly files = new Map<string, string>(),
    /** What a power cut would leave. */
    readonly synced = new Map(files),
  ) {}

  list(folder: string): string[] {
    if (folder === '') return [...new Set([...this.files.keys()].map((name) => name.split('/')[0]))];
    return [...this.files.keys()].flatMap((name) =>
      name.startsWith(`${folder}/`) ? name.slice(folder.length + 1) : [],
    );
  }

  read(name: string): string | null {
    return this.files.get(name) ?? null;
  }

  append(name: string, content: string): void {
    if (!this.files.has(name)) throw failWith('ENOENT');
    const length = Math.min(this.free, Math.floor(content.length * (this.failure ? 0.5 : this.share())));
    if (length > 0) this.files.set(name, (this.read(name) ?? '') + content.slice(0, length));
    const fitted = content.length <= this.free;
    this.free -= length;
    this.check();
    if (!fitted) throw failWith('ENOSPC');
  }

  write(name: string, content: string): void {
    if (content.length > this.free) throw failWith('ENOSPC');
    if (!this.mayChange()) return;
    this.free += (this.read(name)?.length ?? 0) - content.length;
    if (this.files.has(name)) this.synced.set(name, content);
    this.files.set(name, content);
  }

  rename(name: string, newName: string): void {
    if (!this.mayChange()) return;
    this.files.set(newName, this.read(name) ?? '');
    this.files.delete(name);
  }

  remove(name: string): void {
    if (!this.mayChange()) return;
    this.files.delete(name);
    this.synced.delete(name);
  }

  sync(name: string, done: (error?: unknown) => void): void {
    const content = this.read(name);
    this.wait(() => {
      if (this.syncFailure) return done(failWith(this.syncFailure));
      if (content !== null && this.files.has(name)) this.synced.set(name, content);
      done();
    });
  }

  locate(name: string): string {
    return `/data/${name}`;
  }

  /** Keeps the first bytes of a file, even if that splits a character. */
  cut(name: string, bytes: number): void {
    this.files.set(name, Buffer.from(this.read(name) ?? '').toString('utf8', 0, bytes));
  }

  /** Loses whatever has not been synced. */
  losePower(): void {
    this.files.clear();
    for (const [name, content] of this.synced) this.files.set(name, content);
  }

  private mayChange(): boolean {
    this.check();
    return this.share() === 1;
  }

  private check(): void {
    if (this.failure) throw failWith(this.failure);
  }
}
