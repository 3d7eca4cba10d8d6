import { treeOfRecord } from '../../../shared/games/gomoku/records/projection';
import { makeSgf } from '../../../shared/games/gomoku/records/sgf-write';
import { recordOfTable } from '../../../shared/games/gomoku/records/table-record';
import type { TableView } from '../../../shared/table/view';

/** The game as SGF, named by its date and its players. */
export function recordFile(table: TableView): { name: string; content: string } | null {
  const record = recordOfTable(table);
  if (!record) return null;
  const { date, players } = record;
  const content = makeSgf(treeOfRecord({ ...record, notes: [] }));
  return { name: `${date} ${players.black} ${players.white}.sgf`, content };
}
