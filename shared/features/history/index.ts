import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { call, Typed } from '../../app/feature';
import { nameAcrossGames, translated, translatedTable } from '../../app/players';
import { BUSY_HERE } from '../../app/sessions';
import { DONE, type Language, ok, type Result, whole } from '../../base';
import { type Archive, NO_SUCH_GAME, type Summary } from '../../store/archive';
import type { Journal } from '../../store/journal';
import { withOfflineEnding } from '../../store/local-state';
import { keyringOf, unveiled } from '../../table/fair-play';
import { MODE_RULES, type Player } from '../../table/header';
import type { Table } from '../../table/table';
import { type TableView, viewTable } from '../../table/view';
import { matcherFor, searchableText } from './row';

export const PAGE = 50;
const LISTED_OPPONENTS = 100;

export type Tally = Record<'won' | 'lost' | 'drawn', number>;

export type HistoryPage = ReturnType<History['page']>;

/** Whether the game's result counts as the player's own. */
export const isScored = ({ mode, practice }: Summary): boolean => !MODE_RULES[mode].oneScreen && !practice;

export function countResult(tally: Tally, game: Summary): void {
  const { result } = game;
  if (isScored(game) && result !== 'unfinished' && result !== 'out') tally[result]++;
}

export const noGames = (): Tally => ({ won: 0, lost: 0, drawn: 0 });

function tallies(games: Summary[]): Map<string, Player & Tally> {
  const byOpponent = new Map<string, Player & Tally>();
  // A game of partners is no score between two people.
  for (const game of games.filter(({ partner }) => !partner)) {
    const tally = byOpponent.get(game.opponent.id) ?? { ...game.opponent, ...noGames() };
    countResult(tally, game);
    byOpponent.set(game.opponent.id, tally);
  }
  return byOpponent;
}

/** An archive's games, the newest first, without the unfinished ones in which nobody moved. */
export const listedGames = ({ summaries }: Archive): Summary[] =>
  summaries.filter(({ moves, result }) => moves > 0 || result !== 'unfinished').sort((a, b) => b.date - a.date);

/** The player's games, to be searched and counted. */
export class History {
  private cache = { version: -1, games: [] as Summary[], tallies: new Map<string, Tally>() };
  private readonly searchable = new WeakMap<Summary, string>();

  constructor(
    private readonly archive: Archive,
    private readonly language: () => Language,
  ) {}

  against(id: string): Tally | null {
    return this.fresh.tallies.get(id) ?? null;
  }

  page(search: string, offset: number) {
    const matches = matcherFor(search);
    const games = this.fresh.games.filter((game) => !search || matches(this.wordsOf(game)));
    const tally = noGames();
    for (const game of games) countResult(tally, game);
    const played = ({ won, lost, drawn }: Tally): number => won + lost + drawn;
    const opponents = [...tallies(games).values()].filter(played).sort((a, b) => played(b) - played(a));
    const language = this.language();
    return {
      games: games
        .slice(offset, offset + PAGE)
        .map((game) => ({ ...game, opponent: translated(game.opponent, language) })),
      /** How many games match the search. `tally` and `opponents` count only those. */
      found: games.length,
      tally,
      opponents: opponents
        .slice(0, LISTED_OPPONENTS)
        .map((each) => ({ ...each, name: nameAcrossGames(each, language) })),
    };
  }

  private get fresh(): History['cache'] {
    const { version } = this.archive;
    if (version !== this.cache.version) {
      const games = listedGames(this.archive);
      this.cache = { version, games, tallies: tallies(games) };
    }
    return this.cache;
  }

  private wordsOf(game: Summary): string {
    const words = this.searchable.get(game) ?? searchableText(game);
    this.searchable.set(game, words);
    return words;
  }
}

/** The player's past games. */
export function historyFeature({
  world,
  archive,
  profile,
  sessions,
}: Needs<'world' | 'archive' | 'profile' | 'sessions'>) {
  const history = new History(archive, () => profile.language);

  /** The game as its player saw it. A referee's journal holds more than that, and one of blind fights less. */
  function tableOf(journal: Journal): Table {
    const { local, header } = journal;
    const keyring = local.seat === null ? null : keyringOf(world, profile.secret, header, local.seat);
    return unveiled(withOfflineEnding(journal.tableFor(local.seat), local), keyring);
  }

  function open(id: string): Result<TableView> {
    const journal = archive.open(id);
    if (!journal) return NO_SUCH_GAME;
    const table = tableOf(journal);
    return ok(translatedTable(viewTable(table, journal.local.seat, table.at), profile.language));
  }

  /** A player who left at once has not had the game checked yet. */
  async function openChecked(id: string): Promise<Result<TableView>> {
    const [view, journal] = [open(id), archive.open(id)];
    if (!view.ok || !journal?.header.keys) return view;
    return ok({ ...view.value, ...(await sessions.audits.finished(tableOf(journal), journal.local.seat, journal)) });
  }

  return {
    tallyAgainst: (id: string) => history.against(id),
    open,
    calls: {
      history: call(v.object({ search: Typed, offset: whole(0) }), ({ search, offset }) =>
        ok(history.page(search, offset)),
      ),
      openGame: call(Typed, openChecked),
      deleteGame: call(Typed, (id) => {
        if (id === sessions.current?.client.journal?.id) return BUSY_HERE;
        archive.remove(id);
        return DONE;
      }),
    },
    /** `historyVersion` changes whenever History does. While `indexing`, it lacks some games. */
    state: () => ({ historyVersion: archive.version, indexing: archive.progress }),
  };
}
