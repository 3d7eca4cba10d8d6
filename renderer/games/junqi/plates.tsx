import { facing, type Side } from '../../../shared/games/junqi/piece';
import { TIMEOUT } from '../../../shared/games/junqi/play';
import { TURN_SECONDS } from '../../../shared/games/junqi/settings';
import { isSetUp, mustSetUp, nextSide, seatOf, turn } from '../../../shared/games/junqi/state';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { spaced, t } from '../../base/language';
import { absenceOf, Clock, useClock } from '../table';
import { Corners, PlateHead } from './Corners';
import { ArmyToken } from './pictures';
import { lastMoveOf } from './scene';
import { lookOf } from './tiles';
import { sideName, type Viewpoint } from './viewpoint';
import { moveGist, outWords } from './words';

/* The players of a game for four, in play and in a replay. */

interface PlatesProps {
  table: TableView;
  view: Viewpoint;
  /** The position is the table's present one, so its clocks and absences apply. */
  isLive: boolean;
}

function roleOf({ own, state }: Viewpoint, side: Side): string {
  if (own === null) return sideName(state.game, side);
  if (side === own) return t('You', '你');
  return side === facing(own) ? t('Partner', '队友') : t('Opponent', '对手');
}

/** What the side did last. */
function doingsOf({ table, view: { state }, isLive }: PlatesProps, side: Side): string {
  if (!isSetUp(state) && !table.over)
    return mustSetUp(state, side) ? t('Setting up', '布阵中') : t('Ready', '已布好阵');
  const step = isLive ? table.steps.findLast(({ seat }) => seat === seatOf(state, side)) : undefined;
  if (step?.text.startsWith(TIMEOUT)) return t('Turn skipped', '回合被跳过');
  const move = lastMoveOf(state, side);
  return move ? moveGist(state, move) : t('No move yet', '还没走棋');
}

function TimeBar({ table, seat, ms }: { table: TableView; seat: number; ms: number }) {
  const left = useClock(ms, table.running === seat);
  return (
    <span class="time-bar">
      <span style={{ width: `${Math.min(100, left / (TURN_SECONDS * 10))}%` }} />
    </span>
  );
}

function Plate({ side, isCompact, ...props }: PlatesProps & { side: Side; isCompact: boolean }) {
  const { table, view, isLive } = props;
  const { state, own } = view;
  const seat = seatOf(state, side);
  const { header, outcome } = table;
  const { oneScreen } = MODE_RULES[header.mode];
  const name = oneScreen ? sideName(state.game, side) : header.players[seat].name;
  const reason = state.out[side];
  const isInPlay = turn(state) !== null && !(isLive && table.over);
  const toMove = isInPlay && state.toMove === side;
  const isNext = isInPlay && !toMove && !isCompact && nextSide(state, state.toMove) === side;
  const absence = isLive ? absenceOf(table, seat) : null;
  const ms = isLive && isInPlay && !reason ? table.clocks?.[seat] : undefined;
  const clock = ms !== undefined && <Clock table={table} seat={seat} ms={ms} isBrief={isCompact} />;
  const hasWon = (isLive || state.ending) && outcome?.winners.includes(seat);
  const standing = reason ? t('Out', '出局') : isNext && t('Next to move', '下一个走');
  const place = isLive ? roleOf(view, side) : sideName(state.game, side);
  // A replay's views are named by side, so there the side is never hidden.
  const role = oneScreen ? standing : (isLive && standing) || place;
  const look = `plate ${toMove ? 'awaited' : ''} ${side === own ? 'mine' : ''} ${reason ? 'out' : ''}`;
  const label = `${name}, ${sideName(state.game, side)}`;
  const news = (hasWon && t('Won', '获胜')) || (reason && outWords(reason)) || absence;
  const newsLine = news && <strong class={hasWon ? 'won' : 'trouble'}>{news}</strong>;
  const thinking = oneScreen ? t('To move', '请走棋') : t('Thinking', '思考中');
  const prompt = side === own ? t('Your move', '轮到你了') : thinking;
  const doings = toMove && isLive ? prompt : doingsOf(props, side);
  if (toMove && isLive && !isCompact) {
    return (
      <section class={`${look} grown`} aria-label={label}>
        <PlateHead side={side} name={name} role={side !== own && role} />
        <strong>{absence ?? prompt}</strong>
        {clock}
        {ms !== undefined && <TimeBar table={table} seat={seat} ms={ms} />}
      </section>
    );
  }
  return (
    <section class={look} aria-label={label}>
      <PlateHead side={side} name={name} role={!isCompact && role} />
      <span class="plate-foot">
        <span class="plate-note clipped">{isCompact ? role : newsLine || doings}</span>
        {clock}
      </span>
      {isCompact && (newsLine || <span class="plate-note doings clipped">{doings}</span>)}
    </section>
  );
}

export const Plates = ({ bottom, ...props }: PlatesProps & { bottom: Side }) => (
  <Corners bottom={bottom} plateOf={(side, isCompact) => <Plate {...props} side={side} isCompact={isCompact} />} />
);

function turnWords({ own, nameOf }: Viewpoint, side: Side): string {
  return side === own ? t('Your move', '轮到你了') : t(`${nameOf(side)} to move`, `轮到${spaced(nameOf(side))}`);
}

/** On a phone the plates are small, so this says whose turn it is. */
export function TurnBanner({ table, view }: { table: TableView; view: Viewpoint }) {
  if (table.turn === null) return null;
  const side = view.state.sides[table.turn];
  const look = lookOf('junqi4', side);
  const ms = table.clocks?.[table.turn];
  return (
    <section class={`turn-banner row ${look.name}`} aria-label={t('Whose turn it is', '轮到谁')}>
      <ArmyToken look={look} />
      <b class="grow clipped">{turnWords(view, side)}</b>
      {ms !== undefined && <Clock table={table} seat={table.turn} ms={ms} isSilent />}
    </section>
  );
}
