import { writeRecords } from '../../games/gomoku/records/write';
import type { GameSettings } from '../../games/registry';
import type { ExportedFile } from '../../server/tournament/view';
import type { TableView } from '../../table/view';
import { recordOfTable } from './table-record';

/** The games as one SGF collection, or null if `settings` are another game's. */
export function recordsFile(settings: GameSettings, tables: TableView[]): ExportedFile | null {
  if (settings.game !== 'gomoku') return null;
  const records = tables.flatMap((table) => recordOfTable(table) ?? []).map((record) => ({ ...record, notes: [] }));
  const written = writeRecords(records, 'sgf');
  return { name: 'games.sgf', content: written.ok ? String(written.value) : '' };
}
