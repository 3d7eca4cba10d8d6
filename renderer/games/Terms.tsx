import { type GameSettings, gameOf } from '../../shared/games/registry';
import { say, t } from '../base/language';

/** Each of a game's settings, with what it means. `differences` are the keys of those to point out. */
export const Terms = ({ settings, differences = [] }: { settings: GameSettings; differences?: string[] }) => (
  <dl class="terms">
    {gameOf(settings)
      .describe(settings)
      .map(({ key, value, explanation }) => (
        <div key={key}>
          <dt>
            {say(value)} {differences.includes(key) && <span class="badge lost">{t('differs', '不同')}</span>}
          </dt>
          <dd class="note">{say(explanation)}</dd>
        </div>
      ))}
  </dl>
);
