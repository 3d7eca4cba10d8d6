import * as v from 'valibot';
import { whole } from '../base';

const MAX_SEATS = 8;

/** Seats are numbered from 0. A seat belongs to one person for a whole match, whichever side they hold. */
export const Seat = whole(0, MAX_SEATS - 1);
export type Seat = number;

/** Who is looking at the game: a seated player, or a spectator (null). */
export type Viewer = Seat | null;

/** One recorded action of a player. */
export interface Step {
  seat: Seat;
  text: string;
}

/** One value for each seat of a table. */
export type BySeat<T> = T[];

export const bySeat = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(v.array(item), v.minLength(2), v.maxLength(MAX_SEATS));

export const withSeat = <T>(values: BySeat<T>, seat: Seat, value: T): BySeat<T> =>
  values.map((each, index) => (index === seat ? value : each));

/** For what has two seats by its nature: a game for two, a direct link, a tournament's board. */
export const TWO_SEATS: Seat[] = [0, 1];
export const opposite = (seat: Seat): Seat => 1 - seat;
