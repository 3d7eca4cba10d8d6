import { Alarm, type Cancel, coalesced, ok, type Result, refuse, type World } from '../../base';
import { type Figures, lineKey, type Question } from '../../games/gomoku/engine/assessment';
import { emptyLine, type Line } from '../../games/gomoku/position';
import { recordOfTree, treeOfRecord } from '../../games/gomoku/records/projection';
import type { GameRecord, Reading, ReadOptions } from '../../games/gomoku/records/record';
import { makeSgfOfLine, sgfChunks } from '../../games/gomoku/records/sgf-write';
import { recordOfTable } from '../../games/gomoku/records/table-record';
import type { GomokuSettings } from '../../games/gomoku/settings';
import { treeAt } from '../../games/gomoku/tree/collection';
import type { NodeId } from '../../games/gomoku/tree/nodes';
import { NO_SUCH_GAME } from '../../store/archive';
import type { Store } from '../../store/store';
import { MODE_RULES } from '../../table/header';
import type { TableView } from '../../table/view';
import { type PrecedentSources, Precedents, type PrecedentsFound, type StudiedGames } from './precedents';
import type { Edit, GameSearch, StudySource } from './requests';
import { NO_SUCH_MOVE, Study, type StudySettings } from './study';
import type { Head, Source, StudyFile } from './study-file';
import { StudyStore } from './study-store';
import { findGames, type GamesFound, headingOf, type StudyState, shownAnnotation, viewOf } from './view';

/** The position on show is saved after this delay, so that holding a key down does not write a line for each step. */
const PLACE_DELAY_MS = 500;

const CHANGED_MEANWHILE = refuse(
  'changed-meanwhile',
  'The study changed while it was being written out. Try again.',
  '导出过程中研究被改动了，请重试。',
);

export type OpenPosition = NonNullable<Studies['position']>;

export type RecordInput = Exclude<Source, { record: unknown }>;

/** Parses a record off this thread. Once cancelled, it never answers. */
export type RecordReader = (
  input: RecordInput,
  options: ReadOptions,
  answer: (reading: Result<Reading>) => void,
) => Cancel;

export interface StudyParts {
  world: World;
  store: Store;
  readRecord: RecordReader;
  /** SHA-256 in hex. The system's fast one is passed in, as a RenLib library can be tens of megabytes. */
  sha256(text: string): string;
  /** The game at the table, or one from History. */
  tableOf(id: string): TableView | null;
  games: PrecedentSources['games'];
  /** The size and rule that the player last chose for a game. */
  chosen(): Pick<GomokuSettings, 'size' | 'rule'>;
  inNetworkGame(): boolean;
  changed(): void;
}

type RecordSource = Extract<Source, { record: unknown }>;

const blankSource = ({ size, rule }: Pick<GomokuSettings, 'size' | 'rule'>): RecordSource => ({
  record: { ...emptyLine(size, rule), players: { black: '', white: '' }, winner: null, date: null },
});

/** The game in History that a study was opened from. */
const originOf = (source?: Source): string | undefined => (source && 'record' in source ? source.game : undefined);

function readingOf({ record }: RecordSource): Reading {
  const { collection } = treeOfRecord(record);
  return { collection, notes: [], assumedEncoding: null };
}

function titleOf({ collection }: Reading): string {
  const { players, event } = headingOf(treeAt(collection, 0));
  return [players.black, players.white].filter(Boolean).join(' – ') || event;
}

/** Opens studies, one at a time, and publishes the one that is open. */
export class Studies {
  readonly stored: StudyStore;
  /** The state that the screens are sent. null until the first `publish`. */
  published: StudyState | null = null;
  private open: Study | null = null;
  private isShown = false;
  private inPlay = false;
  private opened = 0;
  private reading: (NonNullable<StudyState['reading']> & { cancel: Cancel }) | null = null;
  private readonly savingPlace: Alarm;
  private readonly precedents: Precedents;
  private writing: { version: string; pieces: Iterator<string, null | undefined> } | null = null;

  constructor(private readonly parts: StudyParts) {
    this.stored = new StudyStore(parts.store, parts.sha256);
    this.savingPlace = new Alarm(parts.world, () => this.open?.savePlace());
    this.precedents = new Precedents({ ...parts, studies: () => this.stored.list(), read: (id) => this.gamesOf(id) });
  }

