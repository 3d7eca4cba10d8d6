import type { Board } from '../../shared/games/gomoku/board';
import { type GameSettings, gameOf } from '../../shared/games/registry';
import { type BySeat, type Seat, TWO_SEATS } from '../../shared/games/seat';
import type { PostOf } from '../../shared/protocol/hall';
import type { RoomGame } from '../../shared/protocol/room-game';
import { scoreOf } from '../../shared/protocol/tournament';
import { boardName, roomName } from './words';

export interface Contestant {
  name: string;
  side: string;
  toMove: boolean;
  clockMs: number | null;
  running: boolean;
  away: boolean;
  /** null until there is a result. */
  score: number | null;
}

/** A tournament's board or a free room's game, for the organiser and the projector to show alike. */
export interface ShownBoard {
  number: number;
  title: string;
  settings: GameSettings;
  sketch: string;
  wooden: boolean;
  players: BySeat<Contestant>;
}

/** The side that a seat holds. Before a game, it is the side it begins with. */
export const sideAt = (settings: GameSettings, game: RoomGame | null, seat: Seat): string =>
  (game?.sides ?? Object.keys(gameOf(settings).sides))[seat];

const inGame = (settings: GameSettings, game: RoomGame | null, seat: Seat) => ({
  side: sideAt(settings, game, seat),
  toMove: game?.turn === seat,
  clockMs: game?.clocks?.[seat] ?? null,
  running: game?.running === seat,
});

export function showBoard(board: Board, settings: GameSettings, rooms: PostOf<'room'>[]): ShownBoard {
  const { room, names, wooden, result, game } = board;
  const seats = rooms.find(({ slot, tournament }) => tournament && slot === room)?.seats;
  const players = TWO_SEATS.map((seat) => ({
    ...inGame(settings, game, seat),
    name: names[seat],
    away: seats?.[seat]?.here === false,
    score: result && scoreOf(result, seat),
  }));
  return { number: room, title: boardName(room), settings, sketch: game?.sketch ?? '', wooden, players };
}

function scoreIn({ winners }: RoomGame, seat: Seat): number | null {
  if (!winners) return null;
  return winners.length === 0 ? 0.5 : Number(winners.includes(seat));
}

/** The games of the rooms that are no part of a tournament. */
export function showFreeGames(rooms: PostOf<'room'>[]): ShownBoard[] {
  return rooms.flatMap(({ slot, settings, seats, game, tournament }): ShownBoard[] => {
    if (!game || !settings || tournament) return [];
    const players = TWO_SEATS.map((seat) => ({
      ...inGame(settings, game, seat),
      name: seats[seat]?.name ?? '',
      away: !seats[seat]?.here,
      score: scoreIn(game, seat),
    }));
    return [{ number: slot, title: roomName(slot), settings, sketch: game.sketch, wooden: false, players }];
  });
}
