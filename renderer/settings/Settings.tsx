import { MAX_PHRASES, type Preferences } from '../../shared/app/preferences';
import { MAX_NAME } from '../../shared/base/schema';
import type { GameSettings } from '../../shared/games/registry';
import { MODE_RULES } from '../../shared/table/header';
import { bridge, prefer, useApp } from '../app/bridge';
import { closeDialog } from '../app/navigation';
import { t } from '../base/language';
import { GameOptions, WishChoice } from '../games/options';
import { Choice, SettingField, Switch } from '../ui/controls';
import { DoneButton, Modal } from '../ui/dialogs';
import { useMedia } from '../ui/viewport';

export const phrasesOf = ({ phrases }: Preferences): string[] =>
  phrases ?? [t('Nice move', '好棋'), t('Good game', '下得漂亮'), t('One moment', '请稍等')];

/** The settings that the player's next invitation, local game or room will have. */
export function NextGame({ withWish }: { withWish?: boolean }) {
  const { game, otherGames, wish } = useApp().preferences;
  const known = [game, ...otherGames.filter((other) => other.game !== game.game)];
  function save([chosen, ...others]: GameSettings[]): void {
    void prefer(chosen.game === game.game ? { game: chosen } : { game: chosen, otherGames: others });
  }
  return (
    <GameOptions known={known} onChange={save}>
      {withWish && <WishChoice settings={game} wish={wish} onChange={(chosen) => prefer({ wish: chosen })} />}
    </GameOptions>
  );
}

export function Nickname() {
  const { name } = useApp().preferences;
  return (
    <SettingField
      label={t('Your nickname', '你的昵称')}
      value={name}
      maxLength={MAX_NAME}
      onChange={(typed) => prefer({ name: typed })}
    />
  );
}

export function ClassicEncoding() {
  const { encoding } = useApp().preferences;
  return (
    <Choice
      label={t('Chat with the classic program', '与经典程序聊天的编码')}
      options={[
        ['gbk', 'GBK'],
        ['utf8', 'UTF-8'],
      ]}
      value={encoding}
      onChange={(chosen) => prefer({ encoding: chosen })}
    />
  );
}

function PreferenceSwitch({ name, label }: { name: 'sound' | 'touchAims' | 'listed' | 'watchable'; label: string }) {
  return <Switch label={label} on={useApp().preferences[name]} onChange={(on) => prefer({ [name]: on })} />;
}

export function Settings() {
  const { preferences, session } = useApp();
  const { language, theme } = preferences;
  const playsClassic = session?.table && MODE_RULES[session.table.header.mode].classic;
  const hasTouchScreen = useMedia('(any-pointer: coarse)');
  const system = t('System', '跟随系统');
  function savePhrases(typed: string): void {
    const lines = typed.split('\n').map((line) => line.trim());
    const phrases = [...new Set(lines)].filter(Boolean).slice(0, MAX_PHRASES);
    void prefer({ phrases: phrases.length > 0 ? phrases : null });
  }
  return (
    <Modal wide title={t('Settings', '设置')} onClose={closeDialog} buttons={<DoneButton onClick={closeDialog} />}>
      <div class="halves">
        <div class="stack">
          <Nickname />
          <Choice
            label={t('Language', '语言')}
            options={[
              ['system', system],
              ['en', 'English'],
              ['zh', '简体中文'],
            ]}
            value={language}
            onChange={(chosen) => prefer({ language: chosen })}
          />
          <Choice
            label={t('Theme', '主题')}
            options={[
              ['system', system],
              ['light', t('Light', '浅色')],
              ['dark', t('Dark', '深色')],
            ]}
            value={theme}
            onChange={(chosen) => prefer({ theme: chosen })}
          />
          {playsClassic && <ClassicEncoding />}
        </div>
        <div class="stack">
          <label class="field">
            <span class="label">
              {t(`Quick phrases, one a line (up to ${MAX_PHRASES})`, `快捷短语，每行一条（最多 ${MAX_PHRASES} 条）`)}
            </span>
            <textarea
              rows={6}
              defaultValue={phrasesOf(preferences).join('\n')}
              onChange={({ currentTarget }) => savePhrases(currentTarget.value)}
            />
          </label>
          <PreferenceSwitch name="sound" label={t('Sound', '声音')} />
          {hasTouchScreen && (
            <PreferenceSwitch name="touchAims" label={t('Aim first, then confirm a stone', '先选落点，再确认落子')} />
          )}
          {bridge.shell !== 'phone' && (
            <PreferenceSwitch name="listed" label={t('List me on this network', '让同一网络的人看到我')} />
          )}
          <PreferenceSwitch
            name="watchable"
            label={t('Let others watch my direct games', '允许他人观看我的直连对局')}
          />
        </div>
      </div>
    </Modal>
  );
}
