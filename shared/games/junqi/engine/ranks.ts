import { fight, type Kind, PIECES, VERDICTS } from '../piece';

/* The kinds of piece as the engine numbers them: the engineer is 0, the marshal 8, and then the bomb, mine and flag. */

export const KIND_ORDER: readonly Kind[] = ['1', '2', '3', '4', '5', '6', '7', '8', '9', 'B', 'M', 'F'];
export const KIND_COUNT = KIND_ORDER.length;

export const ENGINEER = 0;
export const MARSHAL = 8;
export const BOMB = 9;
export const MINE = 10;
export const FLAG = 11;

export const IN_AN_ARMY = Uint8Array.from(KIND_ORDER, (kind) => PIECES[kind].count);

/** A rough worth of each kind. It only sorts attacks into classes; what those are worth is learnt. */
export const WORTH = Float32Array.of(20, 6, 9, 14, 22, 32, 48, 70, 100, 40, 16, 60);

/** Kinds that play alike: engineer, small, middling, division, general or marshal, bomb, mine, flag. */
export const CLASS_OF = Uint8Array.of(0, 1, 1, 1, 2, 2, 3, 4, 4, 5, 6, 7);
export const MOBILE_CLASSES = 6;

export const WIN = 0;
export const LOSE = 1;
export const BOTH = 2;

/** By attacker, then defender. */
export const VERDICT = Uint8Array.from(
  KIND_ORDER.flatMap((attacker) => KIND_ORDER.map((defender) => VERDICTS.indexOf(fight(attacker, defender)))),
);

/* A set of kinds is a mask, with one bit for each. */

export const bit = (kind: number): number => 1 << kind;
export const MOBILE_KINDS = bit(MINE) - 1;

export const maskOf = (holds: (kind: number) => boolean): number =>
  KIND_ORDER.reduce((mask, _, kind) => (holds(kind) ? mask | bit(kind) : mask), 0);

/** By verdict, then attacker: the defenders that give that verdict. */
export const DEFENDERS = Uint16Array.from({ length: VERDICTS.length * KIND_COUNT }, (_, index) =>
  maskOf((defender) => VERDICT[(index % KIND_COUNT) * KIND_COUNT + defender] === Math.floor(index / KIND_COUNT)),
);
