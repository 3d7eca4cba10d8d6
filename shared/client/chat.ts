import type { Archive } from '../store/archive';
import { KEPT_CHAT } from '../table/apply';
import { gameId, type Header } from '../table/header';
import { type ChatEvent, orderOf, type Table } from '../table/table';

/** `mine` marks a line that this viewer wrote. */
export type ChatEntry =
  (ChatEvent & { mine?: boolean }) | ({ kind: 'start'; order: number } & Pick<Header, 'number' | 'first' | 'byLot'>);

/** How many games back a resumed match looks for its chat. */
const GAMES_RECALLED = 10;

function entriesOf({ header, chat }: Table): ChatEntry[] {
  const { number, first, byLot } = header;
  return [{ kind: 'start', order: orderOf(header, 0), number, first, byLot }, ...chat];
}

/** The chat of a match, which runs on from game to game. */
export class Chat {
  private earlier: ChatEntry[] = [];
  private table: Table | null = null;

  constructor(private readonly archive: Archive) {}

  get entries(): ChatEntry[] {
    return this.table ? [...this.earlier, ...entriesOf(this.table)].slice(-KEPT_CHAT) : [];
  }

  follow(table: Table): void {
    const { match, number } = table.header;
    if (match !== this.table?.header.match) this.earlier = this.readEarlierGames(table.header);
    else if (number > this.table.header.number) this.earlier = this.entries;
    this.table = table;
  }

  private readEarlierGames({ match, number }: Header): ChatEntry[] {
    const count = Math.min(GAMES_RECALLED, number - 1);
    const numbers = Array.from({ length: count }, (_, index) => number - count + index);
    return numbers.flatMap((earlier) => {
      const journal = this.archive.open(gameId({ match, number: earlier }));
      return journal ? entriesOf(journal.table) : [];
    });
  }
}
