import { DONE, type Result, refuse } from '../../base';
import type { Seat } from '../../games/seat';
import type { Link } from '../../link/link';
import type { GreetingOf } from '../../protocol/greeting';
import { foldName, type Wanted } from '../../protocol/hall';
import { NOT_RESUMED, UNKNOWN_GAME } from '../../protocol/refusals';
import type { SeatAction } from '../../protocol/seating';
import { type BoardResult, resultOf } from '../../protocol/tournament';
import type { Journal } from '../../store/journal';
import { firstGameId } from '../../table/header';
import { isDeserted, isOver } from '../../table/table';
import type { SeatKeys } from '../club/accounts';
import { tellRecord } from '../feed';
import { Peer } from '../peer';
import { Room, type RoomOptions } from './room';
import type { Occupant } from './room-seats';
import type { Applicant, Identity, User } from './user';
import { verdictFor } from './verdicts';

const IN_TOURNAMENT_GAME = refuse('in-tournament-game', 'Finish your tournament game first.', '请先下完你的比赛对局。');

const seatFor = ({ local }: Journal, key: string): Seat | null =>
  local.role === 'hall' && local.room.keys.includes(key) ? local.room.keys.indexOf(key) : null;

/** The seat that a caller has, or had until their device was replaced. */
function seatOnceHeld(journal: Journal, { key, secretHash = key }: SeatKeys): Seat | null {
  const { local } = journal;
  const seatOf = (held: string): Seat | null =>
    seatFor(journal, held) ?? (local.role === 'hall' ? local.formerKeys?.[held] : null) ?? null;
  return seatOf(key) ?? seatOf(secretHash);
}

/** A hall's rooms, and finding each user their place in them. */
export class Rooms {
  readonly all: Room[] = [];

  /** Games that were in progress go on in their rooms, even if there are now to be fewer. */
  constructor(
    private readonly options: RoomOptions,
    wantedCount: number,
  ) {
    const games = options.archive.unclosedJournals.flatMap((journal) =>
      journal.local.role === 'hall' ? { journal, ...journal.local.room } : [],
    );
    this.extendTo(Math.max(wantedCount, ...games.map(({ number }) => number)));
    for (const { journal, number, keys } of games) {
      const room = this.all[number - 1];
      options.club.noteGame(journal);
      journal.update({ hall: options.club.accounts.hallId });
      if (room.host) options.club.results.saving.whenSynced(() => journal.transition('close'));
      else room.restore(journal, keys);
    }
  }

  get occupants(): Occupant[] {
    return this.all.flatMap((room) => room.occupants);
  }

  keepsSeatFor(key: string): boolean {
    return this.all.some(({ occupants }) => occupants.some((each) => each.key === key));
  }

  extendTo(count: number): void {
    while (this.all.length < count) this.all.push(new Room(this.all.length + 1, this.options));
  }

  /** Takes someone who has just come in to their kept seat, to the end of their game, or where they asked to be. */
  place(user: User, entry: Applicant): Result<null> {
    const { game, wanted } = entry;
    if (this.reseat(user)) return DONE;
    if (game && this.showEndedMatch(user, entry, game.match)) return DONE;
    const placed = wanted ? this.go(user, wanted) : DONE;
    if (user.room === null) user.tellPlace(null);
    return placed;
  }

  /** Takes a user to the seat that is kept for them, if one is. */
  reseat(user: User): boolean {
    return this.all.some((room) => room.reseat(user));
  }

  go(user: User, wanted: Wanted): Result<null> {
    const room = this.all.at(wanted.room - 1);
    const count = this.all.length;
    if (!room) return refuse('no-such-room', `This hall has rooms 1 to ${count}.`, `本大厅只有 1 到 ${count} 号房间。`);
    if (this.roomOf(user)?.isInTournamentGame(user)) return IN_TOURNAMENT_GAME;
    const seat = room.seatFor(user, wanted);
    if (!seat.ok) return seat;
    if (room.isAttending(user, seat.value)) return DONE;
    this.leave(user);
    room.take(user, seat.value, wanted);
    return DONE;
  }

  changeSeats(user: User, action: SeatAction): Result<null> {
    return this.roomOf(user)?.changeSeats(user, action) ?? DONE;
  }

