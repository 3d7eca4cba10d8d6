import { parseJson } from '../base/schema';
import type { Store } from './store';
import { Summary } from './summary';

const FILE = 'index.jsonl';
const FORMAT = 1;
const HEAD = `${JSON.stringify({ format: FORMAT })}\n`;

const makeLine = (summary: Summary): string => `${JSON.stringify(summary)}\n`;

/**
 * A summary a line of every closed game, so that History need not read their journals. A later line replaces an
 * earlier one. Whatever is lost from it is rebuilt, so appending to it is not synced.
 */
export class IndexFile {
  /** The file ends with a whole line. */
  private appendable = false;

  constructor(
    private readonly store: Store,
    private readonly summaries: () => Summary[],
  ) {}

  read(): Map<string, Summary> {
    const text = this.store.read(FILE) ?? '';
    const [head, ...lines] = text.split('\n');
    this.appendable = text.startsWith(HEAD) && text.endsWith('\n');
    if (this.store.isNewer(FILE, head, FORMAT)) return new Map();
    const summaries = lines.flatMap((line) => parseJson(Summary, line) ?? []);
    return new Map(summaries.map((summary) => [summary.id, summary]));
  }

  add(summaries: Summary[]): void {
    if (this.appendable) this.appendable = this.store.append(FILE, summaries.map(makeLine).join(''));
    else this.rewrite();
  }

  rewrite(): void {
    this.appendable = this.store.write(FILE, HEAD + this.summaries().map(makeLine).join(''));
  }
}
