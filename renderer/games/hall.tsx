import type { ComponentChildren } from 'preact';
import { clockFace } from '../../shared/client/narration';
import { type GameSettings, gameOf, teamsOf, titleOf } from '../../shared/games/registry';
import { type Seat, TWO_SEATS } from '../../shared/games/seat';
import type { PostOf } from '../../shared/protocol/hall';
import type { RoomGame } from '../../shared/protocol/room-game';
import type { BoardPost, Participation, Progress, Standing } from '../../shared/protocol/tournament';
import { scoreOf } from '../../shared/protocol/tournament';
import { participationWords, pointsWords, roundWords } from '../../shared/protocol/tournament-words';
import { dotted, plural, say, t } from '../base/language';
import { picturesOf } from './pictures';
import { useClock } from './table';

/** `winner` is null for a draw. */
export const winWords = (winner: string | null): string =>
  winner === null ? t('Draw', '和棋') : t(`${winner} won`, `${winner} 胜`);

/** The names of a seat's team. */
export function teamName(settings: GameSettings, seats: PostOf<'room'>['seats'], seat: Seat): string {
  const team = teamsOf(settings).find((each) => each.includes(seat)) ?? [];
  return team.flatMap((each) => seats[each]?.name ?? []).join(' & ');
}

/** Describes a neighbour's open table. */
export const openTableWords = ({ settings, free }: { settings: GameSettings; free: number }): string =>
  dotted(
    say(titleOf(settings)),
    free === 0 ? t('every seat is taken', '已坐满') : t(plural(free, 'free seat'), `还有 ${free} 个空位`),
  );

export const systemName = (system: Progress['system']): string =>
  system === 'swiss' ? t('Swiss', '瑞士制') : t('Round robin', '循环赛');

export const boardName = (number: number): string => t(`Board ${number}`, `第 ${number} 台`);

export const roomName = (number: number): string => t(`Room ${number}`, `${number} 号房间`);

export const byeWords = (names: string[]): string => t(`Bye: ${names.join(', ')}`, `轮空：${names.join('、')}`);

export function scoreWords(points: number): string {
  const figure = pointsWords(points);
  return t(`${figure} ${points > 0 && points <= 1 ? 'point' : 'points'}`, `${figure} 分`);
}

/** Where a player stands in the hall's tournament, and what they wait for. */
export function TournamentCard({ own, children }: { own: Participation; children?: ComponentChildren }) {
  const { round, opponent, points, rank, players, stage } = own;
  const isRanked = rank !== null && round > 0;
  return (
    <section class="card row tournament-card" aria-label={t('Tournament', '比赛')}>
      <div class="grow">
        <h2>
          {say(roundWords(own))}
          {opponent && stage !== 'finished' && (
            <span class="regular">{t(` against ${opponent}`, ` 对 ${opponent}`)}</span>
          )}
        </h2>
        <p class="note" role="status">
          {say(participationWords(own))}
        </p>
        {children}
      </div>
      {isRanked && (
        <p class="own-score">
          <b>{scoreWords(points)}</b>
          <span class="note">{t(`Rank ${rank} of ${players}`, `第 ${rank} 名，共 ${players} 人`)}</span>
        </p>
      )}
    </section>
  );
}

interface StandingsProps<Row> {
  progress: Progress;
  rows: Row[];
  /** The name of the player at this screen, whose row is highlighted. */
  me?: string | null;
  /** Rendered in place of the name. */
  nameCell?(row: Row): ComponentChildren;
}

/** In a round robin everyone meets the same players, so Buchholz breaks no ties. */
const tieBreakOf = ({ system }: Progress) =>
  system === 'swiss'
    ? ({ key: 'buchholz', name: t('Buchholz: the points of the opponents met', '对手分：所遇对手的积分之和') } as const)
    : ({ key: 'sonnebornBerger', name: t('Sonneborn–Berger', '索伯分') } as const);

export function Standings<Row extends Standing>({ progress, rows, me, nameCell }: StandingsProps<Row>) {
  const tieBreak = tieBreakOf(progress);
  return (
    <table class="number-table standings">
      <thead>
        <tr>
          <th>
            <span class="visually-hidden">{t('Rank', '名次')}</span>
          </th>
          <th>{t('Player', '棋手')}</th>
          <th>{t('Points', '积分')}</th>
          <th title={tieBreak.name}>{t('Tie-break', '小分')}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.name} class={`${row.name === me ? 'mine' : ''} ${row.withdrawn ? 'withdrawn' : ''}`}>
            <td>{progress.round > 0 && row.rank}</td>
            <th scope="row" class="clipped">
              {nameCell?.(row) ?? row.name}
            </th>
            <td>{pointsWords(row.points)}</td>
            <td>{pointsWords(row[tieBreak.key])}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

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
export interface ShownBoard {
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

export function showBoard(board: BoardPost, settings: GameSettings, rooms: PostOf<'room'>[]): ShownBoard {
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
export function showFreeGames(rooms: PostOf<'room'>[]): ShownBoard[] {
  return rooms.flatMap(({ slot, settings, seats, game, tournament }): ShownBoard[] => {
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
  const { left, low } = useClock(settings, clockMs ?? 0, running && inPlay);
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
      {away && inPlay && <small>{t('Away', '离线')}</small>}
      {!inPlay && <span class={`figure score ${score > 0 ? 'won' : ''}`}>{pointsWords(score)}</span>}
      {inPlay && clockMs !== null && <span class={`figure ${low ? 'low' : ''}`}>{clockFace(left)}</span>}
    </span>
  );
}

/** A board with its players, and their clocks or scores. Its parent lays out the parts. */
export function LiveBoard({ board, children }: { board: ShownBoard; children?: ComponentChildren }) {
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
