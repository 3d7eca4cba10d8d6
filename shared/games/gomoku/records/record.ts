import { type Failure, refuse } from '../../../base/result';
import type { Text } from '../../../base/text';
import type { Color } from '../board';
import type { Opening } from '../opening/steps';
import type { Line } from '../position';

/** The formats that can be written. RenLib libraries and `.rec` files are only read. */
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
  /** What the reader left out or had to assume, to be shown with the game. */
  notes: Text[];
}

export const tooLarge = (): Failure =>
  refuse(
    'too-large',
    `This is larger than ${MAX_FILE_BYTES / MEGABYTE} MB, the limit for a record.`,
    `内容超过了棋谱的大小上限 ${MAX_FILE_BYTES / MEGABYTE} MB。`,
  );
