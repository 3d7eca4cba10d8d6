import { type Failure, refuse, type Text } from '../../../base';
import type { Color } from '../board';
import type { Opening } from '../opening/steps';
import type { Line } from '../position';
import type { Collection } from '../tree/collection';

/** The formats that can be written. */
export const FORMATS = ['sgf', 'psq', 'pos', 'moves'] as const;
export type Format = (typeof FORMATS)[number];

const MEGABYTE = 2 ** 20;
export const MAX_FILE_BYTES = 100 * MEGABYTE;
export const MAX_GAMES = 500_000;

/** A tree's main line, with the game's information. */
export interface GameRecord extends Line {
  /** A name is empty where the file gives none. */
  players: Record<Color, string>;
  winner: Color | 'draw' | null;
  /** YYYY-MM-DD. */
  date: string | null;
  /** Absent if it is free, or not known. */
  opening?: Opening;
  /** The fifth moves that Black offered, in order. */
  offers?: string[];
}

export const tooLarge = (): Failure =>
  refuse(
    'too-large',
    `This is larger than ${MAX_FILE_BYTES / MEGABYTE} MB, the limit for a record.`,
    `内容超过了棋谱的大小上限 ${MAX_FILE_BYTES / MEGABYTE} MB。`,
  );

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
  /** The encoding that was used, if it was only detected or left damaged characters, so the player may want another. */
  assumedEncoding: string | null;
}

export interface ReadOptions {
  /** Overrides what the file declares or seems to be. Pasted text is never decoded again. */
  encoding?: string;
  /**
   * The input is the source of a study of format 1. Its encoding is chosen among the code pages that were
   * guessed then, and it is not refused for looking like chess or a table of results.
   */
  storedEarlier?: boolean;
  /** Called at most about a hundred times, with a fraction from 0 to 1. */
  onProgress?(fraction: number): void;
}

export const notesOn = ({ notes }: Reading, game: number): Text[] =>
  notes.filter(({ games }) => games.length === 0 || games.includes(game)).map(({ text }) => text);
