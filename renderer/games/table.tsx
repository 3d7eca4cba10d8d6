import { useMemo, useState } from 'preact/hooks';
import type { Text } from '../../shared/base';
import { outcomeWords } from '../../shared/client/narration';
import { type AnyGame, type GameSettings, gameOf } from '../../shared/games/registry';
import { ReplayCache } from '../../shared/games/replay';
import type { Seat } from '../../shared/games/seat';
import type { TableView } from '../../shared/table/view';
import { useCountdown } from '../app';
import { capitalised, say, t } from '../base/language';
import { play, type Sound } from '../base/sound';
import { announce, ErrorLine, useChange } from '../ui';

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

/** Below this, the clock shows tenths of a second. */
const TENTHS_MS = 10_000;
const LOW_MS = 20_000;

/** A player's time now, from `ms` as the state gave it. */
export function useClock(settings: GameSettings, ms: number, running: boolean): { left: number; low: boolean } {
  const counted = useCountdown(running ? ms : null, ms < TENTHS_MS + 5000 ? 100 : 1000);
  const left = running ? counted : ms;
  const fullMs = gameOf(settings).timeControl(settings)?.ms ?? 0;
  return { left, low: left < Math.min(LOW_MS, fullMs / 3) };
}

export function resultWords(table: TableView, sideName: (seat: Seat) => Text): [headline: string, reason: string] {
  const words = outcomeWords(table, sideName);
  if (!table.over) return [t('No result yet', '尚无结果'), t('The game is not over.', '对局还没有结束。')];
  if (!words) return [t('No result', '没有结果'), t('The game was left unfinished.', '对局没有下完。')];
  return [say(words.headline), capitalised(say(words.reason))];
}

export function AuditWarning({ table }: { table: TableView }) {
  if (table.audit !== 'mismatch') return null;
  return (
    <ErrorLine>
      {t(
        'The referee’s verdicts do not match the armies that it revealed. This result cannot be trusted.',
        '裁判给出的判定与其最后公开的布阵不符，本局结果不可信。',
      )}
    </ErrorLine>
  );
}
