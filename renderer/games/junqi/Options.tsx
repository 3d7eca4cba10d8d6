import type { Text } from '../../../shared/base';
import { BOARD_NAMES } from '../../../shared/games/junqi/board';
import { BOARD_WORDS, type JunqiSettings, MODE_WORDS, TIMER_WORDS } from '../../../shared/games/junqi/settings';
import { say, t } from '../../base/language';
import { type Bound, binderOf, Choice } from '../../ui';
import type { OptionsProps } from '../screens';

interface SettingChoiceProps<Value> extends Bound<Value> {
  label: string;
  values: readonly Value[];
  wordsOf(value: Value): { value: Text; explanation: Text };
}

/** Names each value of a setting, and explains the chosen one. */
function SettingChoice<Value>({ values, wordsOf, ...choice }: SettingChoiceProps<Value>) {
  const options = values.map((each) => [each, say(wordsOf(each).value)] as const);
  return <Choice {...choice} options={options} explanation={say(wordsOf(choice.value).explanation)} />;
}

const boardWords = (board: JunqiSettings['board']) => BOARD_WORDS[board];
const modeWords = (isOpen: boolean) => MODE_WORDS[isOpen ? 'open' : 'hidden'];
const timerWords = (isOn: boolean) => TIMER_WORDS[isOn ? 'on' : 'off'];

export function ClockOptions({ settings, onChange }: OptionsProps<JunqiSettings>) {
  const bind = binderOf(settings, (changes) => onChange({ ...settings, ...changes }));
  return <SettingChoice label={t('Timer', '计时')} values={[true, false]} wordsOf={timerWords} {...bind('timer')} />;
}

export function Options({ settings, onChange }: OptionsProps<JunqiSettings>) {
  const bind = binderOf(settings, (changes) => onChange({ ...settings, ...changes }));
  return (
    <>
      <SettingChoice label={t('Board', '棋盘')} values={BOARD_NAMES} wordsOf={boardWords} {...bind('board')} />
      <SettingChoice label={t('Armies', '玩法')} values={[false, true]} wordsOf={modeWords} {...bind('open')} />
      <ClockOptions settings={settings} onChange={onChange} />
    </>
  );
}
