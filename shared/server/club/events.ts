import * as v from 'valibot';
import { whole } from '../../base';
import { ProposedSettings } from '../../games/registry';
import { TournamentProgress } from '../../protocol/tournament';
import type { Store } from '../../store/store';
import { firstGameId } from '../../table/header';
import { Description } from '../tournament/describe';
import { TournamentJournal, tournamentNumbers } from '../tournament/journal';
import { datedName, type PairedBoard } from '../tournament/tournament';
import { DatedName } from './members';
import { GameResult } from './results';

/** What the club's tables need of one tournament. */
const EventSummary = v.object({
  ...TournamentProgress.entries,
  date: whole(0),
  settings: ProposedSettings,
  /** In the order of the standings. */
  players: v.array(v.object({ ...DatedName.entries, points: v.number(), rank: whole(1) })),
  results: v.array(GameResult),
});
export type EventSummary = v.InferOutput<typeof EventSummary>;

const summaryFile = (number: number) => ({ name: `events/${number}.json`, format: 1, schema: EventSummary });

function summarize({ tournament, progress, standings }: Description): EventSummary {
  const { number, date, plan, rounds } = tournament;
  const nameOf = (player: number): DatedName => datedName(tournament, player);

  function resultsOn(board: PairedBoard, round: number): GameResult[] {
    const { room, match, players, result } = board;
    if (!result) return [];
    // A result that has no date is from before ratings were replayed, and is in its players' first ratings.
    const counts = board.date !== undefined && !board.unplayed && !board.unrated && board.by !== 'withdrawal';
    return [
      {
        id: match ? firstGameId(match) : `${number}.${round + 1}.${room}`,
        date: board.date ?? date,
        game: plan.settings.game,
        players: [nameOf(players[0]), nameOf(players[1])],
        result,
        counts,
        board: match ? 'room' : 'wooden',
      },
    ];
  }
  return {
    ...progress,
    date,
    settings: plan.settings,
    players: standings.map(({ player, standing: { points, rank } }) => ({ ...nameOf(player), points, rank })),
    results: rounds.flatMap(({ boards }, round) => boards.flatMap((board) => resultsOn(board, round))),
  };
}

/**
 * A summary of each of a hall's tournaments. Replaying hundreds of journals would be slow, so the summaries of all but
 * the latest are stored. One that is lost is made again.
 */
export class Events {
  private readonly byNumber = new Map<number, EventSummary>();

  constructor(private readonly store: Store) {
    for (const number of tournamentNumbers(store).slice(0, -1)) {
      const stored = store.load(summaryFile(number));
      const tournament = stored ? null : new TournamentJournal(store, () => {}, number).latest;
      if (stored) this.byNumber.set(number, stored);
      if (!tournament) continue;
      this.update(new Description(tournament));
      this.save(number);
    }
  }

  /** Those in which a round was paired, the oldest first. */
  get all(): EventSummary[] {
    return [...this.byNumber.values()].filter(({ round }) => round > 0).sort((a, b) => a.number - b.number);
  }

  /** Returns the results that are new, or null if an earlier one has changed. */
  update(description: Description): GameResult[] | null {
    const summary = summarize(description);
    const earlier = new Set(this.byNumber.get(summary.number)?.results.map((result) => JSON.stringify(result)));
    this.byNumber.set(summary.number, summary);
    const added = summary.results.filter((result) => !earlier.delete(JSON.stringify(result)));
    return earlier.size === 0 ? added : null;
  }

  /** For a tournament that is no longer the latest. */
  save(number: number): void {
    const summary = this.byNumber.get(number);
    if (summary) this.store.save(summaryFile(number), summary);
  }

  /** To be called before its journal changes, so that a crash cannot leave a summary that is out of date. */
  unsave(number: number): void {
    this.store.remove(summaryFile(number).name);
  }
}
