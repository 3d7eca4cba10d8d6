import type { FunctionComponent } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { StudyView } from '../../shared/app/gomoku/study/view';
import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { MainBar } from '../layout/TopBar';

type Loaded = { Study: FunctionComponent<{ view: StudyView }> } | { error: unknown };

/** Study's only entrance. Its code first runs here, and the app sends its view only while this is on the screen. */
export function LazyStudy() {
  const view = useApp().study?.view;
  const [loaded, setLoaded] = useState<Loaded | null>(null);
  useLayoutEffect(() => {
    import('./Study').then(setLoaded, (error) => setLoaded({ error }));
    void ask('showStudy', true);
    return () => void ask('showStudy', false);
  }, []);
  if (loaded && 'error' in loaded) throw loaded.error;
  return loaded && view ? <loaded.Study view={view} /> : <MainBar />;
}
