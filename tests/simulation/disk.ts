import type { Disk } from '../../shared/store/store';

export class MemoryDisk implements Disk {
  /** While set, every write fails with this code, and an append leaves half of itself behind. */
  failure: string | null = null;
  /** Asked before each write: the share of it that reaches the disk. Only an append can be torn. */
  share: () => number = () => 1;

  constructor(readonly files = new Map<string, string>()) {}

  list(folder: string): string[] {
    return [...this.files.keys()].flatMap((name) =>
      name.startsWith(`${folder}/`) ? name.slice(folder.length + 1) : [],
    );
  }

  read(name: string): string | null {
    return this.files.get(name) ?? null;
  }

  append(name: string, content: string): void {
    if (!this.files.has(name)) throw Object.assign(new Error('ENOENT'), { code: 'ENOENT' });
    const length = Math.floor(content.length * (this.failure ? 0.5 : this.share()));
    if (length > 0) this.files.set(name, (this.read(name) ?? '') + content.slice(0, length));
    this.check();
  }

  write(name: string, content: string): void {
    if (this.mayChange()) this.files.set(name, content);
  }

  rename(name: string, newName: string): void {
    if (!this.mayChange()) return;
    this.files.set(newName, this.read(name) ?? '');
    this.files.delete(name);
  }

  remove(name: string): void {
    if (this.mayChange()) this.files.delete(name);
  }

  locate(name: string): string {
    return `/data/${name}`;
  }

  /** Keeps the first bytes of a file, even if that splits a character. */
  cut(name: string, bytes: number): void {
    this.files.set(name, Buffer.from(this.read(name) ?? '').toString('utf8', 0, bytes));
  }

  private mayChange(): boolean {
    this.check();
    return this.share() === 1;
  }

  private check(): void {
    if (this.failure) throw Object.assign(new Error(this.failure), { code: this.failure });
  }
}