  /** Brings a player to the seat that is kept for them, if they are here. A free game of theirs ends with no result. */
  summon(key: string, user: User | undefined, room: Room): void {
    const hasThem = ({ host, occupants }: Room): boolean => !!host && occupants.some((each) => each.key === key);
    for (const other of this.all) if (hasThem(other) && !other.isContested) other.clear();
    if (!user) return;
    this.release(user);
    room.reseat(user);
  }

  /** Ignored if it names an earlier round's game, so that a late request does not give up the new one. */
  stand(user: User, match: string | undefined): void {
    const room = this.roomOf(user);
    if (room?.isInTournamentGame(user) && room.match !== match) return;
    this.leave(user);
    user.tellPlace(null);
  }

  /** Takes a user out of their room for good, which gives up any match. */
  private leave(user: User): void {
    this.roomOf(user)?.giveUpSeat(user, 'player');
    this.release(user);
  }

  /** Takes a user out of their room. A seat in a match is kept for them. */
  release(user: User): void {
    this.roomOf(user)?.release(user);
    user.peer.attend(null);
  }

  /** The vanished player of that name whose seat is kept. */
  keptSeatOf(name: string): Occupant | undefined {
    const folded = foldName(name);
    return this.occupants.find(({ foldedName, user }) => !user && foldedName === folded);
  }

  /** Ends the match of a player whom the organiser removes, whether here or not. */
  unseat(user: Identity): void {
    for (const room of this.all) room.giveUpSeat(user, 'organiser');
  }

  /** Gives a tournament's game this result, whether it is in play or long over. null annuls it. */
  decide(match: string, result: BoardResult | null): void {
    const { archive, ended } = this.options;
    const hosts = this.all.flatMap(({ host, formerHost }) => [host, formerHost]);
    const host = hosts.find((each) => each?.table.header.match === match);
    const journal = host?.journal ?? archive.open(firstGameId(match));
    if (!journal) return;
    const { body, seat } = verdictFor(result);
    if (resultOf(journal.table.outcome) !== result) {
      if (host) host.impose(body, seat);
      else journal.append({ ...body, seat, at: journal.table.at });
    }
    // A crash may have come between the verdict and what follows from it.
    if (journal.hasVerdict) journal.whenSynced(() => ended(journal));
  }

  /** Whether this device comes back to a game that its player is now playing from another. */
  isReplaced(entry: Omit<Applicant, 'nickname'>): boolean {
    const { key, game } = entry;
    const room = game && this.all.find(({ host }) => host?.table.header.match === game.match);
    if (!room?.host || isOver(room.host.table)) return false;
    const { journal } = room.host;
    const seat = seatOnceHeld(journal, entry);
    return seat !== null && seatFor(journal, key) === null && room.isInTouch(seat);
  }

  /** Records that a player left while out of touch, if so. Once the game is over, they are told its record. */
  answerReport(link: Link, report: GreetingOf<'Report'> & SeatKeys): void {
    const { world, archive } = this.options;
    const journal = archive.latest(report.match);
    const seat = journal && seatOnceHeld(journal, report);
    if (!journal || seat === null) {
      link.deny(UNKNOWN_GAME);
      return;
    }
    const room = this.all.find(({ host }) => host?.journal === journal);
    const speaksForSeat = seatFor(journal, report.key) !== null && !room?.isInTouch(seat);
    if (report.ended && speaksForSeat) room?.host?.recordOfflineEnding(seat, 'leave');
    if (isOver(journal.table))
      tellRecord(world, archive, journal, { peer: new Peer(link), seat, lastSeen: report, hangUp: true });
    else link.deny(NOT_RESUMED);
  }

  roomOf({ room }: User): Room | undefined {
    return room === null ? undefined : this.all[room - 1];
  }

  /** Shows a player how the match ended that they were away from. */
  private showEndedMatch(user: User, caller: SeatKeys, match: string): boolean {
    const { world, archive } = this.options;
    const journal = archive.latest(match);
    const seat = journal && seatOnceHeld(journal, caller);
    if (journal?.local.role !== 'hall' || seat === null || !isDeserted(journal.table)) return false;
    user.tellPlace({ room: journal.local.room.number, seat: null });
    tellRecord(world, archive, journal, { peer: user.peer, seat, lastSeen: user.lastSeen, hangUp: false });
    user.lastSeen = undefined;
    return true;
  }
}
