import { type GameSettings, gameOf, hasHandicap } from '../../shared/games/registry';
import type { Wish } from '../../shared/table/match';
import { say, t } from '../base/language';
import { Choice } from '../ui/controls';

interface WishChoiceProps {
  settings: GameSettings;
  wish: Wish;
  onChange(wish: Wish): void;
}

export function WishChoice({ settings, wish, onChange }: WishChoiceProps) {
  const [first, second] = Object.values(gameOf(settings).sides).map(say);
  return (
    <Choice<Wish>
      label={t('You play', '你执哪方')}
      options={[
        ['first', first],
        ['second', second],
        ['either', t('Either', '随机')],
      ]}
      value={wish}
      explanation={hasHandicap(settings) ? t(`${first} gets the help.`, `${first}得到让棋。`) : undefined}
      onChange={onChange}
    />
  );
}
