import { coalesced, DONE, type Result, refuse, text } from '../../base';
import { type GameSettings, gameOf, hasHandicap, seatsOf } from '../../games/registry';
import { type Seat, TWO_SEATS } from '../../games/seat';
import { NO_TOURNAMENT } from '../../protocol/refusals';
import { gameAt } from '../../protocol/room-game';
import { type BoardResult, resultOf, scoreOf, type TournamentPlan } from '../../protocol/tournament';
import { firstGameId } from '../../table/header';
import { hasStepped, isOver, type Table } from '../../table/table';
import { isFairlyPlayed } from '../club/results';
import { Description, type EventView } from '../tournament/describe';
import { TournamentJournal, tournamentFile } from '../tournament/journal';
import { drawRound } from '../tournament/pairing';
import { cutShort, restoreDevices, restoreRounds } from '../tournament/restore';
import type { Decider, Tournament, TournamentEvent } from '../tournament/tournament';
import { activePlayers, checkMayPair, datedName, NO_ROUND, namesOf, placeIn } from '../tournament/tournament';
import { Boards } from './boards';
import type { HallContext } from './context';
import { canTakePart, Entries } from './entries';
import { openingLine, tournamentLines } from './log';
import { TournamentFeed } from './tournament-feed';
import type { User } from './user';
import type { DecidedGames } from './verdicts';

const UNDER_WAY = refuse('tournament-on', 'A tournament is under way. End it first.', '已有比赛正在进行，请先结束它。');
const HAS_BEGUN = refuse('round-begun', 'This round has begun, so its pairings stand.', '本轮已经开始，不能重新配对。');
const OTHER_GAME = refuse('other-game', 'That clock is for another game.', '这种计时用于另一种棋。');
const NOT_FOR_TWO = refuse('not-for-two', 'A tournament needs a game for two.', '比赛只能使用两人对局。');
const NO_HANDICAP = refuse(
  'handicap',
  'A tournament has no handicap, as the draw says who opens.',
  '比赛由配对决定先后手，不能让子。',
);

/** In a game that is over without an outcome, both players lose. */
const finalResult = ({ outcome }: Table): BoardResult => resultOf(outcome) ?? 'none';

export type TournamentView = NonNullable<ReturnType<Director['view']>>;
export type PlayerRow = TournamentView['players'][number];

/** A result that the organiser gives. A wooden board is `unplayed` if its loser never came. */
interface EnteredResult {
  round: number;
  room: number;
  result: BoardResult;
  unplayed?: boolean;
}

/** Runs a hall's tournament. A command only writes to the journal; rooms and users are updated once that is synced. */
export class Director {
  readonly entries: Entries;
  readonly feed: TournamentFeed;
  private readonly journal: TournamentJournal;
  private readonly boards: Boards;
  private described: Description | null = null;
  /** By number: the earlier tournaments that have been opened. */
  private readonly past = new Map<number, TournamentJournal>();
  private stopped = false;

  constructor(private readonly hall: HallContext) {
    const changed = coalesced(() => this.followJournal());
    this.journal = new TournamentJournal(hall.store, changed);
    this.entries = new Entries(hall, this.journal, (room, loser) => this.forfeit(room, loser));
    this.boards = new Boards(hall);
    this.feed = new TournamentFeed(hall, this.boards);
  }

  /**
   * Completes the journal from the games, as a crash can come between a game's end and its record here. Rounds, devices
   * and verdicts are recorded here first, so if only the games have one, the journal was truncated.
   */
  start(decidedGames: DecidedGames): void {
    const { store, archive, club } = this.hall;
    let wasCut = restoreRounds(this.journal, archive);
    if (restoreDevices(this.journal, archive)) wasCut = true;
    for (const [index, { boards }] of (this.journal.tournament?.rounds ?? []).entries()) {
      for (const board of boards) {
        const verdict = board.match && (!board.by || board.by === 'game') ? decidedGames.verdictOn(board.match) : null;
        const table = board.result ? null : this.boards.tableOf(board);
        if (verdict) this.enterResult(index + 1, board.room, verdict);
        else if (table && isOver(table)) this.enterResult(index + 1, board.room, finalResult(table), 'game');
        wasCut ||= !!verdict;
      }
    }
    if (wasCut) store.report(cutShort(store.locate(tournamentFile(this.journal.number))));
    if (this.journal.latest) club.noteEvent(new Description(this.journal.latest));
    this.followJournal();
  }

