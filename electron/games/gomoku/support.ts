import { InvalidArgumentError, Option } from 'commander';
import { ok, type Result } from '../../../shared/base';
import { fitsBoard, MAX_SIZE, MIN_SIZE, RULES } from '../../../shared/games/gomoku/board';
import { gomoku } from '../../../shared/games/gomoku/gomoku';
import { OPENING_RULES, OPENINGS, suitsRule } from '../../../shared/games/gomoku/opening/steps';
import type { GomokuSettings } from '../../../shared/games/gomoku/settings';
import { MAX_INCREMENT_SECONDS, MAX_MINUTES, USUAL_GOMOKU } from '../../../shared/games/gomoku/settings';
import { stateOf } from '../../../shared/games/replay';
import { badFlags, choice, wholeNumber, withoutUndefined } from '../../io/options';
import type { ExternalPlayer, GameSupport } from '../support';
import { ExternalEngine } from './gomocup/external';

export type GomokuFlags = Partial<Pick<GomokuSettings, 'rule' | 'size' | 'opening' | 'clock'>>;

const CLOCK = /^(\d*\.?\d+)\+(\d+)$/;

const CLOCK_FORM = `MINUTES+SECONDS, such as 10+5, at most ${MAX_MINUTES}+${MAX_INCREMENT_SECONDS}`;

/** null if the text is not a valid clock. */
function parseClock(typed: string): GomokuSettings['clock'] {
  const match = CLOCK.exec(typed.replace(/\s/g, '')) ?? [];
  const [, minutes, seconds] = match.map(Number);
  const isInRange = minutes > 0 && minutes <= MAX_MINUTES && seconds <= MAX_INCREMENT_SECONDS;
  return isInRange ? { minutes, seconds } : null;
}

function clockFlag(typed: string): GomokuSettings['clock'] {
  const clock = parseClock(typed);
  if (!clock) throw new InvalidArgumentError(`It must be ${CLOCK_FORM}.`);
  return clock;
}

function clockSettings(typed: string): Result<GomokuSettings> {
  const clock = parseClock(typed);
  if (clock || typed === 'off') return ok({ ...USUAL_GOMOKU, clock });
  return badFlags(
    `A clock is off, or ${CLOCK_FORM}.`,
    `计时写作 off，或“分钟+秒”，例如 10+5，最多 ${MAX_MINUTES}+${MAX_INCREMENT_SECONDS}。`,
  );
}

function options(): Option[] {
  const sizeHelp = `Gomoku: the size of the board, ${MIN_SIZE} to ${MAX_SIZE}`;
  const all = [
    choice('--rule <name>', 'Gomoku: the rule', RULES),
    new Option('--size <n>', sizeHelp).argParser(wholeNumber(MIN_SIZE, MAX_SIZE)),
    choice('--opening <name>', 'Gomoku: the opening', OPENINGS),
    new Option('--clock <minutes+seconds>', 'Gomoku: the time for each, and the increment').argParser(clockFlag),
  ];
  // The classic program has no settings.
  return all.map((option) => option.conflicts('classic'));
}

const settingFlags = ({ rule, size, opening, clock }: GomokuFlags) => withoutUndefined({ rule, size, opening, clock });

/** Without `--rule`, the rule is the first that the opening allows, so a Renju opening implies Renju. */
function settingsOf(flags: GomokuFlags): Result<GomokuSettings> {
  const { rules } = OPENING_RULES[flags.opening ?? USUAL_GOMOKU.opening];
  const settings = { ...USUAL_GOMOKU, rule: rules[0], ...settingFlags(flags) };
  const { rule, size, opening } = settings;
  if (!suitsRule(opening, rule)) {
    return badFlags(
      `--opening ${opening} needs --rule ${rules.join(' or ')}.`,
      `--opening ${opening} 只能用于 --rule ${rules.join(' 或 ')}。`,
    );
  }
  return fitsBoard(rule, size) ? ok(settings) : badFlags('Renju needs --size 15.', '连珠只能使用 --size 15。');
}

function externalPlayer(path: string): ExternalPlayer {
  const engine = new ExternalEngine(path);
  return {
    path,
    move({ settings, first, steps, ms }) {
      if (settings.game !== 'gomoku') return null;
      const state = stateOf(gomoku, { settings, first, steps });
      // Gomocup's protocol has no zones or offers, and few engines know Swap2, so the built-in player makes the opening for them.
      return state.stage === 'play' ? engine.move(state, ms) : null;
    },
    close: () => engine.close(),
  };
}

export const gomokuSupport: GameSupport<GomokuFlags> = {
  options,
  settingFlags,
  settingsOf,
  clockSettings,
  externalPlayer,
};
