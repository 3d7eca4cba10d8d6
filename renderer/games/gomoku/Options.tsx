import { useState } from 'preact/hooks';
import { MAX_SIZE, MIN_SIZE, RULES, type Rule, USUAL_SIZE } from '../../../shared/games/gomoku/board';
import { OPENING_RULES, OPENINGS, type Opening, suitsRule } from '../../../shared/games/gomoku/opening/steps';
import { OPENING_WORDS } from '../../../shared/games/gomoku/opening/words';
import {
  describe,
  describeHandicap,
  type GomokuSettings,
  type Handicap,
  helpsBlack,
  MAX_INCREMENT_SECONDS,
  MAX_MINUTES,
  STONE_WORDS,
} from '../../../shared/games/gomoku/settings';
import { say, t } from '../../base/language';
import { Choice, Select, SettingField, Switch } from '../../ui/controls';
import type { OptionsProps } from '../screens';
import { ruleName } from './scene';

const USUAL: Opening[] = ['free', 'swap2'];
const OTHERS = OPENINGS.filter((opening) => !USUAL.includes(opening));

const openingName = (opening: Opening): string => say(OPENING_WORDS[opening].value);

/** A new rule, with the board and the opening that go with it. */
function withRule(settings: GomokuSettings, rule: Rule): GomokuSettings {
  const size = rule === 'renju' ? USUAL_SIZE : settings.size;
  return { ...settings, rule, size, opening: suitsRule(settings.opening, rule) ? settings.opening : 'free' };
}

/** The tournament openings are listed under "More". Choosing one that needs another rule changes the rule too. */
function OpeningOptions({ settings, onChange }: OptionsProps<GomokuSettings>) {
  const { opening, rule, handicap } = settings;
  const isUsual = USUAL.includes(opening);
  const explanation = say(OPENING_WORDS[opening].explanation);
  function choose(chosen: Opening): void {
    const suited = suitsRule(chosen, rule) ? rule : OPENING_RULES[chosen].rules[0];
    onChange({ ...withRule(settings, suited), opening: chosen, handicap: chosen === 'free' ? handicap : undefined });
  }
  function label(each: Opening): string {
    const needed = ruleName(OPENING_RULES[each].rules[0]);
    return suitsRule(each, rule)
      ? openingName(each)
      : t(`${openingName(each)} (${needed})`, `${openingName(each)}（${needed}）`);
  }
  return (
    <>
      <Choice<Opening | 'other'>
        label={t('Opening', '开局')}
        options={[...USUAL.map((each) => [each, openingName(each)] as const), ['other', t('More', '更多')]]}
        value={isUsual ? opening : 'other'}
        explanation={isUsual ? explanation : undefined}
        onChange={(chosen) =>
          choose(chosen === 'other' ? (OTHERS.find((each) => suitsRule(each, rule)) ?? opening) : chosen)
        }
      />
      {!isUsual && (
        <div class="field">
          <Select
            label={t('Tournament opening', '比赛开局规则')}
            options={OTHERS.map((each) => [each, label(each)])}
            value={opening}
            onChange={choose}
          />
          <p class="note">{explanation}</p>
        </div>
      )}
    </>
  );
}

const NONE: Handicap = { marks: false, time: 1, stones: 0 };

function HandicapOptions({ settings, onChange }: OptionsProps<GomokuSettings>) {
  const { handicap, clock } = settings;
  const { marks, time, stones } = handicap ?? NONE;
  function change(changes: Partial<Handicap>): void {
    const next = { marks, time, stones, ...changes };
    const helps = helpsBlack(next, clock !== null);
    onChange(helps ? { ...settings, handicap: next, opening: 'free' } : { ...settings, handicap: undefined });
  }
  return (
    <details>
      <summary>
        {helpsBlack(handicap, clock !== null)
          ? say(describeHandicap(handicap, clock !== null).value)
          : t('Help the weaker player', '让棋')}
      </summary>
      <div class="stack">
        <p class="note">
          {t('Whoever gets the help takes Black, and the opening is free.', '得到让棋的一方执黑，使用自由开局。')}
        </p>
        <Switch
          label={t('Mark White’s open threes and fours', '标出白方的活三和冲四')}
          on={marks}
          onChange={(on) => change({ marks: on })}
        />
        <Choice
          label={t('Black starts with', '黑方先有')}
          options={STONE_WORDS.map((words, count) => [count, say(words)])}
          value={stones}
          onChange={(count) => change({ stones: count })}
        />
        {clock && (
          <Choice
            label={t('Black’s time', '黑方用时')}
            options={[
              [1, t('The same', '相同')],
              [2, t('Double', '两倍')],
              [3, t('Triple', '三倍')],
            ]}
            value={time}
            onChange={(factor) => change({ time: factor })}
          />
        )}
      </div>
    </details>
  );
}

