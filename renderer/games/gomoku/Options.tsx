import { useState } from 'preact/hooks';
import { MAX_SIZE, MIN_SIZE, RULES, USUAL_SIZE } from '../../../shared/games/gomoku/board';
import {
  describe,
  type GomokuSettings,
  MAX_INCREMENT_SECONDS,
  MAX_MINUTES,
  RULE_WORDS,
} from '../../../shared/games/gomoku/settings';
import { say, t } from '../../base/language';
import { Choice, SettingField } from '../../ui/controls';
import { HandicapOptions } from './HandicapOptions';
import { OpeningOptions, withRule } from './OpeningOptions';

const CLOCKS: Record<string, GomokuSettings['clock']> = {
  none: null,
  '3 + 2': { minutes: 3, seconds: 2 },
  '10 + 5': { minutes: 10, seconds: 5 },
  custom: { minutes: 20, seconds: 10 },
};

interface OptionsProps {
  settings: GomokuSettings;
  even?: boolean;
  onChange(settings: GomokuSettings): void;
}

const explain = (settings: GomokuSettings, key: string): string =>
  describe(settings)
    .flatMap((line) => (line.key === key ? say(line.explanation) : []))
    .join();

export function ClockOptions({ settings, onChange }: OptionsProps) {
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

export function Options({ settings, even, onChange }: OptionsProps) {
  const { rule, size } = settings;
  const change = (changes: Partial<GomokuSettings>): void => onChange({ ...settings, ...changes });
  return (
    <>
      <Choice
        label={t('Rules', '规则')}
        options={RULES.map((each) => [each, say(RULE_WORDS[each].value)])}
        value={rule}
        explanation={explain(settings, 'rule')}
        onChange={(chosen) => change(withRule(settings, chosen))}
      />
      <ClockOptions settings={settings} onChange={onChange} />
      <OpeningOptions settings={settings} onChange={change} />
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
              onInput={({ currentTarget }) => change({ size: currentTarget.valueAsNumber })}
            />
          </label>
        </div>
      </details>
      {!even && <HandicapOptions settings={settings} onChange={change} />}
    </>
  );
}
