import { ok, type Result } from '../base/result';
import type { Text } from '../base/text';
import type { BySeat } from '../games/seat';
import { resultOf } from '../protocol/tournament';
import { type Archive, NO_SUCH_GAME } from '../store/archive';
import type { Summary } from '../store/summary';
import { isOver } from '../table/table';
import { type TableView, viewTable } from '../table/view';
import { isListed, PAGE } from './history';

export interface HallGame extends Pick<Summary, 'id' | 'date' | 'moves' | 'result'> {
  title: Text;
  /** `result` is the first one's. */
  names: BySeat<string>;
  state: 'playing' | 'both-lose' | 'over';
}

export interface HallGamesPage {
  games: HallGame[];
  total: number;
}

/** The games that a hall has refereed, the newest first. A summary names one player, so each journal is read. */
export function hallGames(archive: Archive, offset: number): HallGamesPage {
  const listed = archive.summaries.filter(isListed).sort((a, b) => b.date - a.date);
  const games = listed.slice(offset, offset + PAGE).flatMap(({ id, date, title, moves, result }): HallGame[] => {
    const table = archive.open(id)?.table;
    if (!table) return [];
    const names = table.header.players.map(({ name }) => name);
    const ending = resultOf(table.outcome) === 'none' ? 'both-lose' : 'over';
    return [{ id, date, title, moves, result, names, state: isOver(table) ? ending : 'playing' }];
  });
  return { games, total: listed.length };
}

/** The game as a spectator knows it. The organiser may be playing too, and learns no secret here. */
export function openHallGame(archive: Archive, id: string): Result<TableView> {
  const table = archive.open(id)?.tableFor(null);
  return table ? ok(viewTable(table, null, table.at)) : NO_SUCH_GAME;
}
