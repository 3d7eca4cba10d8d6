import { useEffect, useState } from 'preact/hooks';
import { MODE_RULES } from '../../shared/table/header';
import { useApp, usePage } from '../app';
import { t } from '../base/language';
import { loadBoards } from '../games/junqi/screens';
import { MainBar } from '../layout/TopBar';
import { Button, Overdue, Spinner, useTimeout } from '../ui';
import { engine } from './bridge';
import { outageWords } from './Home';

/* What a phone fetches after its first page. */

/** Long enough for a first game to have opened. */
const IDLE_MS = 1000;

type DeferredScreens = typeof import('./deferred-screens');
type FetchState = 'fetching' | 'failed';

/** With them come the scripts that would otherwise be loaded on first use, by when the computer may be gone. */
async function fetchDeferred(): Promise<DeferredScreens> {
  const [screens] = await Promise.all([
    import('./deferred-screens'),
    import('../../shared/features/puzzles/trainer'),
    loadBoards(),
  ]);
  return screens;
}

/**
 * Fetches the other screens at once if they are needed, and otherwise soon, so that they outlast the computer. A browser
 * does not try a failed script again, so this waits until the computer can be reached.
 */
export function useDeferredScreens(isNeeded: boolean): DeferredScreens | FetchState {
  const [screens, setScreens] = useState<DeferredScreens | FetchState>('fetching');
  const mayFetch = useApp().handset.host !== null && screens === 'fetching';
  const fetchScreens = () => fetchDeferred().then(setScreens, () => setScreens('failed'));
  const delayMs = isNeeded ? 0 : IDLE_MS;
  useTimeout(mayFetch ? delayMs : null, fetchScreens, [mayFetch, delayMs]);
  return screens;
}

/** Stands in for a screen that has yet to come. */
export function Fetching({ state }: { state: FetchState }) {
  const outage = outageWords(useApp().handset);
  const hasFailed = state === 'failed' && !outage;
  return (
    <>
      <MainBar />
      <Overdue>
        <main class="empty">
          {hasFailed ? (
            <>
              <p>{t('This screen could not be fetched.', '未能加载这个界面。')}</p>
              <Button look="primary" label={t('Reload', '重新加载')} onClick={() => location.reload()} />
            </>
          ) : (
            <Spinner>{t('Fetching this screen…', '正在加载这个界面…')}</Spinner>
          )}
          {outage && <p class="note">{outage}</p>}
        </main>
      </Overdue>
    </>
  );
}

/** Fetches the engine as soon as a screen could need it, and shows how far that has got. */
export function EngineProgress() {
  const { session, handset } = useApp();
  const [share, setShare] = useState<number | null>(null);
  const playsComputer = session?.table && MODE_RULES[session.table.header.mode].hasBot;
  const isNeeded = usePage().kind === 'learn' || Boolean(playsComputer);
  const mayFetch = isNeeded && handset.host !== null;
  engine.onProgress = setShare;
  useEffect(() => void (mayFetch && engine.load()), [mayFetch]);
  if (share === null) return null;
  const words = t('Fetching the computer player…', '正在下载电脑棋手…');
  return (
    <aside class="card row reading-progress" aria-label={words}>
      <label class="field">
        {words}
        <progress value={share} />
      </label>
    </aside>
  );
}
