import papaparse from 'papaparse';
import { recordOfTable } from '../../games/gomoku/records/table-record';
import { writeRecords } from '../../games/gomoku/records/write';
import { type GameSettings, gameOf } from '../../games/registry';
import { type BySeat, TWO_SEATS } from '../../games/seat';
import { type BoardResult, scoreOf } from '../../protocol/tournament';
import type { Encounter, EventView, RoundView } from '../../server/tournament/describe';
import type { Archive } from '../../store/archive';
import type { Table } from '../../table/table';
import { type TableView, viewTable } from '../../table/view';

/** Without it, Excel reads a file in the system's own encoding. */
const BYTE_ORDER_MARK = '\ufeff';
/** A spreadsheet reads a cell that starts with one of these as a formula, in their full-width forms too. */
const FORMULA = /^[=+\-@＝＋－＠]/;
const SCORE_WORDS: Record<string, string> = { 1: 'beat', 0.5: 'drew with', 0: 'lost to', null: 'plays' };

export interface ExportedFile {
  name: string;
  /** To be saved as UTF-8. */
  content: string;
}

interface PlayedBoard extends Omit<RoundView['boards'][number], 'game'> {
  round: number;
  /** The table as spectators see it. null on a wooden board. */
  table: Table | null;
}

export const makeCsv = (rows: (string | number)[][]): string =>
  `${BYTE_ORDER_MARK}${papaparse.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;

function standingsCsv({ players, history }: EventView): string {
  const cellOf = (encounter: Encounter): string =>
    encounter.kind === 'game'
      ? `${SCORE_WORDS[String(encounter.score)]} ${players[encounter.opponent].name}`
      : encounter.kind;
  const rounds = history.map((_, index) => `round_${index + 1}`);
  return makeCsv([
    ['rank', 'name', 'points', 'buchholz', 'sonneborn_berger', 'wins', 'withdrawn', ...rounds],
    ...players.map(({ rank, name, points, buchholz, sonnebornBerger, wins, withdrawn, encounters }) => [
      ...[rank, name, points, buchholz, sonnebornBerger, wins, withdrawn ? 'yes' : 'no'],
      ...encounters.map(cellOf),
    ]),
  ]);
}

const scoresOf = (result: BoardResult | null): BySeat<number | ''> =>
  TWO_SEATS.map((seat) => (result ? scoreOf(result, seat) : ''));

function gamesCsv(boards: PlayedBoard[], settings: GameSettings): string {
  const [openingSide] = Object.keys(gameOf(settings).sides);
  return makeCsv([
    ['round', 'room', 'first', 'second', 'first_points', 'second_points', 'first_side', 'moves', 'ending'],
    ...boards.map(({ round, room, names, result, wooden, table }) => [
      ...[round, room, ...names, ...scoresOf(result)],
      table?.game.sideOf(table.state, 0) ?? openingSide,
      table?.game.moves(table.state).length ?? '',
      wooden ? 'wooden' : (table?.outcome?.reason ?? ''),
    ]),
  ]);
}

/** The games as one SGF collection, or null if they are not of Gomoku. */
function gamesSgf(settings: GameSettings, tables: TableView[]): ExportedFile | null {
  if (settings.game !== 'gomoku') return null;
  const records = tables.flatMap((table) => recordOfTable(table) ?? []);
  const written = writeRecords(records, 'sgf');
  return { name: 'games.sgf', content: written.ok ? String(written.value) : '' };
}

/** For a game that has no record format. Hidden steps are revealed once their game is over. */
function gamesJson(boards: PlayedBoard[]): string {
  const games = boards.flatMap(({ round, room, names, result, table }) => {
    if (!table) return [];
    const { header, game, state, plies } = table;
    const sides = table.seats.map((seat) => game.sideOf(state, seat));
    const steps = plies.map(({ step }) => step);
    return { round, room, names, sides, result, settings: header.settings, moves: game.moves(state), steps };
  });
  return games.map((game) => `${JSON.stringify(game)}\n`).join('');
}

export function exportTournament(view: EventView, archive: Archive): ExportedFile[] {
  const boards = view.history.flatMap((round, index) =>
    round.boards.map((board) => {
      const journal = board.gameId ? archive.open(board.gameId) : null;
      return { ...board, round: index + 1, table: journal?.tableFor(null) ?? null };
    }),
  );
  const games = boards.flatMap(({ table }) => (table ? viewTable(table, null, table.at) : []));
  return [
    { name: 'standings.csv', content: standingsCsv(view) },
    { name: 'games.csv', content: gamesCsv(boards, view.settings) },
    gamesSgf(view.settings, games) ?? { name: 'games.jsonl', content: gamesJson(boards) },
  ];
}
