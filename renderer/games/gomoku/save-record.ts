import { recordOfTable } from '../../../shared/app/gomoku/table-record';
import { writeRecords } from '../../../shared/games/gomoku/records/write';
import type { TableView } from '../../../shared/table/view';
import { saveFile } from '../../ui/files';
import { toast } from '../../ui/Toasts';

/** Offers the game as SGF, named by its date and its players. */
export function saveRecord(table: TableView): void {
  const record = recordOfTable(table);
  if (!record) return;
  const written = writeRecords([{ ...record, notes: [] }], 'sgf');
  const { date, players } = record;
  if (written.ok) saveFile(`${date} ${players.black} ${players.white}.sgf`, written.value);
  else toast(written.problem);
}
