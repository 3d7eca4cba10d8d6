import type { ComponentChildren } from 'preact';
import type { Bot } from '../../../shared/games/bot';
import { GAMES, type GameSettings } from '../../../shared/games/registry';
import { ask, prefer, useApp } from '../../app';
import { sentences, t } from '../../base/language';
import { againstComputer, LEVEL_OPTIONS, TICK } from '../../games/ladder';
import { changedWords } from '../../games/options';
import { HomeCard } from '../../layout/HomeCard';
import { Button, Choice, Icon } from '../../ui';

export const levelWords = (level: number): string =>
  [
    t('For a first game: it overlooks things.', '适合初学：电脑常会漏看。'),
    t('Mostly sees simple threats.', '多数时候能看到简单的威胁。'),
    t('A casual player.', '休闲水平。'),
    t('Plans a few moves ahead.', '会提前算几步。'),
    t('A strong club player.', '棋社高手水平。'),
    t('Full strength.', '全力以赴。'),
  ][level - 1];

export const engineName = (path: string): string => path.match(/[^\\/"]+/g)?.at(-1) ?? path;

/** An added engine plays only a game that takes one. */
export const botFor = ({ game }: GameSettings, bot: Bot): Bot =>
  GAMES[game].takesEngines ? bot : { level: bot.level };

/** Starts the chosen game against the computer, with one click. */
export function ComputerCard({ aside }: { aside?: ComponentChildren }) {
  const { game, wish, bot: chosen, levelsBeaten } = useApp().preferences;
  const bot = botFor(game, chosen);
  const { level, engine } = bot;
  const settings = againstComputer(game);
  const detail = sentences(engine ? engineName(engine) : levelWords(level), changedWords(game, settings));
  const beaten = levelsBeaten[game.game] ?? 0;
  const options = LEVEL_OPTIONS.map(
    ([each, name]) => [each, [name, each <= beaten && <Icon key="tick" path={TICK} />]] as const,
  );
  return (
    <HomeCard title={t('Computer', '人机对弈')} detail={detail} aside={aside}>
      <Choice
        hideLabel
        look="levels"
        label={t('Level', '级别')}
        options={options}
        value={engine ? 0 : level}
        onChange={(each) => prefer({ bot: { level: each } })}
      />
      <Button look="soft" onClick={() => ask('playComputer', { settings, wish, bot })}>
        {engine ? t('Play the engine', '和引擎下') : t(`Play level ${level}`, `和 ${level} 级下`)}
      </Button>
    </HomeCard>
  );
}
