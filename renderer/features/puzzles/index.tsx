import { MainBar } from '../../layout/TopBar';
import { useModule } from '../../ui';

/** Loads the puzzles' screens when they are first shown. */
export function LazyPuzzles() {
  const loaded = useModule(() => import('./Puzzles'));
  return loaded ? <loaded.Puzzles /> : <MainBar />;
}
