import { type GameSettings, gameOf, hasHandicap } from '../../shared/games/registry';
import { type Wish, wishAt } from '../../shared/table/match';
import { say, t } from '../base/language';
import { Choice } from '../ui/controls';

interface WishChoiceProps {
  settings: GameSettings;
  wish: Wish;
  onChange(wish: Wish): void;
}

/** With a handicap, the side follows from who gets the help. */
export function WishChoice({ settings, wish, onChange }: WishChoiceProps) {
  const [first, second] = Object.values(gameOf(settings).sides).map(say);
  if (hasHandicap(settings)) {
    return (
      <Choice<Wish>
        label={t('Who gets the help', '谁得到让棋')}
        options={[
          ['first', t('You', '你')],
          ['second', t('The other player', '对方')],
        ]}
        value={wishAt(settings, wish)}
        explanation={t(`That player takes ${first}.`, `得到让棋的一方执${first}。`)}
        onChange={onChange}
      />
    );
  }
  return (
    <Choice<Wish>
      label={t('You play', '你执哪方')}
      options={[
        ['first', first],
        ['second', second],
        ['either', t('Either', '随机')],
      ]}
      value={wish}
      onChange={onChange}
    />
  );
}
