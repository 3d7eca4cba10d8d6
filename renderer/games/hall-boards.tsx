import type { ComponentChildren } from 'preact';
import { clockFace } from '../../shared/client/narration';
import { type GameSettings, gameOf, teamsOf } from '../../shared/games/registry';
import { type Seat, TWO_SEATS } from '../../shared/games/seat';
import type { PostOf } from '../../shared/protocol/hall';
import type { RoomGame } from '../../shared/protocol/room-game';
import type { BoardPost } from '../../shared/protocol/tournament';
import { scoreOf } from '../../shared/protocol/tournament';
import { pointsWords } from '../../shared/protocol/tournament-words';
import { useCountdownInUnison } from '../app';
import { t } from '../base/language';
import { boardName, roomName, teamName } from './hall';
import { picturesOf } from './pictures';
import { clockStep, isLowOnTime } from './table';

/* The games of a hall, as its lobby, its organiser and its projector show them. */

/** A player, or a team. */
interface Contestant {
  name: string;
  sides: string[];
  /** The one of its sides whose turn it is. */
  toMove: string | null;
  clockMs: number | null;
  running: boolean;
  away: boolean;
  /** null until there is a result. */
  score: number | null;
}

/** A tournament's board or a free room's game, in the form that the organiser's page and the projector both show. */
export interface HallBoard {
  number: number;
  title: string;
  settings: GameSettings;
  sketch: string;
  wooden: boolean;
  players: Contestant[];
}

/** The side that a seat holds. Before a game, it is the side it begins with. */
export const sideAt = (settings: GameSettings, game: RoomGame | null, seat: Seat): string =>
  (game?.sides ?? Object.keys(gameOf(settings).sides))[seat];

/** A team shows the clock of its member who is to move, or else of its first. */
function inGame(settings: GameSettings, game: RoomGame | null, team: Seat[]) {
  const mover = team.find((seat) => seat === game?.turn);
  return {
    sides: team.map((seat) => sideAt(settings, game, seat)),
    toMove: mover === undefined ? null : sideAt(settings, game, mover),
    clockMs: game?.clocks?.[mover ?? team[0]] ?? null,
    running: team.some((seat) => seat === game?.running),
  };
}

export function hallBoardOf(board: BoardPost, settings: GameSettings, rooms: PostOf<'room'>[]): HallBoard {
  const { room, names, wooden, result, game } = board;
  const seats = rooms.find(({ slot, tournament }) => tournament && slot === room)?.seats;
  const players = TWO_SEATS.map((seat) => ({
    ...inGame(settings, game, [seat]),
    name: names[seat],
    away: seats?.[seat]?.here === false,
    score: result && scoreOf(result, seat),
  }));
  return { number: room, title: boardName(room), settings, sketch: game?.sketch ?? '', wooden, players };
}

function scoreIn({ winner }: RoomGame, team: Seat[]): number | null {
  if (winner === undefined) return null;
  return winner === null ? 0.5 : Number(team.includes(winner));
}

/** The games of the rooms that are not part of a tournament. */
export function freeGamesOf(rooms: PostOf<'room'>[]): HallBoard[] {
  return rooms.flatMap(({ slot, settings, seats, game, tournament }): HallBoard[] => {
    if (!game || !settings || tournament) return [];
    const players = teamsOf(settings).map((team) => ({
      ...inGame(settings, game, team),
      name: teamName(settings, seats, team[0]),
      away: team.some((seat) => !seats[seat]?.here),
      score: scoreIn(game, team),
    }));
    return [{ number: slot, title: roomName(slot), settings, sketch: game.sketch, wooden: false, players }];
  });
}

function ContestantRow({ player, settings }: { player: Contestant; settings: GameSettings }) {
  const { name, sides, toMove, clockMs, running, away, score } = player;
  const { Token } = picturesOf(settings);
  const inPlay = score === null;
  const [ms, isRunning] = [clockMs ?? 0, running && inPlay];
  const counted = useCountdownInUnison(isRunning ? ms : null, clockStep(ms));
  const left = isRunning ? counted : ms;
  const low = isLowOnTime(settings, left);
  return (
    <span class={`contestant row ${toMove && inPlay ? 'to-move' : ''} ${away && inPlay ? 'away' : ''}`}>
      <span class="tokens">
        {sides.map((side) => (
          <span key={side} class={side === toMove && inPlay ? 'mover' : ''}>
            <Token side={side} />
          </span>
        ))}
      </span>
      <b class="clipped" title={name}>
        {name}
      </b>
      {away && inPlay && <small>{t('Away', '已离线')}</small>}
      {!inPlay && <span class={`figure score ${score > 0 ? 'won' : ''}`}>{pointsWords(score)}</span>}
      {inPlay && clockMs !== null && <span class={`figure ${low ? 'low' : ''}`}>{clockFace(left)}</span>}
    </span>
  );
}

/** A board with its players, and their clocks or scores. Its parent lays out the parts. */
export function LiveBoard({ board, children }: { board: HallBoard; children?: ComponentChildren }) {
  const { settings, sketch, wooden, players } = board;
  const { Miniature } = picturesOf(settings);
  return (
    <>
      <ContestantRow player={players[0]} settings={settings} />
      <span class={`position ${wooden ? 'wooden' : ''}`}>
        <Miniature settings={settings} sketch={sketch} upper={players[0].sides[0]} />
        {wooden && <span>{t('Wooden board', '实体棋盘')}</span>}
      </span>
      <ContestantRow player={players[1]} settings={settings} />
      {children}
    </>
  );
}
