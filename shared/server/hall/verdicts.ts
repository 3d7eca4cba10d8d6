import type { Viewer } from '../../games/seat';
import { type BoardResult, resultOf } from '../../protocol/tournament';
import type { Archive } from '../../store/archive';
import type { Journal } from '../../store/journal';
import type { EventBody } from '../../table/event';
import type { Member } from './member';
import type { Roster } from './roster';

/** How many games are read at the start, the latest first. */
const RECALLED = 1000;
/** How many of their own a player is told. */
const TOLD = 200;

/** The event that gives a game this result. null annuls it. */
export function verdictFor(result: BoardResult | null): { body: EventBody; seat: Viewer } {
  if (result === null) return { body: { kind: 'annul' }, seat: null };
  if (result === 'none') return { body: { kind: 'forfeit' }, seat: null };
  return { body: { kind: 'award' }, seat: ({ first: 0, second: 1, draw: null } as const)[result] };
}

/** The games that the organiser has decided. Their players may have left the table, so each is told on coming in. */
export class Verdicts {
  private readonly byMatch = new Map<string, { keys: string[]; result: BoardResult | null }>();

  constructor(
    archive: Archive,
    private readonly roster: Roster,
  ) {
    const decided = archive.summaries.filter(({ hasVerdict }) => hasVerdict).sort((a, b) => a.date - b.date);
    for (const journal of decided.slice(-RECALLED).flatMap(({ id }) => archive.open(id) ?? [])) this.note(journal);
  }

  /** undefined if the organiser has not decided that game. */
  on(match: string): BoardResult | null | undefined {
    return this.byMatch.get(match)?.result;
  }

  /** A game's result is on the disk. */
  note({ header, local, hasVerdict, table }: Journal): void {
    const result = resultOf(table.outcome);
    if (local.role !== 'hall' || !hasVerdict || this.on(header.match) === result) return;
    const keys = [...local.room.keys, ...Object.keys(local.formerKeys ?? {})];
    this.byMatch.set(header.match, { keys, result });
    for (const member of keys.flatMap((key) => this.roster.withKey(key) ?? [])) this.tell(member);
  }

  tell({ key, peer }: Member): void {
    const own = [...this.byMatch].filter(([, { keys }]) => keys.includes(key)).slice(-TOLD);
    if (own.length === 0) return;
    peer.send({ verb: 'Verdicts', verdicts: own.map(([match, { result }]) => [match, result]) });
  }
}
