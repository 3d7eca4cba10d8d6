import { useState } from 'preact/hooks';
import { choosingGame, type Preferences } from '../../../shared/app/preferences';
import { type Text, text } from '../../../shared/base';
import { GAME_NAMES, GAMES, type GameName, gameOf, hasHandicap, isForTwo } from '../../../shared/games/registry';
import { wishAt } from '../../../shared/table/header';
import { prefer, useApp } from '../../app';
import { dotted, say, t } from '../../base/language';
import { beatenWords, TICK } from '../../games/ladder';
import { WishChoice, wishedSide } from '../../games/options';
import { picturesOf } from '../../games/pictures';
import { screensOf } from '../../games/registry';
import { Button, DoneDialog, Icon } from '../../ui';

const MOTTOES: Record<GameName, Text> = {
  gomoku: text('Five in a row', '五子连珠'),
  junqi: text('Take the flag', '夺取军旗'),
  flip: text('All face down', '翻开再走'),
  junqi4: text('Two against two', '二对二'),
};

function GameCard({ name }: { name: GameName }) {
  const { preferences } = useApp();
  const { rules, usual } = GAMES[name];
  const { Cover } = picturesOf(usual);
  const isChosen = preferences.game.game === name;
  const beaten = preferences.levelsBeaten[name];
  return (
    <label class={`card game-card ${isChosen ? 'chosen' : ''}`}>
      <input
        type="radio"
        name="game"
        aria-label={say(rules.name)}
        checked={isChosen}
        onChange={() => prefer(choosingGame(preferences, name))}
      />
      <span class="cover">
        <Cover />
      </span>
      <span class="game-words">
        <b>{say(rules.name)}</b>
        <span class="other-name">{t(rules.name.zh, rules.name.en)}</span>
        <span class="note">{beaten ? beatenWords(beaten) : say(MOTTOES[name])}</span>
      </span>
      {isChosen && <Icon path={TICK} />}
    </label>
  );
}

function sideWords({ game, wish }: Preferences): string | null {
  if (!isForTwo(game)) return null;
  if (hasHandicap(game))
    return wishAt(game, wish) === 'first'
      ? t('You get the help', '你得到让棋')
      : t('They get the help', '对方得到让棋');
  if (wish === 'either') return t('Either side', '执哪方都行');
  const side = wishedSide(game, wish);
  return t(`You play ${side}`, `你执${side}`);
}

/** How a game is timed is said even if it is as usual. */
const TIME_KEYS = ['clock', 'timer'];

function SettingsDialog({ onClose }: { onClose(): void }) {
  const { game, wish } = useApp().preferences;
  const { Options } = screensOf(game);
  return (
    <DoneDialog title={say(gameOf(game).name)} onClose={onClose}>
      {isForTwo(game) && <WishChoice settings={game} wish={wish} onChange={(chosen) => prefer({ wish: chosen })} />}
      <Options settings={game} onChange={(chosen) => prefer({ game: chosen })} />
    </DoneDialog>
  );
}

/** The games as boards, and the chosen one's settings in a line. Invitations and local games use them. */
export function GameChooser() {
  const { preferences } = useApp();
  const [isChanging, setChanging] = useState(false);
  const { game } = preferences;
  const lines = gameOf(game).describe(game);
  const told = lines.filter(({ usual, key }) => !usual || TIME_KEYS.includes(key));
  const summary = dotted(...told.map(({ value }) => say(value)), sideWords(preferences));
  return (
    <>
      <fieldset class="game-cards" aria-label={t('Game', '棋种')}>
        {GAME_NAMES.map((name) => (
          <GameCard key={name} name={name} />
        ))}
      </fieldset>
      <p class="row game-settings">
        <span class="clipped" title={summary}>
          {summary}
        </span>
        <Button look="link" label={t('Change', '更改')} onClick={() => setChanging(true)} />
      </p>
      {isChanging && <SettingsDialog onClose={() => setChanging(false)} />}
    </>
  );
}
