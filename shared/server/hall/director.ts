import { coalesced } from '../../base/defer';
import { ok, type Result, refuse } from '../../base/result';
import { type Text, text } from '../../base/text';
import type { World } from '../../base/world';
import { type GameSettings, gameOf, hasHandicap, seatsOf } from '../../games/registry';
import { type Seat, TWO_SEATS } from '../../games/seat';
import { makeServerMessage } from '../../protocol/messages';
import { NO_TOURNAMENT } from '../../protocol/refusals';
import { gameAt } from '../../protocol/room-game';
import { type BoardResult, resultOf, scoreOf, type TournamentPlan } from '../../protocol/tournament';
import type { Archive } from '../../store/archive';
import type { Store } from '../../store/store';
import { hasStepped, isOver, type Table } from '../../table/table';
import { checkMayPair, NO_ROUND } from '../tournament/apply';
import { Description, type TournamentView } from '../tournament/describe';
import { TournamentJournal } from '../tournament/journal';
import { drawRound } from '../tournament/pairing';
import { cutShort, restoreDevices, restoreRounds } from '../tournament/restore';
import { byeScores } from '../tournament/standings';
import {
  activePlayers,
  type Decider,
  type PairedBoard,
  placeIn,
  type Tournament,
  type TournamentEvent,
} from '../tournament/tournament';
import type { Accounts } from './accounts';
import { Boards } from './boards';
import { canTakePart, Entries } from './entries';
import type { LobbyFeed } from './lobby-feed';
import { openingLine, tournamentLines } from './log';
import type { Member } from './member';
import type { Rooms } from './rooms';
import type { Roster } from './roster';
import type { Verdicts } from './verdicts';

const ROWS_IN_A_POST = 32;
const NOTHING_TOLD = makeServerMessage({ verb: 'Tournament', participation: null })[1];

/** Tells the hall of its tournament: the round and the standings in the lobby, and each user their own part. */
class TournamentFeed {
  private readonly told = new WeakMap<Member, string>();
  /** How many slots of each kind have been used, and so must be emptied when there is less to show. */
  private readonly used = { boards: 0, pages: 0 };

  constructor(
    private readonly lobby: LobbyFeed,
    private readonly boards: Boards,
  ) {}

  post(shown: Description | null): void {
    const rows = shown?.standings.map(({ standing }) => standing) ?? [];
    this.used.pages = Math.max(this.used.pages, Math.ceil(rows.length / ROWS_IN_A_POST));
    for (let slot = 0; slot < this.used.pages; slot++) {
      this.lobby.post({
        kind: 'standings',
        slot,
        rows: rows.slice(slot * ROWS_IN_A_POST, (slot + 1) * ROWS_IN_A_POST),
      });
    }
    this.postBoards(shown);
    this.lobby.post({ kind: 'tournament', slot: 0, overview: shown?.overview ?? null });
  }

  postBoards(shown: Description | null): void {
    const paired = shown?.tournament.rounds.at(-1)?.boards ?? [];
    const boards = paired.map((board) => shown?.board(board, this.boards.gameOf(board)));
    this.used.boards = Math.max(this.used.boards, boards.length);
    for (let slot = 0; slot < this.used.boards; slot++)
      this.lobby.post({ kind: 'board', slot, board: boards[slot] ?? null });
  }

  /** Sends nothing if they know it already. */
  tell(member: Member, shown: Description | null): void {
    const message = makeServerMessage({ verb: 'Tournament', participation: shown?.participation(member) ?? null });
    if (message[1] === (this.told.get(member) ?? NOTHING_TOLD)) return;
    this.told.set(member, message[1]);
    member.peer.sendEncoded(message);
  }
}

const UNDER_WAY = refuse('tournament-on', 'A tournament is under way. End it first.', '已有比赛正在进行，请先结束它。');
const HAS_BEGUN = refuse('round-begun', 'This round has begun, so its pairings stand.', '本轮已经开始，不能重新编排。');
const OTHER_GAME = refuse('other-game', 'That clock is for another game.', '这种计时用于另一种棋。');
const NOT_FOR_TWO = refuse('not-for-two', 'A tournament needs a game for two.', '比赛只能使用两人对局。');
const NO_HANDICAP = refuse(
  'handicap',
  'A tournament has no handicap, as the draw says who opens.',
  '比赛由编排决定先后手，不能让子。',
);

interface DirectorOptions {
  world: World;
  store: Store;
  archive: Archive;
  accounts: Accounts;
  verdicts: Verdicts;
  rooms: Rooms;
  roster: Roster;
  lobby: LobbyFeed;
  log(line: Text): void;
  changed(): void;
}

/** Runs a hall's tournament. A command only writes to the journal; rooms and users follow once that is synced. */
export class Director {
  readonly entries: Entries;
  private readonly journal: TournamentJournal;
  private readonly boards: Boards;
  private readonly feed: TournamentFeed;
  private described: Description | null = null;
  /** What is on the disk, and so may be acted on. */
  private saved: Description | null = null;
  private stopped = false;

