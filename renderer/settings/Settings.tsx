import { MAX_PHRASES } from '../../shared/app/preferences';
import { MAX_NAME } from '../../shared/base/schema';
import { MODE_RULES } from '../../shared/table/header';
import { bridge, prefer } from '../app/bridge';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { Button, Choice, SettingField, Switch } from '../ui/controls';
import { Modal } from '../ui/Modal';
import { useTouchScreen } from '../ui/media';
import { phrasesOf } from './phrases';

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

export function Settings({ onClose }: { onClose(): void }) {
  const { preferences, session } = useApp();
  const { language, theme, sound, listed, watchable } = preferences;
  const playsClassic = session?.table && MODE_RULES[session.table.header.mode].classic;
  const hasTouchScreen = useTouchScreen();
  const system = t('System', '跟随系统');
  function savePhrases(typed: string): void {
    const lines = typed.split('\n').map((line) => line.trim());
    const phrases = [...new Set(lines)].filter(Boolean).slice(0, MAX_PHRASES);
    void prefer({ phrases: phrases.length > 0 ? phrases : null });
  }
  return (
    <Modal
      wide
      title={t('Settings', '设置')}
      onClose={onClose}
      buttons={
        <Button look="primary" onClick={onClose}>
          {t('Done', '完成')}
        </Button>
      }
    >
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
          <Switch label={t('Sound', '声音')} on={sound} onChange={(on) => prefer({ sound: on })} />
          {hasTouchScreen && (
            <Switch
              label={t('Aim first, then confirm a stone', '先选落点，再确认落子')}
              on={preferences.touchAims}
              onChange={(on) => prefer({ touchAims: on })}
            />
          )}
          {bridge.shell !== 'phone' && (
            <Switch
              label={t('List me on this network', '让同一网络的人看到我')}
              on={listed}
              onChange={(on) => prefer({ listed: on })}
            />
          )}
          <Switch
            label={t('Let others watch my direct games', '允许他人观看我的直连对局')}
            on={watchable}
            onChange={(on) => prefer({ watchable: on })}
          />
        </div>
      </div>
    </Modal>
  );
}
