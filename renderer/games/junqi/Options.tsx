import { BOARD_NAMES } from '../../../shared/games/junqi/board';
import { BOARD_WORDS, type JunqiSettings, MODE_WORDS, TIMER_WORDS } from '../../../shared/games/junqi/settings';
import { say, t } from '../../base/language';
import { Choice } from '../../ui/controls';

interface OptionsProps {
  settings: JunqiSettings;
  onChange(settings: JunqiSettings): void;
}

export function ClockOptions({ settings, onChange }: OptionsProps) {
  const { timer } = settings;
  return (
    <Choice<boolean>
      label={t('Timer', '计时')}
      options={[
        [true, say(TIMER_WORDS.on.value)],
        [false, say(TIMER_WORDS.off.value)],
      ]}
      value={timer}
      explanation={say(TIMER_WORDS[timer ? 'on' : 'off'].explanation)}
      onChange={(chosen) => onChange({ ...settings, timer: chosen })}
    />
  );
}

export function Options({ settings, onChange }: OptionsProps) {
  const { board, open } = settings;
  return (
    <>
      <Choice
        label={t('Board', '棋盘')}
        options={BOARD_NAMES.map((each) => [each, say(BOARD_WORDS[each].value)])}
        value={board}
        explanation={say(BOARD_WORDS[board].explanation)}
        onChange={(chosen) => onChange({ ...settings, board: chosen })}
      />
      <Choice<boolean>
        label={t('Armies', '玩法')}
        options={[
          [false, say(MODE_WORDS.hidden.value)],
          [true, say(MODE_WORDS.open.value)],
        ]}
        value={open}
        explanation={say(MODE_WORDS[open ? 'open' : 'hidden'].explanation)}
        onChange={(chosen) => onChange({ ...settings, open: chosen })}
      />
      <ClockOptions settings={settings} onChange={onChange} />
    </>
  );
}
