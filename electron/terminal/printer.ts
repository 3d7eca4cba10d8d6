import type { FullState } from '../../shared/features/all';
import type { LeaveMode } from '../../shared/table/event';
import { warn } from '../io/output';
import { reportOf } from './report';

/** The output of `wuzi play`: text for a person, or JSON for a program. */
export interface Printer {
  show(state: FullState): void;
  error(words: string): void;
  help(lines: string[]): void;
  showExit(state: FullState, how: LeaveMode): void;
}

const write = (value: object): unknown => process.stdout.write(`${JSON.stringify(value)}\n`);

/** Standard output holds one object a line, and nothing else. */
export class JsonPrinter implements Printer {
  private shown = '';

  show(state: FullState): void {
    const report = reportOf(state);
    // A running clock alone is not a change.
    const key = JSON.stringify({ ...report, clocks: state.session?.table?.running });
    if (key !== this.shown) write(report);
    this.shown = key;
  }

  error(error: string): void {
    write({ error });
  }

  help(lines: string[]): void {
    lines.forEach(warn);
  }

  showExit(): void {}
}
