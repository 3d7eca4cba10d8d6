import { ok, type Result, refuse } from '../../base/result';
import { SEATS } from '../../games/seat';
import type { EnterRequest, Wanted } from '../../protocol/hall';
import { Referee } from '../referee';
import type { Member } from './member';
import { type Building, Room, type Sitter } from './room';

/** A hall's rooms, and finding each user their place in them. */
export class Rooms {
  readonly rooms: Room[];

  /** Games that were in progress go on in their rooms, even if there are now to be fewer. */
  constructor(
    private readonly building: Building,
    wantedRooms: number,
  ) {
    const games = building.archive.current.map(({ journal }) => journal);
    const count = Math.max(wantedRooms, ...games.map(({ own }) => own.room?.number ?? 0));
    this.rooms = Array.from({ length: count }, (_, index) => new Room(index + 1, building));
    for (const journal of games) {
      const kept = journal.own.room;
      const room = kept && this.rooms[kept.number - 1];
      if (room && !room.referee) room.restore(journal, kept.keys);
      else journal.note({ status: 'closed' });
    }
  }

  get seated(): Sitter[] {
    return this.rooms.flatMap((room) => room.seated);
  }

  /** Takes someone who has just come in to their kept seat, to the end of their game, or where they asked to be. */
  receive(member: Member, { game, wanted }: EnterRequest): Result<null> {
    if (this.rooms.some((room) => room.reseat(member)) || (game && this.tellEnding(member, game.match)))
      return ok(null);
    const placed = wanted ? this.go(member, wanted) : ok(null);
    if (!member.room) member.tellPlace(null);
    return placed;
  }

  go(member: Member, wanted: Wanted): Result<null> {
    const room: Room | undefined = this.rooms[wanted.room - 1];
    const count = this.rooms.length;
    if (!room) return refuse('no-such-room', `This hall has rooms 1 to ${count}.`, `本大厅只有 1 到 ${count} 号房间。`);
    const seat = room.seatFor(member, wanted);
    if (!seat.ok) return seat;
    room.take(member, seat.value, wanted);
    return ok(null);
  }

  /** Shows a player how the match ended that they were away from. */
  private tellEnding(member: Member, match: string): boolean {
    const { world, archive } = this.building;
    const journal = archive.latest(match);
    const kept = journal?.own.status === 'closed' ? journal.own.room : undefined;
    const seat = SEATS.find((each) => kept?.keys[each] === member.key);
    if (!journal || !kept || seat === undefined) return false;
    member.tellPlace({ room: kept.number, seat: null });
    member.attend(new Referee(world, archive, journal), seat);
    return true;
  }
}
