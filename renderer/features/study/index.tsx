import { useLayoutEffect } from 'preact/hooks';
import type { StudyView } from '../../../shared/features/study/view';
import { ask, useApp } from '../../app';
import { MainBar } from '../../layout/TopBar';
import { useChange, useModule } from '../../ui';

export {
  KeepLine,
  OpenInStudy,
  openFile,
  openStudy,
  ReadingProgress,
  readRecordFile,
  useRecordDrops,
} from './open-record';
export { StudyList, studyTitle } from './StudyList';
export type { StudyView };

/** The open study. The app sends its view only while a screen that uses this is shown. */
export function useStudyView(): StudyView | null {
  const view = useApp().study?.view ?? null;
  // When another tab leaves Study the app stops sending the view, so ask for it again.
  useChange(Boolean(view), () => !view && ask('showStudy', true));
  useLayoutEffect(() => {
    void ask('showStudy', true);
    return () => void ask('showStudy', false);
  }, []);
  return view;
}

/** Loads Study's screens when they are first shown. */
export function LazyStudy() {
  const view = useStudyView();
  const loaded = useModule(() => import('./Study'));
  return loaded && view ? <loaded.Study view={view} /> : <MainBar />;
}