  constructor(private readonly options: DirectorOptions) {
    const { world, store, archive, rooms, roster, lobby, log } = options;
    this.journal = new TournamentJournal(
      store,
      coalesced(() => this.followJournal()),
    );
    this.entries = new Entries(this.journal, roster, log, (board) => this.forfeit(board));
    this.boards = new Boards(world, archive, rooms, roster);
    this.feed = new TournamentFeed(lobby, this.boards);
  }

  /** Brings the journal and the games into line after a stop or a crash. */
  start(): void {
    this.catchUpWithGames();
    this.followJournal();
  }

  /** Begins a tournament, or changes the plan of one that has no round yet. */
  open(plan: TournamentPlan): Result<null> {
    const { world, accounts, roster, log } = this.options;
    const stage = this.description?.progress.stage;
    if (stage === 'playing' || stage === 'between') return UNDER_WAY;
    if (hasHandicap(plan.settings)) return NO_HANDICAP;
    if (seatsOf(plan.settings).length !== 2) return NOT_FOR_TWO;
    if (stage === 'entering') {
      this.journal.record({ kind: 'plan', plan });
    } else {
      this.journal.begin(plan, world.date());
      accounts.forgetGains();
    }
    log(openingLine(plan));
    for (const member of roster.members) this.entries.welcome(member, !member.watching);
    return ok(null);
  }

  /** Takes the clock of these settings for the games that are paired from now on. */
  setClock(chosen: GameSettings): Result<null> {
    const plan = this.journal.tournament?.plan;
    if (!plan) return NO_TOURNAMENT;
    if (chosen.game !== plan.settings.game) return OTHER_GAME;
    const settings = gameOf(plan.settings).withClockOf(plan.settings, chosen);
    return this.record({ kind: 'plan', plan: { ...plan, settings } });
  }

  pairRound(): Result<null> {
    const { tournament } = this.journal;
    if (!tournament) return NO_TOURNAMENT;
    const ready = checkMayPair(tournament);
    return ready.ok ? this.pairAfter(tournament) : ready;
  }

  pairAgain(): Result<null> {
    const { tournament } = this.journal;
    if (!tournament) return NO_TOURNAMENT;
    if (tournament.rounds.length === 0) return NO_ROUND;
    return this.hasBegun(tournament)
      ? HAS_BEGUN
      : this.pairAfter({ ...tournament, rounds: tournament.rounds.slice(0, -1) });
  }

  /** Enters or corrects a result. The game takes it too, and ends with it if it is still being played. */
  enterResult(round: number, room: number, result: BoardResult): Result<null> {
    return this.recordResult(round, room, result, 'organiser');
  }

  end(): Result<null> {
    return this.record({ kind: 'end' });
  }

  /** Ends it in mid-round. Games in progress have no result. */
  abandon(): Result<null> {
    return this.record({ kind: 'abandon' });
  }

  close(): Result<null> {
    return this.record({ kind: 'close' });
  }

  view(): TournamentView | null {
    const { description } = this;
    if (!description) return null;
    const { roster } = this.options;
    const { tournament, standings } = description;
    const deviceOf = (player: number) => tournament.entrants[player].device;
    const keys = new Set(standings.map(({ player }) => deviceOf(player)?.key));
    return {
      ...description.overview,
      date: tournament.date,
      byeScores: byeScores(tournament),
      players: standings.map(({ player, standing }) => ({
        ...standing,
        encounters: description.encountersOf(player),
        user: roster.withKey(deviceOf(player)?.key)?.player.name ?? null,
        wooden: !deviceOf(player),
      })),
      history: description.history((board) => gameAt(this.boards.gameOf(board), this.options.world.now())),
      mayPairAgain: tournament.rounds.length > 0 && !this.hasBegun(tournament),
      outsiders: roster.members
        .filter(({ key }) => !keys.has(key))
        .map((member) => ({
          name: member.player.name,
          tooOld: !canTakePart(member, tournament),
          onWood: description.participation(member).status === 'namesake',
        })),
    };
  }

  /** A user has come in, and has been given their place. */
  welcome(member: Member): void {
    this.entries.welcome(member, member.room === null);
    if (this.saved?.tournament === this.journal.tournament) this.feed.tell(member, this.saved);
  }

  /** A game's end is on the disk. The reducer takes each board's once. */
  noteEnding({ header, outcome }: Table): void {
    const rounds = this.journal.tournament?.rounds ?? [];
    const room = rounds.at(-1)?.boards.find(({ match }) => match === header.match)?.room;
    if (room !== undefined && !this.stopped)
      this.recordResult(rounds.length, room, resultOf(outcome) ?? 'none', 'game');
  }

  /** Some room's post has changed. */
  followRooms(): void {
    this.feed.postBoards(this.saved);
  }

