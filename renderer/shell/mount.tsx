import { type FunctionComponent, render } from 'preact';
import type { Command } from '../../shared/app/feature';
import { bridge, followState } from '../app/bridge';
import { AppContext, type ReceivedState } from '../app/state';
import { setLanguage } from '../base/language';
import { guardDoubleClicks } from '../ui/double-click';
import { restoreLostFocus } from '../ui/focus';

/** Draws `Shell` for each state that the bridge gives, and `Stopped` once the app behind it has gone. */
export function mount(Shell: FunctionComponent<{ command: Command | null }>, Stopped: FunctionComponent): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  let state: ReceivedState | null = null;
  let command: Command | null = null;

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

  followState((next) => {
    state = next;
    setLanguage(next.language);
    draw();
  });
}
