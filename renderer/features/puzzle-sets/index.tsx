import { MainBar } from '../../layout/TopBar';
import { useModule } from '../../ui';

/** Loads Learn's screens when they are first shown. */
export function LazyLearn() {
  const loaded = useModule(() => import('./WindowLearn'));
  return loaded ? <loaded.WindowLearn /> : <MainBar />;
}