  stop(): void {
    this.stopped = true;
  }

  private get description(): Description | null {
    const { tournament } = this.journal;
    if (tournament !== this.described?.tournament) this.described = tournament && new Description(tournament);
    return this.described;
  }

  /** Pairs the round that follows those of `earlier`. */
  private pairAfter(earlier: Tournament): Result<null> {
    const { world, log } = this.options;
    const active = activePlayers(earlier);
    const gone = active.filter((player) => this.hasGone(earlier, player));
    const draw = drawRound(
      earlier,
      active.filter((player) => !gone.includes(player)),
      () => world.random(),
    );
    if (!draw.ok) return draw;
    const boards = this.boards.assign(earlier, draw.value.pairs);
    if (!boards.ok) return boards;
    const paired = this.record({
      kind: 'pair',
      round: earlier.rounds.length + 1,
      boards: boards.value,
      byes: draw.value.byes,
    });
    for (const { name } of gone.map((player) => earlier.entrants[player])) {
      log(text(`${name} is left out until they are back`, `${name} 不在，回来后再参加编排`));
    }
    return paired;
  }

  /** Not being in the hall is not enough, as a locked phone is not. They must also have forfeited their last game. */
  private hasGone({ entrants, rounds }: Tournament, player: number): boolean {
    const { device } = entrants[player];
    if (!device || this.options.roster.withKey(device.key)) return false;
    const last = rounds.flatMap((round) => placeIn(round, player) ?? []).at(-1);
    const table = last && this.boards.tableOf(last.board);
    if (!table || !last.board.result || scoreOf(last.board.result, last.seat) > 0) return false;
    return !hasStepped(table, last.seat) || ['left', 'claim'].includes(table.outcome?.reason ?? '');
  }

  private hasBegun({ rounds, ended }: Tournament): boolean {
    const hasMoves = (table: Table | null): boolean => !!table && table.game.moves(table.state).length > 0;
    const boards = rounds.at(-1)?.boards ?? [];
    const hasResult = boards.some(({ result, by }) => result && by !== 'withdrawal');
    if (ended || hasResult || boards.some((board) => this.boards.gameOf(board)?.moves)) return true;
    return boards.some((board) => !board.result && hasMoves(this.boards.tableOf(board)));
  }

  /**
   * A crash can come between a game's end and its record here. Rounds and verdicts are recorded here first, so if only
   * the games have one, the journal was cut.
   */
  private catchUpWithGames(): void {
    const { store, archive, verdicts } = this.options;
    let wasCut = restoreRounds(this.journal, archive);
    if (restoreDevices(this.journal, archive)) wasCut = true;
    for (const [index, { boards }] of (this.journal.tournament?.rounds ?? []).entries()) {
      for (const board of boards) {
        const verdict = board.match && (!board.by || board.by === 'game') ? verdicts.on(board.match) : null;
        const table = board.result ? null : this.boards.tableOf(board);
        if (verdict) this.recordResult(index + 1, board.room, verdict, 'organiser');
        else if (table && isOver(table))
          this.recordResult(index + 1, board.room, resultOf(table.outcome) ?? 'none', 'game');
        wasCut ||= !!verdict;
      }
    }
    if (wasCut) store.report(cutShort(this.journal));
  }

  /** A player who has withdrawn and gone loses the game of the present round. */
  private forfeit({ board, seat }: { board: PairedBoard; seat: Seat }): void {
    const round = this.journal.tournament?.rounds.length ?? 0;
    this.recordResult(round, board.room, seat === 0 ? 'second' : 'first', 'withdrawal');
  }

  private recordResult(round: number, room: number, result: BoardResult, by: Decider): Result<null> {
    const board = this.journal.tournament?.rounds[round - 1]?.boards.find((each) => each.room === room);
    const table = board && this.boards.tableOf(board);
    const neverCame = (seat: Seat): boolean => !!table && table.away[seat] !== null && !hasStepped(table, seat);
    const isUnplayed = TWO_SEATS.some((seat) => scoreOf(result, seat) === 0 && neverCame(seat));
    return this.record({ kind: 'result', round, room, result, by, ...(isUnplayed && { unplayed: true }) });
  }

  private record(event: TournamentEvent): Result<null> {
    const before = this.description?.progress.stage;
    const recorded = this.journal.record(event);
    if (recorded.ok) for (const line of tournamentLines(event, before, this.description)) this.options.log(line);
    return recorded;
  }

  private followJournal(): void {
    const { description } = this;
    const { latest } = this.journal;
    this.journal.whenSynced(() => {
      if (this.stopped) return;
      const wasShown = this.saved !== null;
      this.saved = description;
      this.boards.arrange(latest);
      if (!description && !wasShown) return;
      this.feed.post(description);
      for (const member of this.options.roster.members) this.feed.tell(member, description);
      this.options.changed();
    });
  }
}
