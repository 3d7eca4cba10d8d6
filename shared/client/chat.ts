import type { Archive } from '../store/archive';
import { KEPT_CHAT, openingOrder } from '../table/apply';
import { gameId, type Header } from '../table/header';
import type { ChatEvent, Table } from '../table/table';

export type ChatEntry = ChatEvent | ({ kind: 'start'; order: number } & Pick<Header, 'number' | 'first' | 'byLot'>);

/** How many games back a resumed match looks for its chat. */
const GAMES_RECALLED = 10;

function entriesOf({ header, chat }: Table): ChatEntry[] {
  const { number, first, byLot } = header;
  return [{ kind: 'start', order: openingOrder(header), number, first, byLot }, ...chat];
}

/** The chat of a match, which runs on from game to game. */
export class Chat {
  /** The entries up to this order are hidden. */
  cleared = 0;
  private earlier: ChatEntry[] = [];
  private table: Table | null = null;

  constructor(private readonly archive: Archive) {}

  get entries(): ChatEntry[] {
    return this.table ? [...this.earlier, ...entriesOf(this.table)].slice(-KEPT_CHAT) : [];
  }

  follow(table: Table): void {
    const { match, number } = table.header;
    if (match !== this.table?.header.match) [this.earlier, this.cleared] = [this.recall(table.header), 0];
    else if (number > this.table.header.number) this.earlier = this.entries;
    this.table = table;
  }

  private recall({ match, number }: Header): ChatEntry[] {
    const count = Math.min(GAMES_RECALLED, number - 1);
    return Array.from({ length: count }, (_, index) => number - count + index).flatMap((earlier) => {
      const journal = this.archive.open(gameId({ match, number: earlier }));
      return journal ? entriesOf(journal.table) : [];
    });
  }
}
