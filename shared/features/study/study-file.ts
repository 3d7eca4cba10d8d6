import * as v from 'valibot';
import { parseJson, whole } from '../../base/schema';
import { COLORS, RULES } from '../../games/gomoku/board';
import { OPENINGS } from '../../games/gomoku/opening/steps';
import { GomokuLine } from '../../games/gomoku/settings';
import type { Tree } from '../../games/gomoku/tree/collection';
import type { NodeId } from '../../games/gomoku/tree/nodes';
import { childrenOf, moveOf, pathTo } from '../../games/gomoku/tree/walk';
import { LogFile, type LogKind, makeRecord } from '../../store/log';
import type { DocumentKind, Store } from '../../store/store';
import { BoardRotation, Edit } from './requests';
import type { StudyView } from './view';

/* A stored study is what it was opened from, written once, and a log of the edits since. A change to a library
   therefore costs one line. */

export const FOLDER = 'studies';

export const Source = v.union([
  v.object({ base64: v.string() }),
  v.object({ text: v.string() }),
  v.object({
    record: v.object({
      ...GomokuLine.entries,
      players: v.object({ black: v.string(), white: v.string() }),
      winner: v.nullable(v.picklist([...COLORS, 'draw'])),
      date: v.nullable(v.string()),
      opening: v.optional(v.picklist(OPENINGS)),
      offers: v.optional(v.array(v.string())),
    }),
    /** The game in History that it is the record of. */
    game: v.optional(v.string()),
  }),
]);
export type Source = v.InferOutput<typeof Source>;

const Head = v.object({
  format: whole(1),
  /** The source's hash. It shows damage, and finds the study when the same record is opened again. */
  digest: v.optional(v.string()),
  /** A second copy of a small source, which the player may have nowhere else. */
  copy: v.optional(Source),
  /** The study began in format 1, whose sources are still read as they were then. */
  storedEarlier: v.optional(v.literal(true)),
});
export type Head = v.InferOutput<typeof Head>;

const Located = v.object({ game: whole(0), path: v.array(v.union([v.string(), whole(0)])) });

const Change = v.union([
  v.object({
    ...Located.entries,
    edit: Edit,
    /** In format 1, a review that wrote no remark was no step of undo. */
    isStepOnlyIfWritten: v.optional(v.literal(true)),
  }),
  /** Edits were lost to damage here, so no later undo may reach back past it. */
  v.object({ gap: v.literal(true) }),
]);
export type Change = v.InferOutput<typeof Change>;

/** The last one in a log counts. `rule` is for the games that name none. */
const Place = v.object({
  title: v.string(),
  date: v.number(),
  ...Located.entries,
  orientation: BoardRotation,
  rule: v.picklist(RULES),
  encoding: v.nullable(v.string()),
});
export type Place = v.InferOutput<typeof Place>;

/** Each change is stored with its `index` among them, which shows where one is missing. Format 1 has none. */
const StoredChange = v.intersect([Change, v.object({ index: v.optional(whole(0)) })]);

const StudyRecord = v.union([v.object({ place: Place }), StoredChange, Head]);
export type StudyRecord = v.InferOutput<typeof StudyRecord>;

/** Format 1 had no checksums. A line that cannot be read is left as it is, and so counts as damage. */
function migrateLine(line: string): string {
  const record = parseJson(StudyRecord, line);
  if (!record) return line;
  if ('format' in record) return makeRecord({ ...record, storedEarlier: true }).trimEnd();
  const isReview = 'edit' in record && record.edit.kind === 'review';
  return makeRecord(isReview ? { ...record, isStepOnlyIfWritten: true } : record).trimEnd();
}

const hasChecksums = (text: string): boolean => /^[0-9a-f]{8} /m.test(text);

export const STUDY_LOG: LogKind<StudyRecord> = {
  format: 2,
  schema: StudyRecord,
  migrate: (text) => (hasChecksums(text) ? text : text.split('\n').map(migrateLine).join('\n')),
};

export const logName = (id: string): string => `${FOLDER}/${id}.jsonl`;

export const sourceKind = (id: string): DocumentKind<typeof Source> => ({
  name: `${FOLDER}/${id}.source.json`,
  format: 1,
  schema: Source,
});

export const headIn = (records: StudyRecord[]): Head | undefined => records.find((record) => 'format' in record);

export const placeIn = (records: StudyRecord[]): Place | null =>
  records.findLast((record) => 'place' in record)?.place ?? null;

export function changesIn(records: StudyRecord[]): Change[] {
  const changes: Change[] = [];
  let expected = 0;
  for (const { index = expected, ...change } of records.filter((record) => 'edit' in record || 'gap' in record)) {
    if (index !== expected) changes.push({ gap: true });
    changes.push(change);
    expected = index + 1;
  }
  return changes;
}

export class StudyFile {
  readonly log: LogFile;
  changes: Change[] = [];
  place: Place | null = null;
  /** False until it is first saved. */
  isStored = false;

  constructor(
    private readonly store: Store,
    readonly id: string,
    readonly source: Source,
    readonly head: Head,
  ) {
    this.log = new LogFile(store, logName(id), () => [
      head,
      ...this.changes.map((change, index) => ({ ...change, index })),
      ...this.placeRecords,
    ]);
  }

  get storage(): StudyView['storage'] {
    if (!this.isStored) return 'unchanged';
    const hasSource = !this.store.hasUnsaved(sourceKind(this.id).name);
    return hasSource && this.log.isWritten ? 'saved' : 'failing';
  }

  save(place: Place, change?: Change): void {
    if (!this.isStored) this.saveSource();
    this.isStored = true;
    this.place = place;
    const added = change ? [{ ...change, index: this.changes.length }] : [];
    if (change) this.changes.push(change);
    this.log.append([...added, ...this.placeRecords]);
  }

  saveSource(): void {
    this.store.save(sourceKind(this.id), this.source, () => this.log.onChange());
  }

  private get placeRecords(): StudyRecord[] {
    return this.place ? [{ place: this.place }] : [];
  }
}

/**
 * Names a node in a way that outlasts this reading of its file: by the moves from the root. A step that its move does
 * not identify is its index among its siblings.
 */
type NodePath = (string | number)[];

function childAt(tree: Tree, parent: NodeId, step: string | number): NodeId | undefined {
  const children = childrenOf(tree, parent);
  return typeof step === 'number' ? children[step] : children.find((child) => moveOf(tree, child) === step);
}

export function makeNodePath(tree: Tree, node: NodeId): NodePath {
  const path = pathTo(tree, node);
  return path.slice(1).map((step, index) => {
    const move = moveOf(tree, step);
    const isNamedByMove = move !== null && childAt(tree, path[index], move) === step;
    return isNamedByMove ? move : childrenOf(tree, path[index]).indexOf(step);
  });
}

export function findNode(tree: Tree, path: NodePath): NodeId | null {
  let node: NodeId | undefined = tree.root;
  for (const step of path) node = node && childAt(tree, node, step);
  return node ?? null;
}
