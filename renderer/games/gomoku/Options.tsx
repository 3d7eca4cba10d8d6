import { useState } from 'preact/hooks';
import { MAX_SIZE, MIN_SIZE, RULES, type Rule, USUAL_SIZE } from '../../../shared/games/gomoku/board';
import { OPENING_RULES, OPENINGS, type Opening, suitsRule } from '../../../shared/games/gomoku/opening/steps';
import { OPENING_WORDS } from '../../../shared/games/gomoku/opening/words';
import type { GomokuSettings, Handicap } from '../../../shared/games/gomoku/settings';
import {
  describe,
  describeHandicap,
  helpsBlack,
  MAX_INCREMENT_SECONDS,
  MAX_MINUTES,
  STONE_WORDS,
} from '../../../shared/games/gomoku/settings';
import { say, t } from '../../base/language';
import { binderOf, Choice, Folded, Labelled, Note, NumberField, Select, Switch } from '../../ui';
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
  const others = OTHERS.map((each) => [each, label(each)] as const);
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
          <Select label={t('Tournament opening', '比赛开局规则')} options={others} value={opening} onChange={choose} />
          <p class="note">{explanation}</p>
        </div>
      )}
    </>
  );
}

const NONE: Handicap = { marks: false, time: 1, stones: 0 };

function HandicapOptions({ settings, onChange }: OptionsProps<GomokuSettings>) {
  const { handicap, clock } = settings;
  const given = handicap ?? NONE;
  function change(changes: Partial<Handicap>): void {
    const next = { ...given, ...changes };
    const helps = helpsBlack(next, clock !== null);
    onChange(helps ? { ...settings, handicap: next, opening: 'free' } : { ...settings, handicap: undefined });
  }
  const bind = binderOf(given, change);
  const summary = helpsBlack(handicap, clock !== null)
    ? say(describeHandicap(handicap, clock !== null).value)
    : t('Help the weaker player', '让棋');
  const times: [factor: number, label: string][] = [
    [1, t('The same', '相同')],
    [2, t('Double', '两倍')],
    [3, t('Triple', '三倍')],
  ];
  const stones = STONE_WORDS.map((words, count) => [count, say(words)] as const);
  return (
    <Folded summary={summary}>
      <Note en="Whoever gets the help takes Black, and the opening is free." zh="得到让棋的一方执黑，使用自由开局。" />
      <Switch label={t('Mark White’s open threes and fours', '标出白方的活三和冲四')} {...bind('marks')} />
      <Choice label={t('Black starts with', '黑方先有')} options={stones} {...bind('stones')} />
      {clock && <Choice label={t('Black’s time', '黑方用时')} options={times} {...bind('time')} />}
    </Folded>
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
  const bind = clock && binderOf(clock, (changes) => change({ clock: { ...clock, ...changes } }));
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
      {bind && preset === 'custom' && (
        <div class="row">
          <NumberField label={t('Minutes each', '每方分钟')} range={[1, MAX_MINUTES]} {...bind('minutes')} />
          <NumberField
            label={t('Seconds added a move', '每步加秒')}
            range={[0, MAX_INCREMENT_SECONDS]}
            {...bind('seconds')}
          />
        </div>
      )}
    </>
  );
}

export function Options({ settings, even, onChange }: OptionsProps<GomokuSettings>) {
  const { rule, size } = settings;
  const unusualSize = size === USUAL_SIZE ? '' : `${t(': ', '：')}${size}×${size}`;
  const sizeWords =
    rule === 'renju' ? t('Renju is played on 15×15.', '连珠只使用 15×15 棋盘。') : explain(settings, 'size');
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
      <Folded summary={t('Board size', '棋盘大小') + unusualSize}>
        <Labelled label={sizeWords}>
          <input
            type="range"
            min={MIN_SIZE}
            max={MAX_SIZE}
            value={size}
            disabled={rule === 'renju'}
            onInput={({ currentTarget }) => onChange({ ...settings, size: currentTarget.valueAsNumber })}
          />
        </Labelled>
      </Folded>
      {!even && <HandicapOptions settings={settings} onChange={onChange} />}
    </>
  );
}