const CLOCKS: Record<string, GomokuSettings['clock']> = {
  none: null,
  '3 + 2': { minutes: 3, seconds: 2 },
  '10 + 5': { minutes: 10, seconds: 5 },
  custom: { minutes: 20, seconds: 10 },
};

const explain = (settings: GomokuSettings, key: string): string =>
  describe(settings)
    .flatMap((line) => (line.key === key ? say(line.explanation) : []))
    .join();

export function ClockOptions({ settings, onChange }: OptionsProps<GomokuSettings>) {
  const { clock } = settings;
  const [customising, setCustomising] = useState(false);
  const change = (changes: Partial<GomokuSettings>): void => onChange({ ...settings, ...changes });
  const face = clock ? `${clock.minutes} + ${clock.seconds}` : 'none';
  const preset = face in CLOCKS && !customising ? face : 'custom';
  const names: Record<string, string> = { none: t('None', '不计时'), custom: t('Custom', '自定义') };
  return (
    <>
      <Choice
        label={t('Clock', '计时')}
        options={Object.keys(CLOCKS).map((key) => [key, names[key] ?? key])}
        value={preset}
        explanation={clock ? explain(settings, 'clock') : undefined}
        onChange={(key) => {
          setCustomising(key === 'custom');
          change({ clock: CLOCKS[key] });
        }}
      />
      {clock && preset === 'custom' && (
        <div class="row">
          <SettingField
            label={t('Minutes each', '每方分钟')}
            range={[1, MAX_MINUTES]}
            value={clock.minutes}
            onChange={(typed) => change({ clock: { ...clock, minutes: Number(typed) } })}
          />
          <SettingField
            label={t('Seconds a move', '每步加秒')}
            range={[0, MAX_INCREMENT_SECONDS]}
            value={clock.seconds}
            onChange={(typed) => change({ clock: { ...clock, seconds: Number(typed) } })}
          />
        </div>
      )}
    </>
  );
}

export function Options({ settings, even, onChange }: OptionsProps<GomokuSettings>) {
  const { rule, size } = settings;
  return (
    <>
      <Choice
        label={t('Rules', '规则')}
        options={RULES.map((each) => [each, ruleName(each)])}
        value={rule}
        explanation={explain(settings, 'rule')}
        onChange={(chosen) => onChange(withRule(settings, chosen))}
      />
      <ClockOptions settings={settings} onChange={onChange} />
      <OpeningOptions settings={settings} onChange={onChange} />
      <details>
        <summary>
          {t('Board size', '棋盘大小')}
          {size !== USUAL_SIZE && `${t(': ', '：')}${size}×${size}`}
        </summary>
        <div class="stack">
          <label class="field">
            <span class="label">
              {rule === 'renju' ? t('Renju is played on 15×15.', '连珠只使用 15×15 棋盘。') : explain(settings, 'size')}
            </span>
            <input
              type="range"
              min={MIN_SIZE}
              max={MAX_SIZE}
              value={size}
              disabled={rule === 'renju'}
              onInput={({ currentTarget }) => onChange({ ...settings, size: currentTarget.valueAsNumber })}
            />
          </label>
        </div>
      </details>
      {!even && <HandicapOptions settings={settings} onChange={onChange} />}
    </>
  );
}