  /** Begins a tournament, or changes the plan of one that has no round yet. */
  open(plan: TournamentPlan): Result<null> {
    const { world, club, roster, log } = this.hall;
    const stage = this.description?.progress.stage;
    if (stage === 'playing' || stage === 'between') return UNDER_WAY;
    if (hasHandicap(plan.settings)) return NO_HANDICAP;
    if (seatsOf(plan.settings).length !== 2) return NOT_FOR_TWO;
    if (stage === 'entering') {
      this.journal.record({ kind: 'plan', plan });
    } else {
      const { latest } = this.journal;
      this.journal.begin(plan, world.date());
      if (latest) club.fileEvent(new Description(latest));
    }
    log(openingLine(plan));
    for (const user of roster.users) this.entries.welcome(user, !user.watching);
    return DONE;
  }

  /** Uses the clock of these settings for the games that are paired from now on. */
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
    if (this.hasBegun(tournament)) return HAS_BEGUN;
    return this.pairAfter({ ...tournament, rounds: tournament.rounds.slice(0, -1) });
  }

  /** Enters or corrects a result. It is applied to the board's game too, and ends that if it is still being played. */
  enterResult(round: number, room: number, result: BoardResult, by: Decider = 'organiser'): Result<null> {
    return this.record(this.resultEvent(this.journal.latest, { round, room, result }, by));
  }

  /** Like `enterResult`, for any tournament, even a past one. */
  enterResultIn(number: number, entered: EnteredResult): Result<null> {
    const { club } = this.hall;
    const isLatest = number === this.journal.number;
    if (isLatest) return this.record(this.resultEvent(this.journal.latest, entered, 'organiser'));
    const past = this.pastJournal(number);
    if (!past.latest) return NO_TOURNAMENT;
    club.events.unsave(number);
    const recorded = past.record(this.resultEvent(past.latest, entered, 'organiser'));
    const { latest } = past;
    past.whenSynced(() => {
      if (this.stopped) return;
      this.boards.decideGames(latest);
      club.fileEvent(new Description(latest));
    });
    return recorded;
  }

  /** Any tournament, with its players' present names. */
  eventView(number: number): EventView | null {
    const { latest } = number === this.journal.number ? this.journal : this.pastJournal(number);
    if (!latest) return null;
    const entrants = latest.entrants.map((entrant, player) => {
      const member = this.hall.club.members.holderOf(datedName(latest, player));
      return { ...entrant, name: member?.name ?? entrant.name };
    });
    return new Description({ ...latest, entrants }).view();
  }

  /** `end` makes the standings final, `abandon` does so during a round, and `close` takes it off the screens. */
  finish(how: 'end' | 'abandon' | 'close'): Result<null> {
    return this.record({ kind: how });
  }

  /** The tournament as its organiser sees it. */
  view() {
    const { description } = this;
    if (!description) return null;
    const { roster, world } = this.hall;
    const { tournament, standings } = description;
    const deviceOf = (player: number) => tournament.entrants[player].device;
    const keys = new Set(standings.map(({ player }) => deviceOf(player)?.key));
    const event = description.view((board) => gameAt(this.boards.gameOf(board), world.now()));
    return {
      ...event,
      players: event.players.map((row, index) => {
        const device = deviceOf(standings[index].player);
        /** `user` is the name under which their device is in the hall now, if it is. */
        return { ...row, user: roster.withKey(device?.key)?.player.name ?? null, wooden: !device };
      }),
      mayPairAgain: tournament.rounds.length > 0 && !this.hasBegun(tournament),
      /** The users who are not entered. One who is `tooOld` cannot be, and one `onWood` has a wooden player's name. */
      outsiders: roster.users
        .filter(({ key, awaitsName }) => !keys.has(key) && !awaitsName)
        .map((user) => ({
          name: user.player.name,
          tooOld: !canTakePart(user, tournament),
          onWood: description.participation(user).status === 'namesake',
        })),
    };
  }

  /** Called once a user has entered the hall and been placed in a room or the lobby, and when they get another name. */
  welcome(user: User, isFree = user.room === null): void {
    this.entries.welcome(user, isFree);
    if (this.feed.shown?.tournament === this.journal.tournament) this.feed.tell(user);
  }

  /** Called once a game's end is synced. A repeated call is harmless, as `applyEvent` refuses a second result. */
  noteEnding(table: Table): void {
    const rounds = this.journal.tournament?.rounds ?? [];
    const room = rounds.at(-1)?.boards.find(({ match }) => match === table.header.match)?.room;
    if (room !== undefined && !this.stopped) this.enterResult(rounds.length, room, finalResult(table), 'game');
  }

  stop(): void {
    this.stopped = true;
  }

  private get description(): Description | null {
    const { tournament } = this.journal;
    if (tournament !== this.described?.tournament) this.described = tournament && new Description(tournament);
    return this.described;
  }

  private pastJournal(number: number): TournamentJournal {
    const past = this.past.get(number) ?? new TournamentJournal(this.hall.store, () => {}, number);
    if (past.latest) this.past.set(number, past);
    return past;
  }

  private resultEvent(tournament: Tournament | null, entered: EnteredResult, by: Decider): TournamentEvent {
    const { round, room, result } = entered;
    const { archive, world } = this.hall;
    const board = tournament?.rounds[round - 1]?.boards.find((each) => each.room === room);
    const journal = board?.match ? archive.open(firstGameId(board.match)) : null;
    const table = journal?.table;
    const neverCame = (seat: Seat): boolean => !!table && table.away[seat] !== null && !hasStepped(table, seat);
    const isUnplayed = entered.unplayed || TWO_SEATS.some((seat) => scoreOf(result, seat) === 0 && neverCame(seat));
    const marks = {
      ...(isUnplayed && { unplayed: true as const }),
      ...(journal && !isFairlyPlayed(journal) && { unrated: true as const }),
    };
    return { kind: 'result', round, room, result, by, date: world.date(), ...marks };
  }

  /** Pairs the round that follows those of `earlier`. */
  private pairAfter(earlier: Tournament): Result<null> {
    const { world, log } = this.hall;
    const active = activePlayers(earlier);
    const gone = active.filter((player) => this.hasGone(earlier, player));
    const present = active.filter((player) => !gone.includes(player));
    const draw = drawRound(earlier, present, () => world.random());
    if (!draw.ok) return draw;
    const boards = this.boards.assign(earlier, draw.value.pairs);
    if (!boards.ok) return boards;
    const round = earlier.rounds.length + 1;
    const paired = this.record({ kind: 'pair', round, boards: boards.value, byes: draw.value.byes });
    for (const name of namesOf(earlier, gone)) {
      log(text(`${name} is left out until they are back`, `${name} 不在，回来后再参加配对`));
    }
    return paired;
  }

  /** Whether a player is out of the hall and forfeited their last game. Absence alone may be only a locked phone. */
  private hasGone({ entrants, rounds }: Tournament, player: number): boolean {
    const { device } = entrants[player];
    if (!device || this.hall.roster.withKey(device.key)) return false;
    const last = rounds.flatMap((round) => placeIn(round, player) ?? []).at(-1);
    const table = last && this.boards.tableOf(last.board);
    if (!table || !last.board.result || scoreOf(last.board.result, last.seat) > 0) return false;
    return !hasStepped(table, last.seat) || ['left', 'claim'].includes(table.outcome?.reason ?? '');
  }

  /** Whether anyone has moved in the present round, or a board has a result that is not from a withdrawal. */
  private hasBegun({ rounds, ended }: Tournament): boolean {
    const hasMoves = (table: Table | null): boolean => !!table && table.game.moves(table.state).length > 0;
    const boards = rounds.at(-1)?.boards ?? [];
    const hasResult = boards.some(({ result, by }) => result && by !== 'withdrawal');
    if (ended || hasResult || boards.some((board) => this.boards.gameOf(board)?.moves)) return true;
    return boards.some((board) => !board.result && hasMoves(this.boards.tableOf(board)));
  }

  /** A player who has withdrawn and left the hall loses their game of the present round. */
  private forfeit(room: number, loser: Seat): void {
    const round = this.journal.tournament?.rounds.length ?? 0;
    this.enterResult(round, room, loser === 0 ? 'second' : 'first', 'withdrawal');
  }

  private record(event: TournamentEvent): Result<null> {
    const before = this.description?.progress.stage;
    const recorded = this.journal.record(event);
    // A correction to a closed tournament has no line.
    if (recorded.ok && before) for (const line of tournamentLines(event, before, this.description)) this.hall.log(line);
    return recorded;
  }

  private followJournal(): void {
    const { description } = this;
    const { latest } = this.journal;
    this.journal.whenSynced(() => {
      if (this.stopped) return;
      this.boards.arrange(latest);
      this.feed.publish(description);
      if (latest) this.hall.club.noteEvent(description ?? new Description(latest));
    });
  }
}
