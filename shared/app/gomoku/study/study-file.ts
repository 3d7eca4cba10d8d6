import * as v from 'valibot';
import { parseJson, whole } from '../../../base/schema';
import { COLORS, RULES } from '../../../games/gomoku/board';
import { OPENINGS } from '../../../games/gomoku/opening/steps';
import { GomokuLine } from '../../../games/gomoku/settings';
import { LogFile } from '../../../store/log-file';
import type { DocumentKind, Store } from '../../../store/store';
import { Turn } from './calls';
import { Edit } from './edit';
import type { StudySummary, StudyView } from './view';

/* A stored study is what it was opened from, written once, and a log of the edits since. A change to a library
   therefore costs one line. */

const FORMAT = 1;
const FOLDER = 'studies';
const LOG_NAME = /^([0-9a-f]{16})\.jsonl$/;

const Source = v.union([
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

const Located = v.object({ game: whole(0), path: v.array(v.union([v.string(), whole(0)])) });
const Change = v.object({ ...Located.entries, edit: Edit });
export type Change = v.InferOutput<typeof Change>;

/** The last one in a log counts. `rule` is for the games that name none. */
const Place = v.object({
  title: v.string(),
  date: v.number(),
  ...Located.entries,
  orientation: Turn,
  rule: v.picklist(RULES),
  encoding: v.nullable(v.string()),
});
export type Place = v.InferOutput<typeof Place>;

const PlaceRecord = v.object({ place: Place });
const LogRecord = v.union([PlaceRecord, Change]);
const PLACE_START = '\n{"place":';

const logName = (id: string): string => `${FOLDER}/${id}.jsonl`;
const sourceKind = (id: string): DocumentKind<typeof Source> => ({
  name: `${FOLDER}/${id}.source.json`,
  format: FORMAT,
  schema: Source,
});

const makeLine = (record: object): string => `${JSON.stringify(record)}\n`;

export class StudyFile {
  readonly log: LogFile;

  constructor(
    private readonly store: Store,
    readonly id: string,
    readonly source: Source,
    readonly changes: Change[] = [],
    /** null until it is first saved. */
    public place: Place | null = null,
  ) {
    const records = (): object[] => [{ format: FORMAT }, { place: this.place }, ...this.changes];
    this.log = new LogFile(store, logName(id), () => records().map(makeLine).join(''));
  }

  get storage(): StudyView['storage'] {
    if (!this.place) return 'unchanged';
    return this.log.appendable ? 'saved' : 'failing';
  }

  save(place: Place, change?: Change): void {
    if (!this.place) this.store.save(sourceKind(this.id), this.source);
    this.place = place;
    if (change) this.changes.push(change);
    this.log.append((change ? makeLine(change) : '') + makeLine({ place }));
  }
}

const storedIds = (store: Store): string[] => store.list(FOLDER).flatMap((name) => LOG_NAME.exec(name)?.[1] ?? []);

/** The log's finished lines. One without an end was torn by a crash. */
function readLog(store: Store, id: string): { lines: string; isTorn: boolean } | null {
  const log = store.read(logName(id));
  if (log === null || store.isNewer(logName(id), log.split('\n', 1)[0], FORMAT)) return null;
  return { lines: log.slice(0, Math.max(0, log.lastIndexOf('\n'))), isTorn: !log.endsWith('\n') };
}

/** null if there is none that can be used. A damaged log is set aside, and the study goes on from its other lines. */
export function loadStudy(store: Store, id: string): StudyFile | null {
  const log = storedIds(store).includes(id) ? readLog(store, id) : null;
  const source = log && store.load(sourceKind(id));
  if (!log || !source) return null;
  const [, ...lines] = log.lines.split('\n');
  const records = lines.flatMap((line) => parseJson(LogRecord, line) ?? []);
  const changes = records.flatMap((record) => ('edit' in record ? record : []));
  const place = records.flatMap((record) => ('place' in record ? record.place : [])).at(-1) ?? null;
  const file = new StudyFile(store, id, source, changes, place);
  const isDamaged = records.length < lines.length;
  if (isDamaged) store.setAsideDamaged(logName(id));
  file.log.appendable = !isDamaged && !log.isTorn;
  if (place && !file.log.appendable) file.log.rewrite();
  return file;
}

/** The latest first. Only the last place of each log is parsed. */
export function listStudies(store: Store): StudySummary[] {
  const summaries = storedIds(store).flatMap((id) => {
    const lines = readLog(store, id)?.lines;
    if (lines === undefined) return [];
    const [line] = lines.slice(lines.lastIndexOf(PLACE_START) + 1).split('\n', 1);
    const { title = '', date = 0 } = parseJson(PlaceRecord, line)?.place ?? {};
    return { id, title, date };
  });
  return summaries.sort((a, b) => b.date - a.date);
}

export function removeStudy(store: Store, id: string): void {
  if (storedIds(store).includes(id) && store.remove(logName(id))) store.remove(sourceKind(id).name);
}
