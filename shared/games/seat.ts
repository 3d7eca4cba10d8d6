/** A seat belongs to one person for a whole match, whichever colour they hold. */
export const SEATS = [0, 1] as const;
export type Seat = (typeof SEATS)[number];

/** Who is looking at the game: a seated player, or a spectator (null). */
export type Viewer = Seat | null;

export type BySeat<T> = [T, T];

export const opposite = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

export const bySeat = <T>(make: (seat: Seat) => T): BySeat<T> => [make(0), make(1)];

export const withSeat = <T>(pair: BySeat<T>, seat: Seat, value: T): BySeat<T> =>
  bySeat((each) => (each === seat ? value : pair[each]));
