import type { Text, World } from '../../base';
import type { Archive } from '../../store/archive';
import type { Store } from '../../store/store';
import type { Club } from '../club/club';
import type { LobbyFeed } from './lobby-feed';
import type { Rooms } from './rooms';
import type { Roster } from './roster';

/** What a hall shares with its admissions, chat, projectors and tournament. */
export interface HallContext {
  world: World;
  store: Store;
  archive: Archive;
  club: Club;
  roster: Roster;
  rooms: Rooms;
  lobby: LobbyFeed;
  log(line: Text): void;
  /** Reports that a room or the tournament has changed. */
  changed(): void;
}