  /** The open study. If there is none, an empty one is opened. */
  get current(): Study {
    if (this.open) return this.open;
    const source = blankSource(this.parts.chosen());
    return this.adopt(this.newFile(source), readingOf(source), {});
  }

  /** Whether proofs may be shown, and positions looked up. */
  get mayHelp(): boolean {
    return !this.inPlay && !this.parts.inNetworkGame();
  }

  get key(): string {
    return `${this.opened}.${this.open?.game}`;
  }

  /** The position on show, with what is marked on it. null if no study is open. */
  get position() {
    const { open, key, inPlay } = this;
    if (!open) return null;
    const { tree, node, orientation } = open;
    return { key, inPlay, node, orientation, line: open.lineTo(node), annotation: shownAnnotation(tree, node) };
  }

  /** Returns false if it was cancelled. */
  async begin(what: StudySource): Promise<Result<boolean>> {
    this.open?.savePlace();
    const file = this.fileFor(what);
    if (!file.ok) return file;
    const isOpen = file.value === this.open?.file;
    const isNewFile = 'name' in what && !file.value.place;
    this.cancelReading();
    const read = isOpen ? ok(true) : await this.read(file.value, isNewFile ? { title: what.name } : {});
    if (read.ok && read.value && isNewFile && what.keep) this.current.rename(what.name);
    return read;
  }

  /** Reads the file again in this encoding. */
  async decode(encoding: string): Promise<Result<boolean>> {
    const before = this.current;
    before.savePlace();
    const read = await this.read(before.file, { ...before.settings, encoding });
    if (read.ok && read.value) this.current.takePlaceOf(before);
    return read;
  }

  /** With `at`, the edit applies to that node of the view with that key, and the board stays where it is. */
  edit(edit: Edit, at?: { key: string; node: NodeId }): Result<null> {
    return at && at.key !== this.key ? NO_SUCH_MOVE : this.current.edit(edit, at?.node);
  }

  search(query: GameSearch): GamesFound {
    return findGames(this.current, query);
  }

  /** Where else the player has had the position on show. null if a later search has overtaken this one. */
  findPrecedents(): Promise<PrecedentsFound | null> {
    const { current } = this;
    const { id, source } = current.file;
    return this.precedents.find(current.lineTo(current.node), { id, origin: originOf(source) });
  }

  /** The open study, if `line` leads to its position on show. */
  showing(line: Line): Study | null {
    const { open } = this;
    return open && lineKey(open.lineTo(open.node)) === lineKey(line) ? open : null;
  }

  keep(line: Line, question: Question, figures: Figures): void {
    const hasProved = this.showing(line)?.keep(question, figures);
    if (hasProved) this.publish();
    else this.saveSoon();
  }

  /** The line up to the move on show. */
  share(): { record: GameRecord; sgf: string } {
    const { tree, node, rule } = this.current;
    return { record: { ...recordOfTree(tree, node), rule }, sgf: makeSgfOfLine(tree, node, rule) };
  }

  /** The game with all its variations as SGF: a piece for each call from 0 on, and then null. */
  exportPiece(index: number): Result<string | null> {
    const { tree, editor, rule } = this.current;
    const version = `${this.key} ${editor.changes.revision}`;
    if (index === 0) this.writing = { version, pieces: sgfChunks(tree, rule) };
    return this.writing?.version === version ? ok(this.writing.pieces.next().value ?? null) : CHANGED_MEANWHILE;
  }

  cancelReading(): void {
    this.reading?.cancel();
    this.reading = null;
  }

  show(isShown: boolean): void {
    this.isShown = isShown;
    this.inPlay = this.isInPlay(this.open?.file.source);
  }

  remove(id: string): void {
    this.precedents.forget(id);
    if (this.stored.remove(id) && this.open?.file.id === id) this.open = null;
  }

  publish(): void {
    const view = this.isShown ? viewOf(this.current, this.key, { inPlay: this.inPlay, mayHelp: this.mayHelp }) : null;
    this.published = { view, reading: this.reading && { name: this.reading.name, fraction: this.reading.fraction } };
    this.parts.changed();
    this.saveSoon();
  }

  stop(): void {
    this.cancelReading();
    this.savingPlace.stop();
    this.open?.savePlace();
  }

  private saveSoon(): void {
    if (!this.savingPlace.isSet) this.savingPlace.set(this.parts.world.now() + PLACE_DELAY_MS);
  }

