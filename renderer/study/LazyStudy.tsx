import { useLayoutEffect } from 'preact/hooks';
import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { MainBar } from '../layout/TopBar';
import { useChange } from '../ui/change';
import { useModule } from '../ui/lazy';

/** Study's only entrance. Its code first runs here, and the app sends its view only while this is on the screen. */
export function LazyStudy() {
  const view = useApp().study?.view;
  const loaded = useModule(() => import('./Study'));
  // Another tab that leaves Study takes the view away from this one too.
  useChange(Boolean(view), () => !view && ask('showStudy', true));
  useLayoutEffect(() => {
    void ask('showStudy', true);
    return () => void ask('showStudy', false);
  }, []);
  return loaded && view ? <loaded.Study view={view} /> : <MainBar />;
}
