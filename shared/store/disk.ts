/**
 * Files under one folder, by names with `/` in them. Any call but `sync` may throw. A change survives the death of
 * the process once its call returns, and a power cut once the file has been synced.
 */
export interface Disk {
  list(folder: string): string[];
  /** null if there is no such file. */
  read(name: string): string | null;
  /** If it throws, it may have added a part. */
  append(name: string, content: string): void;
  /** All or nothing. Replacing a file waits for the disk, so that the old content is not lost to a power cut. */
  write(name: string, content: string): void;
  rename(name: string, newName: string): void;
  remove(name: string): void;
  /** Makes the file's content and name last, without holding up this thread. */
  sync(name: string, done: (error?: unknown) => void): void;
  /** Where a person finds the file. */
  locate(name: string): string;
}

/** For a client that has nothing worth keeping. */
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
