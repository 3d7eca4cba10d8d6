import type { Text } from '../../../base/text';
import type { Collection } from '../tree/collection';

/** Something that the reader left out or had to assume. */
export interface Note {
  text: Text;
  /** The indexes of the games that it is about. None means the whole file. */
  games: number[];
  /** A game, or the rest of a line, could not be read. */
  isLoss?: boolean;
  /** The number in the file, from 1, of the game that was skipped. */
  skippedGame?: number;
}

/** What a file or a paste holds. It is plain data: post it to another thread with `buffersOf(collection)`. */
export interface Reading {
  /** Has at least one game. */
  collection: Collection;
  notes: Note[];
  /** The encoding in which the bytes were read, if it was only assumed or leaves some characters damaged: offer the player another. */
  assumedEncoding: string | null;
}

/** The encodings worth offering. Any other name that iconv-lite knows works too. */
export const ENCODINGS = [
  'UTF-8',
  'GB18030',
  'Big5',
  'Shift_JIS',
  'EUC-KR',
  'Windows-1250',
  'Windows-1251',
  'Windows-1252',
  'UTF-16LE',
  'UTF-16BE',
] as const;

export interface ReadOptions {
  /** Overrides what the file declares or seems to be. Pasted text is never decoded again. */
  encoding?: string;
  /**
   * The input is the source of a study of format 1. Its encoding is chosen among the code pages that were
   * guessed then, and it is not refused for looking like chess or a table of results.
   */
  storedEarlier?: boolean;
  /** From 0 to 1, about a hundred times at most. */
  onProgress?(fraction: number): void;
}

export const notesOn = ({ notes }: Reading, game: number): Text[] =>
  notes.filter(({ games }) => games.length === 0 || games.includes(game)).map(({ text }) => text);
