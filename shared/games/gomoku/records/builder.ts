import { type Failure, ok, type Result, refuse, type Text, text } from '../../../base';
import { addGame, emptyCollection } from '../tree/collection';
import { makeDetails, type NodeDetails } from '../tree/details';
import type { NodeId } from '../tree/nodes';
import { sharingTexts } from '../tree/texts';
import { GameDraft } from './draft';
import { MAX_GAMES, type Note, type Reading, type ReadOptions } from './record';
import { atGame, failAt, placed } from './wording';

/** Broken games beyond these are only counted. */
const MAX_NAMED_SKIPS = 100;
const MAX_NOTES = 1000;

const NO_GAMES = refuse('empty', 'The file holds no game.', '文件中没有对局。');
const TOO_MANY_GAMES = refuse(
  'too-many',
  `A collection may have ${MAX_GAMES} games at most.`,
  `一个文件最多 ${MAX_GAMES} 局。`,
);

/** Gathers the games that a format's reader finds, the notes on them, and the games that it gives up on. */
export class ReadingBuilder {
  readonly collection = emptyCollection();
  readonly store = sharingTexts(this.collection.texts);
  private readonly notes = new Map<string, Note>();
  private readonly skips: { number: number; place: Text; failure: Failure }[] = [];
  /** How many games have been kept or skipped. */
  private seen = 0;
  private reported = 0;

  constructor(private readonly options: ReadOptions) {}

  /** Whether an earlier release accepted and stored this input. Checks that were added since must not refuse it. */
  get isStoredEarlier(): boolean {
    return this.options.storedEarlier === true;
  }

  /** A reader stops when this is set, and the file is refused. */
  get isOverfull(): boolean {
    return this.seen > MAX_GAMES;
  }

  start(size: number): GameDraft {
    return new GameDraft(this.collection, size);
  }

  setDetails(node: NodeId, details: NodeDetails): void {
    this.collection.nodes.details[node] = this.store(makeDetails(details));
  }

  /** Keeps a finished game, or skips a broken one. `players` names it as far as they are known. */
  add(game: Result<GameDraft>, players = { black: '', white: '' }): void {
    this.seen++;
    if (game.ok) {
      const tree = addGame(this.collection, game.value.info, game.value.root, this.store);
      for (const note of game.value.notes) this.addNote(note, tree.game);
      if (game.value.cutNote) this.addNote(game.value.cutNote, tree.game, true);
    } else if (this.skips.length < MAX_NAMED_SKIPS) {
      const names = [players.black, players.white].filter(Boolean).join(' – ');
      this.skips.push({ number: this.seen, place: atGame(this.seen, names), failure: game });
    }
  }

  /** A note that is added without `game` is about the whole file. */
  addNote(note: Text, game?: number, isLoss = false): void {
    const isNew = !this.notes.has(note.en);
    if (isNew && this.notes.size < MAX_NOTES) this.notes.set(note.en, { text: note, games: [], isLoss });
    if (game !== undefined) this.notes.get(note.en)?.games.push(game);
  }

  progress(fraction: number): void {
    if (fraction < this.reported + 0.01) return;
    this.reported = fraction;
    this.options.onProgress?.(Math.min(fraction, 1));
  }

  /** Refuses the file only if no game could be read. */
  finish(): Result<Reading> {
    const { collection, skips, seen } = this;
    if (this.isOverfull) return TOO_MANY_GAMES;
    if (seen === 0) return NO_GAMES;
    if (collection.games.count === 0) return seen === 1 ? skips[0].failure : failAt(skips[0].place, skips[0].failure);
    const skipped = skips.map(({ number, place, failure }): Note => {
      const words = placed(text(`${place.en} was skipped`, `${place.zh}已跳过`), failure.problem);
      return { text: words, games: [], isLoss: true, skippedGame: number };
    });
    const unnamed = seen - collection.games.count - skips.length;
    const others = text(`${unnamed} more games were skipped.`, `另有 ${unnamed} 局已跳过。`);
    if (unnamed > 0) skipped.push({ text: others, games: [], isLoss: true });
    this.options.onProgress?.(1);
    const notes = [...skipped, ...this.notes.values()];
    return ok({ collection, notes, assumedEncoding: null });
  }
}
