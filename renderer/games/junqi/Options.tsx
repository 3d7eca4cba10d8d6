import type { Text } from '../../../shared/base';
import { BOARD_NAMES } from '../../../shared/games/junqi/board';
import type { AnyJunqiSettings, FourSettings, JunqiSettings, Sight } from '../../../shared/games/junqi/settings';
import { ARMIES_WORDS, BOARD_WORDS, MODE_WORDS, SIGHTS, TIMER_WORDS } from '../../../shared/games/junqi/settings';
import { say, t } from '../../base/language';
import { type Bound, binderOf, Choice, Note } from '../../ui';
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
const armiesWords = (sight: Sight) => ARMIES_WORDS[sight];
const timerWords = (isOn: boolean) => TIMER_WORDS[isOn ? 'on' : 'off'];

export function ClockOptions<Settings extends AnyJunqiSettings>({ settings, onChange }: OptionsProps<Settings>) {
  const bound = { value: settings.timer, onChange: (timer: boolean) => onChange({ ...settings, timer }) };
  return <SettingChoice label={t('Timer', '计时')} values={[true, false]} wordsOf={timerWords} {...bound} />;
}

export function TwoOptions({ settings, onChange }: OptionsProps<JunqiSettings>) {
  const bind = binderOf(settings, (changes) => onChange({ ...settings, ...changes }));
  return (
    <>
      <SettingChoice label={t('Board', '棋盘')} values={BOARD_NAMES} wordsOf={boardWords} {...bind('board')} />
      <SettingChoice label={t('Armies', '玩法')} values={[false, true]} wordsOf={modeWords} {...bind('open')} />
      <ClockOptions settings={settings} onChange={onChange} />
    </>
  );
}

export const FlipOptions = <Settings extends AnyJunqiSettings>(props: OptionsProps<Settings>) => (
  <>
    <Note
      en="All the pieces lie face down. On your turn, turn one up or move one of yours. There is nothing to set up."
      zh="所有棋子背面朝上。轮到你时，翻一枚棋子，或走一枚自己的棋子。不用布阵。"
    />
    <ClockOptions {...props} />
  </>
);

export function FourOptions({ settings, onChange }: OptionsProps<FourSettings>) {
  const bind = binderOf(settings, (changes) => onChange({ ...settings, ...changes }));
  return (
    <>
      <SettingChoice label={t('Armies', '玩法')} values={SIGHTS} wordsOf={armiesWords} {...bind('armies')} />
      <ClockOptions settings={settings} onChange={onChange} />
    </>
  );
}
