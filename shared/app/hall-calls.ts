import * as v from 'valibot';
import { whole } from '../base/schema';
import { ProposedSettings } from '../games/registry';
import { BoardResult, TournamentPlan } from '../protocol/tournament';
import type { ExportedFile } from '../server/tournament/view';
import type { TableView } from '../table/view';
import { Nothing, Typed } from './call-schemas';
import type { HallGamesPage } from './hall-games';

/** The organiser's calls on the bridge. What they change is published in `AppState.organiser`. */
export const ORGANISER_CALLS = {
  /** Enters everyone in the hall who is not watching. It replaces a finished tournament, and changes one with no round yet. */
  openTournament: TournamentPlan,
  pairRound: Nothing,
  pairAgain: Nothing,
  enterResult: v.object({ round: whole(1), room: whole(1), result: BoardResult }),
  /** Takes back someone who withdrew, or enters the user of that name, or else a player on a wooden board. */
  addPlayer: Typed,
  withdrawPlayer: Typed,
  /** Gives a player's place, and any game of theirs, to the user `to`. With null they go on at a wooden board. */
  handSeat: v.object({ name: Typed, to: v.nullable(Typed) }),
  /** Makes the standings final before the last round. */
  endTournament: Nothing,
  /** Ends it in mid-round. Games in progress have no result. */
  abandonTournament: Nothing,
  /** Takes the clock of these settings for the games that are paired from now on. */
  setTournamentClock: ProposedSettings,
  /** Takes the tournament off every screen. */
  closeTournament: Nothing,
  exportTournament: Nothing,
  /** An empty one takes the last down. */
  announce: Typed,
  /** With null, the first to sit in a room chooses again. */
  fixRooms: v.nullable(ProposedSettings),
  /** A page of the hall's games from this offset. */
  hallGames: whole(0),
  openHallGame: Typed,
};

export type OrganiserCall = keyof typeof ORGANISER_CALLS;

export interface OrganiserAnswers {
  exportTournament: ExportedFile[];
  hallGames: HallGamesPage;
  openHallGame: TableView;
}
