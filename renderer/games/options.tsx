import { GAME_NAMES, GAMES, type GameSettings, gameOf, hasHandicap, isForTwo } from '../../shared/games/registry';
import { type Wish, wishAt } from '../../shared/table/header';
import { dotted, say, t } from '../base/language';
import { Choice, optionsOf } from '../ui';
import { screensOf } from './registry';

interface GameOptionsProps {
  /** The settings last used for each game, with those of the chosen game first. */
  known: GameSettings[];
  /** For a tournament: leaves out any handicap, and the games for more than two. */
  even?: boolean;
  onChange(known: GameSettings[]): void;
}

/** Chooses a game and its settings. Going back to a game restores the settings that it had. */
export function GameOptions({ known, even, onChange }: GameOptionsProps) {
  const [settings] = known;
  const { Options } = screensOf(settings);
  const choose = (chosen: GameSettings): void =>
    onChange([chosen, ...known.filter(({ game }) => game !== chosen.game)]);
  const names = GAME_NAMES.filter((name) => !even || isForTwo(GAMES[name].usual));
  return (
    <>
      <Choice
        hideLabel
        look={names.length > 3 ? 'two-by-two' : ''}
        label={t('Game', '棋种')}
        options={names.map((name) => [name, say(GAMES[name].rules.name)])}
        value={settings.game}
        onChange={(name) => choose(known.find(({ game }) => game === name) ?? GAMES[name].usual)}
      />
      <Options settings={settings} even={even} onChange={choose} />
    </>
  );
}

interface WishChoiceProps {
  settings: GameSettings;
  wish: Wish;
  onChange(wish: Wish): void;
}

export const wishedSide = (settings: GameSettings, wish: 'first' | 'second'): string =>
  say(Object.values(gameOf(settings).sides)[wish === 'first' ? 0 : 1]);

/** With a handicap, the side follows from who gets the help. */
export function WishChoice({ settings, wish, onChange }: WishChoiceProps) {
  const [first, second] = [wishedSide(settings, 'first'), wishedSide(settings, 'second')];
  if (hasHandicap(settings)) {
    return (
      <Choice<Wish>
        label={t('Who gets the help', '谁得到让棋')}
        options={optionsOf({ first: t('You', '你'), second: t('The other player', '对方') })}
        value={wishAt(settings, wish)}
        explanation={t(`That player takes ${first}.`, `得到让棋的一方执${first}。`)}
        onChange={onChange}
      />
    );
  }
  const options = optionsOf({ first, second, either: t('Either', '都可以') });
  return <Choice label={t('You play', '你执哪方')} options={options} value={wish} onChange={onChange} />;
}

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

/** The settings in which `adapted` differs from what the player has chosen, or '' if there are none. */
export function changedWords(chosen: GameSettings, adapted: GameSettings): string {
  const [before, after] = [chosen, adapted].map((settings) =>
    gameOf(settings)
      .describe(settings)
      .map(({ value }) => say(value)),
  );
  return dotted(...after.filter((words) => !before.includes(words)));
}
