import { useLayoutEffect } from 'preact/hooks';
import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { MainBar } from '../layout/TopBar';
import { useModule } from '../ui/lazy';

/** Study's only entrance. Its code first runs here, and the app sends its view only while this is on the screen. */
export function LazyStudy() {
  const view = useApp().study?.view;
  const loaded = useModule(() => import('./Study'));
  useLayoutEffect(() => {
    void ask('showStudy', true);
    return () => void ask('showStudy', false);
  }, []);
  return loaded && view ? <loaded.Study view={view} /> : <MainBar />;
}
