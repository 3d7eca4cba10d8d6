import { refuse } from '../../../base';

/** The most moves in one line of play, passes included. */
export const MAX_MOVES = 1000;
/** The most nodes in a whole collection. */
export const MAX_NODES = 20_000_000;

export const LINE_TOO_LONG = refuse(
  'too-long',
  `A game may have ${MAX_MOVES} moves at most.`,
  `一局最多 ${MAX_MOVES} 手。`,
);
export const TOO_MANY_NODES = refuse(
  'too-large',
  `A file may have ${MAX_NODES} moves at most.`,
  `一个文件最多 ${MAX_NODES} 手。`,
);
