import type { Size } from '../ui';

/** How a number of boards share an area. */
interface Fit {
  columns: number;
  rows: number;
  /** The players stand beside each board, and not above and below it. */
  beside: boolean;
  /** The side of a board, in the area's units. */
  side: number;
}

/** The size of a board with its players and margins, as multiples of the board's side. It must match projector.css. */
const CARD = { stacked: { width: 1.1, height: 1.36 }, beside: { width: 1.62, height: 1.09 } };

/** The arrangement that makes the boards largest. */
export function fitBoards(count: number, area: Size): Fit {
  const fits = Array.from({ length: Math.max(1, count) }, (_, index) => index + 1).flatMap((most) => {
    const rows = Math.max(1, Math.ceil(count / most));
    const columns = Math.max(1, Math.ceil(count / rows));
    return [false, true].map((beside) => {
      const card = beside ? CARD.beside : CARD.stacked;
      const side = Math.min(area.width / columns / card.width, area.height / rows / card.height);
      return { columns, rows, beside, side: Math.floor(side) };
    });
  });
  return fits.reduce((best, fit) => (fit.side > best.side ? fit : best));
}