  /** Reads a stored study without opening it. */
  private async gamesOf(id: string): Promise<StudiedGames | null> {
    const file = this.stored.open(id);
    if (!file.ok) return null;
    const { source, place, head } = file.value;
    const options = { encoding: place?.encoding ?? undefined, storedEarlier: head.storedEarlier };
    const reading = await new Promise<Result<Reading>>((resolve) =>
      'record' in source ? resolve(ok(readingOf(source))) : this.parts.readRecord(source, options, resolve),
    );
    if (!reading.ok) return null;
    const edited = new Study(file.value, reading.value, this.settingsOf(reading.value, { ...place }), () => 0);
    return { collection: edited.reading.collection, origin: originOf(source) };
  }

  private settingsOf(reading: Reading, given: Partial<StudySettings>): StudySettings {
    return { title: titleOf(reading), rule: this.parts.chosen().rule, encoding: null, ...given };
  }

  /** Opening a record that has been studied before reopens that study. */
  private fileFor(what: StudySource): Result<StudyFile> {
    const { stored } = this;
    if ('size' in what) return ok(this.newFile(blankSource(what)));
    if ('saved' in what) return stored.open(what.saved);
    if ('text' in what) {
      // Short pasted text always starts a new study. Text too long for its log to copy is treated like a file.
      const pasted = this.newFile(what);
      return ok(pasted.head.copy ? pasted : stored.studyLike(pasted));
    }
    if ('base64' in what) return ok(stored.studyLike(this.newFile({ base64: what.base64 }), what.name));
    const table = this.parts.tableOf(what.game);
    const record = table && recordOfTable(table);
    if (!record) return NO_SUCH_GAME;
    // The players' names depend on the language, so the study's id is made from the game's id, moves and winner.
    const id = this.parts.sha256(JSON.stringify([what.game, record.moves, record.winner])).slice(0, 16);
    return ok(stored.studyLike(stored.create(id, { record, game: what.game })));
  }

  private newFile(source: Source): StudyFile {
    return this.stored.create(this.parts.world.token(8), source);
  }

  private async read(file: StudyFile, given: Partial<StudySettings>): Promise<Result<boolean>> {
    this.cancelReading();
    const { source, place, head } = file;
    const settings = { ...(place && { title: place.title, rule: place.rule, encoding: place.encoding }), ...given };
    const reading = 'record' in source ? ok(readingOf(source)) : await this.readOffThread(source, settings, head);
    if (!reading) return ok(false);
    if (!reading.ok) return reading;
    this.adopt(file, reading.value, settings);
    return ok(true);
  }

  /** null if it is cancelled. */
  private readOffThread(
    input: RecordInput,
    { title = '', encoding }: Partial<StudySettings>,
    { storedEarlier }: Head,
  ): Promise<Result<Reading> | null> {
    return new Promise((resolve) => {
      const onProgress = (fraction: number): void => {
        if (this.reading) this.reading.fraction = fraction;
        this.publish();
      };
      const options = { encoding: encoding ?? undefined, storedEarlier, onProgress };
      const stop = this.parts.readRecord(input, options, (reading) => {
        this.reading = null;
        resolve(reading);
      });
      const cancel = (): void => {
        stop();
        resolve(null);
      };
      this.reading = { name: title, fraction: 0, cancel };
      this.publish();
    });
  }

  private adopt(file: StudyFile, reading: Reading, given: Partial<StudySettings>): Study {
    this.open?.savePlace();
    if (this.open) this.precedents.forget(this.open.file.id);
    this.open = new Study(file, reading, this.settingsOf(reading, given), () => this.parts.world.date());
    this.opened++;
    this.stored.hold(file);
    file.log.onChange = coalesced(() => this.followStorage());
    this.inPlay = this.isInPlay(file.source);
    return this.open;
  }

  /** Publishes again if a write has failed, or a retry has succeeded, since the last call. */
  private followStorage(): void {
    if (this.isShown && this.open?.file.storage !== this.published?.view?.storage) this.publish();
  }

  private isInPlay(source: Source | undefined): boolean {
    const game = originOf(source);
    const table = game ? this.parts.tableOf(game) : null;
    if (!table) return false;
    const { local, classic } = MODE_RULES[table.header.mode];
    return !table.over && !local && !classic;
  }
}
