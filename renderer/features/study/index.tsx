import { useLayoutEffect } from 'preact/hooks';
import { ask, useApp } from '../../app';
import { MainBar } from '../../layout/TopBar';
import { useChange, useModule } from '../../ui';

export { OpenInStudy, openFile, openStudy, ReadingProgress, StudyList, useRecordDrops } from './opening';

/** Loads Study's screens when they are first shown. The app sends Study's view only while this is on the screen. */
export function LazyStudy() {
  const view = useApp().study?.view;
  const loaded = useModule(() => import('./Study'));
  // When another tab leaves Study the app stops sending the view, so ask for it again.
  useChange(Boolean(view), () => !view && ask('showStudy', true));
  useLayoutEffect(() => {
    void ask('showStudy', true);
    return () => void ask('showStudy', false);
  }, []);
  return loaded && view ? <loaded.Study view={view} /> : <MainBar />;
}
