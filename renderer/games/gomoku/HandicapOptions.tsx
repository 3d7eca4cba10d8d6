import {
  describeHandicap,
  type GomokuSettings,
  type Handicap,
  helpsBlack,
  STONE_WORDS,
} from '../../../shared/games/gomoku/settings';
import { say, t } from '../../base/language';
import { Choice, Switch } from '../../ui/controls';

const NONE: Handicap = { marks: false, time: 1, stones: 0 };

interface HandicapOptionsProps {
  settings: GomokuSettings;
  onChange(changes: Partial<GomokuSettings>): void;
}

export function HandicapOptions({ settings: { handicap, clock }, onChange }: HandicapOptionsProps) {
  const { marks, time, stones } = handicap ?? NONE;
  function change(changes: Partial<Handicap>): void {
    const next = { marks, time, stones, ...changes };
    const helps = helpsBlack(next, clock !== null);
    onChange(helps ? { handicap: next, opening: 'free' } : { handicap: undefined });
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
