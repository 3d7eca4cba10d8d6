import * as v from 'valibot';
import { GAME_NAMES, hasHandicap } from '../../games/registry';
import { BoardResult, resultOf } from '../../protocol/tournament';
import type { Journal } from '../../store/journal';
import { LogFile, type LogKind, readLog } from '../../store/log';
import type { Store } from '../../store/store';
import type { Durable } from '../../store/syncer';
import { DatedName } from './members';

/** One finished game for two, as ratings and members' pages need it. */
export const GameResult = v.object({
  /** A wooden board has one too, which opens nothing. */
  id: v.string(),
  /** When it first had a result. */
  date: v.number(),
  game: v.picklist(GAME_NAMES),
  players: v.tuple([DatedName, DatedName]),
  result: BoardResult,
  /** It is rated if both players are members. */
  counts: v.boolean(),
  /** Absent for a game in a free room. */
  board: v.optional(v.picklist(['room', 'wooden'])),
});
export type GameResult = v.InferOutput<typeof GameResult>;

const FILE = 'results.journal';
const ResultRecord = v.union([GameResult, v.object({ format: v.number() })]);
const RESULTS: LogKind<v.InferOutput<typeof ResultRecord>> = { format: 1, schema: ResultRecord };

/** Whether both played it themselves, on even terms, and the organiser removed neither. */
export function isFairlyPlayed({ header, local, table }: Journal): boolean {
  const isCutShort = local.role === 'hall' && local.unrated === true;
  return !isCutShort && !hasHandicap(header.settings) && !table.automated.includes(true);
}

/** The results of the games in free rooms, the oldest first. Those of a tournament are in its own journal. */
export class ResultLog {
  readonly all: GameResult[];
  private readonly ids: Set<string>;
  private readonly file: LogFile;

  constructor(store: Store) {
    const stored = readLog(store, FILE, RESULTS);
    this.all = stored?.records.filter((record) => 'id' in record) ?? [];
    this.ids = new Set(this.all.map(({ id }) => id));
    this.file = new LogFile(store, FILE, () => [{ format: RESULTS.format }, ...this.all]);
    if (stored) this.file.recover(stored, false);
  }

  get saving(): Durable {
    return this.file.syncer;
  }

  /** Returns the result, or null if the game has none, is not for two, or is here already. */
  add(journal: Journal, seated: (string | undefined)[], date: number, mayCount: boolean): GameResult | null {
    const { id, header, table } = journal;
    const result = resultOf(table.outcome);
    if (!result || header.players.length !== 2 || this.ids.has(id)) return null;
    // Someone who is confirmed as a member during a game has played it as that member.
    const [one, other] = header.players.map(({ name }, seat) =>
      seated[seat] && seated[seat] !== name ? { name: seated[seat], date } : { name, date: header.date },
    );
    const counts = mayCount && isFairlyPlayed(journal);
    const added: GameResult = { id, date, game: header.settings.game, players: [one, other], result, counts };
    this.all.push(added);
    this.ids.add(id);
    this.file.append([added]);
    return added;
  }
}
