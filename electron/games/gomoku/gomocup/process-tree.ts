import { type ChildProcessByStdio, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Readable, Writable } from 'node:stream';
import spawn from 'cross-spawn';

const IS_WINDOWS = process.platform === 'win32';

/** A program and whatever it starts. A Java or Python engine is the child of the script that launches it. */
export class ProcessTree {
  readonly root: ChildProcessByStdio<Writable, Readable, null>;
  private isKilled = false;

  /** A .bat or .cmd file can run only in cmd.exe, for which cross-spawn quotes its path. */
  constructor(file: string) {
    // Otherwise a missing file would show on Windows only as cmd.exe's exit code.
    fs.accessSync(file);
    this.root = spawn(file, [], {
      cwd: path.dirname(file),
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
      // The root leads a process group of its own.
      detached: !IS_WINDOWS,
    }) as ProcessTree['root'];
    process.once('exit', this.kill);
  }

  readonly kill = (): void => {
    if (this.isKilled) return;
    this.isKilled = true;
    process.off('exit', this.kill);
    const { pid, exitCode } = this.root;
    if (pid !== undefined && !IS_WINDOWS) killGroup(pid);
    // Windows soon reuses the id of a process that has ended.
    if (pid !== undefined && IS_WINDOWS && exitCode === null) killDescendants(pid);
    this.root.kill('SIGKILL');
    this.root.stdin?.destroy();
    this.root.stdout?.destroy();
  };
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // All of them have ended already.
  }
}

/** Waits for taskkill, which can find the descendants only while the root lives. */
function killDescendants(root: number): void {
  const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  spawnSync(taskkill, ['/pid', String(root), '/t', '/f'], { stdio: 'ignore', windowsHide: true, timeout: 5000 });
}
