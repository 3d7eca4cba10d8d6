import { type Text, text } from '../../base';

/** In the order of play. A game for two has only South and North. */
export const SIDES = ['south', 'east', 'north', 'west'] as const;
export type Side = (typeof SIDES)[number];

/** The side across the board: the enemy in a game for two, and the partner in the game for four. */
export const facing = (side: Side): Side => SIDES[(SIDES.indexOf(side) + 2) % SIDES.length];

export const letterOf = (side: Side): string => side[0].toUpperCase();

/** A digit is a rank, and the higher is the stronger. The letters are bomb, mine and flag. */
export const KINDS = ['9', '8', '7', '6', '5', '4', '3', '2', '1', 'B', 'M', 'F'] as const;
export type Kind = (typeof KINDS)[number];

export const MARSHAL = '9';
export const ENGINEER = '1';
export const BOMB = 'B';
export const MINE = 'M';
export const FLAG = 'F';

/** `count` is how many each side starts with. */
export const PIECES: Record<Kind, { name: Text; rank: number | null; count: number }> = {
  9: { name: text('Marshal', '司令'), rank: 9, count: 1 },
  8: { name: text('General', '军长'), rank: 8, count: 1 },
  7: { name: text('Division', '师长'), rank: 7, count: 2 },
  6: { name: text('Brigade', '旅长'), rank: 6, count: 2 },
  5: { name: text('Regiment', '团长'), rank: 5, count: 2 },
  4: { name: text('Battalion', '营长'), rank: 4, count: 2 },
  3: { name: text('Company', '连长'), rank: 3, count: 3 },
  2: { name: text('Platoon', '排长'), rank: 2, count: 3 },
  1: { name: text('Engineer', '工兵'), rank: 1, count: 3 },
  B: { name: text('Bomb', '炸弹'), rank: null, count: 2 },
  M: { name: text('Mine', '地雷'), rank: null, count: 3 },
  F: { name: text('Flag', '军旗'), rank: null, count: 1 },
};

export interface Piece {
  /** The station it started on: it follows the piece through the game and implies no rank. */
  id: string;
  side: Side;
  /** null when the holder of this state may not know it. */
  kind: Kind | null;
}

export const kindOf = (symbol: string): Kind | null => KINDS.find((kind) => kind === symbol) ?? null;

export const isMobile = (kind: Kind): boolean => kind !== MINE && kind !== FLAG;

/** How a fight went for the attacker; `both` fell. */
export const VERDICTS = ['win', 'lose', 'both'] as const;
export type FightVerdict = (typeof VERDICTS)[number];

export function fight(attacker: Kind, defender: Kind): FightVerdict {
  if (attacker === BOMB || defender === BOMB || attacker === defender) return 'both';
  if (defender === FLAG) return 'win';
  if (defender === MINE) return attacker === ENGINEER ? 'win' : 'lose';
  return attacker > defender ? 'win' : 'lose';
}

/** Every verdict that what is known of the two pieces allows: exactly one when both are known. */
export function possibleVerdicts(attacker: Piece, defender: Piece): FightVerdict[] {
  const attackers = attacker.kind ? [attacker.kind] : KINDS.filter(isMobile);
  const defenders = defender.kind ? [defender.kind] : KINDS;
  return VERDICTS.filter((verdict) => attackers.some((a) => defenders.some((d) => fight(a, d) === verdict)));
}
