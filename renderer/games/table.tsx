import { useMemo, useState } from 'preact/hooks';
import type { Text } from '../../shared/base';
import { clockFace, outcomeWords } from '../../shared/client/narration';
import { type AnyGame, type GameSettings, gameOf } from '../../shared/games/registry';
import { ReplayCache } from '../../shared/games/replay';
import type { Seat } from '../../shared/games/seat';
import type { TableView } from '../../shared/table/view';
import { seconds, useCountdown, useSlots } from '../app';
import { capitalised, say, sentences, t } from '../base/language';
import { play, type Sound } from '../base/sound';
import { announce, ErrorLine, Note, useChange } from '../ui';

interface Replay<State> {
  state: State;
  moves: string[];
  /** The position once this many moves had been made. */
  after(moves: number): State;
}

/** The last state with at most `count` moves, or else the first. `states` is sorted by move count. */
function stateAfter(game: AnyGame, states: unknown[], count: number): unknown {
  let low = 0;
  let high = states.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (game.moves(states[middle]).length <= count) low = middle;
    else high = middle - 1;
  }
  return states[low];
}

/** Runs the table's steps through the rules. Only steps that are new since the last render are applied. */
export function useReplay<State>({ header, steps }: TableView): Replay<State> {
  const [cache] = useState(() => new ReplayCache<GameSettings, unknown>());
  const game = gameOf(header.settings);
  const states = cache.statesOf(game, { settings: header.settings, first: header.first, steps });
  return useMemo(() => {
    const state = states[states.length - 1] as State;
    const after = (count: number): State => stateAfter(game, states, count) as State;
    return { state, moves: game.moves(state), after };
  }, [states]);
}

/** Sounds and announces each new move. */
export function useMoveEffects(table: TableView, sound: Sound, words: string): void {
  useChange(table.steps.length, (before) => {
    if (table.steps.length < before) return;
    play(sound);
    announce(words);
  });
}

/** The move that the computer suggests, or '' if there is none for the position on the screen. */
export function useHint(lookingBack: boolean): string {
  const hint = useSlots().computer?.hint;
  return hint && hint !== 'thinking' && !lookingBack ? hint : '';
}

export function HintCard({ move }: { move: string }) {
  return (
    <p class="card prompt attention" role="status">
      {t('Hint: ', '提示：') + move}
    </p>
  );
}

/** Below this, the clock shows tenths of a second. */
const TENTHS_MS = 10_000;
const LOW_MS = 20_000;

/** How often a clock that shows `ms` is redrawn. */
export const clockStep = (ms: number): number => (ms < TENTHS_MS + 5000 ? 100 : 1000);

export const isLowOnTime = (settings: GameSettings, left: number): boolean =>
  left < Math.min(LOW_MS, (gameOf(settings).timeControl(settings)?.ms ?? 0) / 3);

/** A player's time now, from `ms` as the state gave it. */
export function useClock(ms: number, running: boolean): number {
  const counted = useCountdown(running ? ms : null, clockStep(ms));
  return running ? counted : ms;
}

interface ClockProps {
  table: TableView;
  seat: Seat;
  ms: number;
  /** Shows whole seconds only. */
  isBrief?: boolean;
  /** Gives no warning, as the same clock is on the screen elsewhere. */
  isSilent?: boolean;
}

export function Clock({ table, seat, ms, isBrief, isSilent }: ClockProps) {
  const running = table.running === seat;
  const left = useClock(ms, running);
  const low = isLowOnTime(table.header.settings, left);
  useChange(low, () => {
    if (!low || !running || seat !== table.seat || isSilent) return;
    play('hurry');
    announce(t('Your time is running out.', '你的时间不多了。'));
  });
  return (
    <span role="timer" class={`clock ${low ? 'low' : ''} ${running ? 'running' : ''}`}>
      {isBrief ? seconds(left) : clockFace(left)}
    </span>
  );
}

/** A player's name, with their side's if another player has the same. */
export function distinctName({ header: { players } }: TableView, seat: Seat, side: string): string {
  const { name } = players[seat];
  const isShared = players.some((other, each) => each !== seat && other.name === name);
  return isShared ? t(`${name} (${side})`, `${name}（${side}）`) : name;
}

export function resultWords(table: TableView, sideName: (seat: Seat) => Text): [headline: string, reason: string] {
  const words = outcomeWords(table, sideName);
  if (!table.over) return [t('No result yet', '尚无结果'), t('The game is not over.', '对局还没有结束。')];
  if (!words) return [t('No result', '没有结果'), t('The game was left unfinished.', '对局没有下完。')];
  return [say(words.headline), capitalised(say(words.reason))];
}

function liesWords({ header: { players }, liars }: TableView): string {
  const names = liars.map((seat) => players[seat].name).join(t(' and ', '、'));
  if (liars.length === 0)
    return t(
      'The referee’s verdicts do not match the armies that it revealed.',
      '裁判给出的判定与其最后公开的布阵不符。',
    );
  if (players.length === 2)
    return t(`The steps of ${names} do not match the army that they revealed.`, `${names} 的着法与其公开的布阵不符。`);
  return t(
    `The steps of ${names}, as the host passed them on, do not match the army that they revealed.`,
    `经桌主转来的 ${names} 的着法，与其公开的布阵不符。`,
  );
}

export function AuditWarning({ table }: { table: TableView }) {
  if (table.audit === 'mismatch' || table.liars.length > 0)
    return (
      <ErrorLine>{sentences(liesWords(table), t('This result cannot be trusted.', '本局结果不可信。'))}</ErrorLine>
    );
  if (table.audit !== 'unchecked' || !table.outcome) return null;
  return (
    <Note en="This result is unchecked: an army has not been revealed." zh="本局结果未经核对：有一方尚未公开布阵。" />
  );
}

/** What keeps a player from the table, if anything. */
export function absenceOf(table: TableView, seat: Seat): string | null {
  if (table.left[seat]) return t('Has left', '已离开');
  if (seat === table.seat || table.over) return null;
  if (table.adjourned[seat]) return t('Has adjourned', '已封盘');
  return table.awayMs[seat] === null ? null : t('Away', '已离线');
}
