import { choosingGame, MAX_PHRASES, type Preferences } from '../../shared/app/preferences';
import { MAX_NAME } from '../../shared/base';
import type { GameSettings } from '../../shared/games/registry';
import { MODE_RULES } from '../../shared/table/header';
import { closeDialog, prefer, useApp } from '../app';
import { t } from '../base/language';
import { GameOptions } from '../games/options';
import { binderOf, Choice, DoneDialog, Labelled, optionsOf, SettingField, Switch, useMedia } from '../ui';

export const phrasesOf = ({ phrases }: Preferences): string[] =>
  phrases ?? [t('Nice move', '好棋'), t('Good game', '这盘下得精彩'), t('One moment', '请稍等')];

/** The game, and its settings, that a room will have if the player is the first to sit in it. */
export function NextGame() {
  const { preferences } = useApp();
  const { game } = preferences;
  const save = ([chosen]: GameSettings[]) =>
    prefer(chosen.game === game.game ? { game: chosen } : choosingGame(preferences, chosen.game));
  return <GameOptions known={[game]} onChange={save} />;
}

export function Nickname() {
  const bind = binderOf(useApp().preferences, prefer);
  return <SettingField label={t('Your nickname', '你的昵称')} maxLength={MAX_NAME} {...bind('name')} />;
}

export function ClassicEncoding() {
  const bind = binderOf(useApp().preferences, prefer);
  const options = optionsOf({ gbk: 'GBK', utf8: 'UTF-8' });
  const label = t('Chat with the classic program', '与经典程序聊天的编码');
  return <Choice label={label} options={options} {...bind('encoding')} />;
}

export function Settings() {
  const { preferences, session } = useApp();
  const bind = binderOf(preferences, prefer);
  const playsClassic = session?.table && MODE_RULES[session.table.header.mode].classic;
  const hasTouchScreen = useMedia('(any-pointer: coarse)');
  const system = t('System', '跟随系统');
  const languages = optionsOf({ system, en: 'English', zh: '简体中文' });
  const themes = optionsOf({ system, light: t('Light', '浅色'), dark: t('Dark', '深色') });
  const phrasesLabel = t(
    `Quick phrases, one a line (up to ${MAX_PHRASES})`,
    `快捷短语，每行一条（最多 ${MAX_PHRASES} 条）`,
  );
  function savePhrases(typed: string): void {
    const lines = typed.split('\n').map((line) => line.trim());
    const phrases = [...new Set(lines)].filter(Boolean).slice(0, MAX_PHRASES);
    void prefer({ phrases: phrases.length > 0 ? phrases : null });
  }
  return (
    <DoneDialog wide title={t('Settings', '设置')} onClose={closeDialog}>
      <div class="halves">
        <div class="stack">
          <Nickname />
          <Choice label={t('Language', '语言')} options={languages} {...bind('language')} />
          <Choice label={t('Theme', '主题')} options={themes} {...bind('theme')} />
          {playsClassic && <ClassicEncoding />}
        </div>
        <div class="stack">
          <Labelled label={phrasesLabel}>
            <textarea
              rows={6}
              defaultValue={phrasesOf(preferences).join('\n')}
              onChange={({ currentTarget }) => savePhrases(currentTarget.value)}
            />
          </Labelled>
          <Switch label={t('Sound', '声音')} {...bind('sound')} />
          {hasTouchScreen && (
            <Switch label={t('Aim first, then confirm a stone', '先选落点，再确认落子')} {...bind('touchAims')} />
          )}
          <Switch label={t('List me on this network', '让同一网络的人看到我')} {...bind('listed')} />
          <Switch label={t('Let others watch my direct games', '允许他人观看我的直连对局')} {...bind('watchable')} />
        </div>
      </div>
    </DoneDialog>
  );
}
