import { useState } from 'preact/hooks';
import type { Problem, Result } from '../../shared/base/result';
import { ask, bridge, prefer } from '../app/bridge';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { OwnAddress } from '../layout/OwnAddress';
import { Button, Field, SettingField } from '../ui/controls';

export function ByAddress() {
  const { network, preferences } = useApp();
  const [address, setAddress] = useState('');
  const [showsPorts, setShowsPorts] = useState(false);
  const [refusal, setRefusal] = useState<Problem | null>(null);
  const own = network.port === null ? [] : network.addresses.map((host) => `${host}:${network.port}`);
  const problem = refusal ?? network.problem;
  const showRefusal = async (call: Promise<Result<null>>): Promise<void> => {
    const answer = await call;
    setRefusal(answer.ok ? null : answer.problem);
  };
  return (
    <>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          void showRefusal(bridge.call('invite', { address }));
        }}
      >
        <Field
          hideLabel
          label={t('Their address', '对方地址')}
          placeholder={t('Their address, such as 192.168.1.40', '对方的地址，例如 192.168.1.40')}
          maxLength={300}
          value={address}
          onInput={setAddress}
        />
        <Button>{t('Connect', '连接')}</Button>
      </form>
      {problem && (
        <p class="error" role="alert">
          {say(problem)}
        </p>
      )}
      {preferences.recent.length > 0 && (
        <div class="chips">
          <span class="note">{t('Recent', '最近')}</span>
          {preferences.recent.map((recent) => (
            <Button
              key={recent}
              look="chip clipped"
              onClick={() => showRefusal(bridge.call('invite', { address: recent }))}
            >
              {recent}
            </Button>
          ))}
        </div>
      )}
      <div class="address-foot">
        <span class="grow note">
          {own.length > 0 && t('Yours is ', '你的地址 ')}
          <OwnAddress addresses={own} />
        </span>
        <button
          type="button"
          class="quiet disclosure"
          aria-expanded={showsPorts}
          onClick={() => setShowsPorts(!showsPorts)}
        >
          {t('Ports', '端口')}
        </button>
        <Button look="link" onClick={() => ask('secondWindow')}>
          {t('Try it with a second window', '用第二个窗口试玩')}
        </Button>
      </div>
      {showsPorts && (
        <div class="stack">
          <div class="row">
            <SettingField
              label={t('Listen on', '监听端口')}
              range={[1, 65535]}
              value={network.port ?? preferences.port}
              onChange={(port) => showRefusal(bridge.call('prefer', { port: Number(port) }))}
            />
            <SettingField
              label={t('Send to', '对方端口')}
              range={[1, 65535]}
              value={preferences.peerPort}
              onChange={(port) => prefer({ peerPort: Number(port) })}
            />
          </div>
        </div>
      )}
    </>
  );
}
