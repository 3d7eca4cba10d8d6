import * as v from 'valibot';
import { text } from '../../base';
import type { Choice, SettingLine } from '../game';
import { BOARD_NAMES, type BoardName } from './board';

export const TURN_SECONDS = 30;

/** Whose ranks a player sees: only their own, their partner's too, or everyone's. */
export const SIGHTS = ['hidden', 'partner', 'open'] as const;
export type Sight = (typeof SIGHTS)[number];

export const JunqiSettings = v.object({
  game: v.literal('junqi'),
  board: v.picklist(BOARD_NAMES),
  open: v.boolean(),
  timer: v.boolean(),
});
export type JunqiSettings = v.InferOutput<typeof JunqiSettings>;

export const FlipSettings = v.object({ game: v.literal('flip'), timer: v.boolean() });
export type FlipSettings = v.InferOutput<typeof FlipSettings>;

export const FourSettings = v.object({ game: v.literal('junqi4'), armies: v.picklist(SIGHTS), timer: v.boolean() });
export type FourSettings = v.InferOutput<typeof FourSettings>;

export type AnyJunqiSettings = JunqiSettings | FlipSettings | FourSettings;
export type Variant = AnyJunqiSettings['game'];

export const USUAL_JUNQI: JunqiSettings = { game: 'junqi', board: 'standard', open: false, timer: true };
export const USUAL_FLIP: FlipSettings = { game: 'flip', timer: true };
export const USUAL_FOUR: FourSettings = { game: 'junqi4', armies: 'hidden', timer: true };

export function boardNameOf(settings: AnyJunqiSettings): BoardName {
  if (settings.game === 'junqi') return settings.board;
  return settings.game === 'flip' ? 'flip' : 'cross';
}

export function sightOf(settings: AnyJunqiSettings): Sight {
  if (settings.game === 'junqi4') return settings.armies;
  return settings.game === 'flip' || settings.open ? 'open' : 'hidden';
}

export const BOARD_WORDS: Record<JunqiSettings['board'], Choice> = {
  standard: {
    value: text('Standard board', '标准棋盘'),
    explanation: text('5×12: two territories, front to front.', '5×12，两军正面对垒。'),
  },
  cross: {
    value: text('Cross board', '十字棋盘'),
    explanation: text('17×17: you sit opposite, and both wings are free to use.', '17×17，双方对坐，两翼均可通行。'),
  },
};

export const MODE_WORDS: Record<'hidden' | 'open', Choice> = {
  hidden: {
    value: text('Hidden', '暗棋'),
    explanation: text('You see only your own ranks.', '只能看到自己棋子的军衔。'),
  },
  open: {
    value: text('Open', '明棋'),
    explanation: text('Both armies are shown once both are ready.', '双方布阵完毕后，所有棋子都可见。'),
  },
};

export const ARMIES_WORDS: Record<Sight, Choice> = {
  hidden: { ...MODE_WORDS.hidden, value: text('Hidden', '四暗') },
  partner: {
    value: text('Partners', '双明'),
    explanation: text('You see your partner’s ranks too.', '还能看到队友棋子的军衔。'),
  },
  open: {
    value: text('Open', '全明'),
    explanation: text('All four armies are shown once all are ready.', '四方布阵完毕后，所有棋子都可见。'),
  },
};

export const TIMER_WORDS: Record<'on' | 'off', Choice> = {
  on: {
    value: text(`${TURN_SECONDS} s a turn`, `每步 ${TURN_SECONDS} 秒`),
    explanation: text('Running out skips the turn; the fifth time loses.', '超时跳过本回合，第五次超时判负。'),
  },
  off: { value: text('No timer', '不计时'), explanation: text('Take your time.', '想多久都可以。') },
};

export function describe(settings: AnyJunqiSettings): SettingLine[] {
  const timer = { key: 'timer', ...TIMER_WORDS[settings.timer ? 'on' : 'off'], usual: settings.timer };
  if (settings.game === 'flip') return [timer];
  if (settings.game === 'junqi4') return [{ key: 'armies', ...ARMIES_WORDS[settings.armies] }, timer];
  const { board, open } = settings;
  return [{ key: 'board', ...BOARD_WORDS[board] }, { key: 'open', ...MODE_WORDS[open ? 'open' : 'hidden'] }, timer];
}
