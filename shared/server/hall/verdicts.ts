import type { Viewer } from '../../games/seat';
import { type BoardResult, resultOf } from '../../protocol/tournament';
import type { Archive } from '../../store/archive';
import type { Journal } from '../../store/journal';
import type { EventBody } from '../../table/event';
import type { Roster } from './roster';
import type { User } from './user';

/** How many of the latest decided games are read at start-up. */
const MAX_LOADED = 1000;
/** The most verdicts that one player is sent. */
const MAX_SENT = 200;

/** The event that gives a game this result. null annuls it. */
export function verdictFor(result: BoardResult | null): { body: EventBody; seat: Viewer } {
  if (result === null) return { body: { kind: 'annul' }, seat: null };
  if (result === 'none') return { body: { kind: 'forfeit' }, seat: null };
  return { body: { kind: 'award' }, seat: ({ first: 0, second: 1, draw: null } as const)[result] };
}

/** The games that the organiser has decided. Their players may have left, so each is also told on entering. */
export class DecidedGames {
  private readonly byMatch = new Map<string, { keys: string[]; result: BoardResult | null }>();

  constructor(
    archive: Archive,
    private readonly roster: Roster,
  ) {
    const decided = archive.summaries.filter(({ hasVerdict }) => hasVerdict).sort((a, b) => a.date - b.date);
    for (const journal of decided.slice(-MAX_LOADED).flatMap(({ id }) => archive.open(id) ?? [])) this.note(journal);
  }

  /** undefined if the organiser has not decided that game. */
  verdictOn(match: string): BoardResult | null | undefined {
    return this.byMatch.get(match)?.result;
  }

  /** Called once a game's result is synced. Records it and tells its players, if it is a new verdict. */
  note({ header, local, hasVerdict, table }: Journal): void {
    const result = resultOf(table.outcome);
    if (local.role !== 'hall' || !hasVerdict || this.verdictOn(header.match) === result) return;
    const keys = [...local.room.keys, ...Object.keys(local.formerKeys ?? {})];
    this.byMatch.set(header.match, { keys, result });
    for (const user of keys.flatMap((key) => this.roster.withKey(key) ?? [])) this.tell(user);
  }

  tell({ key, peer }: User): void {
    const own = [...this.byMatch].filter(([, { keys }]) => keys.includes(key)).slice(-MAX_SENT);
    if (own.length === 0) return;
    peer.send({ verb: 'Verdicts', verdicts: own.map(([match, { result }]) => [match, result]) });
  }
}
