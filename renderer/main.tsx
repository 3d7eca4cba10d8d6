import './ui/style.css';
import './ui/controls.css';
import './ui/panels.css';
import { render } from 'preact';
import type { Command } from '../shared/app/bridge';
import { bridge } from './app/bridge';
import { AppContext, type ReceivedState } from './app/state';
import { setLanguage, t } from './base/language';
import { Shell } from './shell/Shell';
import { guardDoubleClicks } from './ui/double-click';
import { restoreLostFocus } from './ui/focus';

let state: ReceivedState | null = null;
let command: Command | null = null;

function Stopped() {
  return (
    <main class="stopped">
      <h1>{t('Wuzi has stopped', 'Wuzi 已停止')}</h1>
      <p>
        {t(
          'Your games are saved. Start Wuzi again, and open the address that it prints.',
          '对局已保存。请重新启动 Wuzi，并打开它显示的地址。',
        )}
      </p>
    </main>
  );
}

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function draw(): void {
  const theme = state?.preferences.theme ?? 'system';
  const followsDarkSystem = theme === 'system' && systemIsDark.matches;
  document.documentElement.dataset.theme = followsDarkSystem ? 'dark' : theme;
  const page = state && (
    <AppContext.Provider value={state}>
      <Shell command={command} />
    </AppContext.Provider>
  );
  render(command?.kind === 'stopped' ? <Stopped /> : page, document.body);
}

systemIsDark.addEventListener('change', draw);
restoreLostFocus();
guardDoubleClicks();

bridge.onCommand((given) => {
  command = given;
  if (given.kind === 'reload') location.reload();
  else draw();
});

bridge.onState((next) => {
  state = { ...next, receivedAt: performance.now() };
  setLanguage(next.language);
  draw();
});
