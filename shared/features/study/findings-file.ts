import * as v from 'valibot';
import { whole } from '../../base';
import { LogFile, type LogKind, readLog } from '../../store/log';
import type { Store } from '../../store/store';
import { Finding, Findings } from './findings';

const Head = v.object({ format: whole(1) });
const FINDINGS_LOG: LogKind<Finding | v.InferOutput<typeof Head>> = { format: 1, schema: v.union([Head, Finding]) };

/** A study opens with at most this much of findings, which take about a second to read. */
const MAX_CHARACTERS = 16_000_000;

/** Drops the oldest estimates, and then the oldest proofs, until the rest is within the limit. Says whether it has. */
function trim(findings: Set<Finding>): boolean {
  const sizeOf = (finding: Finding): number => JSON.stringify(finding).length;
  const estimatesFirst = [...findings].sort((a, b) => Number('proved' in a) - Number('proved' in b));
  let excess = estimatesFirst.reduce((sum, finding) => sum + sizeOf(finding), 0) - MAX_CHARACTERS;
  for (const finding of estimatesFirst) {
    if (excess <= 0) break;
    findings.delete(finding);
    excess -= sizeOf(finding);
  }
  return findings.size < estimatesFirst.length;
}

/** A study's findings, in a log beside its edits. They are no edits, so no undo takes them back. */
export class FindingsFile {
  readonly findings = new Findings();
  readonly log: LogFile;
  private unsaved: Finding[] = [];

  constructor(store: Store, name: string) {
    const { findings } = this;
    this.log = new LogFile(store, name, () => [{ format: FINDINGS_LOG.format }, ...findings.all]);
    const stored = readLog(store, name, FINDINGS_LOG);
    if (!stored) return;
    const records = stored.records.filter((record) => 'position' in record);
    for (const finding of records) findings.add(finding);
    this.log.recover(stored, false);
    const isMostlyReplaced = records.length > 2 * findings.all.size;
    if (trim(findings.all) || isMostlyReplaced) this.log.rewrite();
  }

  get hasUnsaved(): boolean {
    return this.unsaved.length > 0;
  }

  /** They wait for `save`, as a search replaces its estimates many times in its first second. */
  note(added: Finding[]): void {
    this.unsaved = [...this.unsaved.filter((finding) => this.findings.all.has(finding)), ...added];
  }

  save(): void {
    if (this.hasUnsaved) this.log.append(this.unsaved.splice(0));
  }
}
