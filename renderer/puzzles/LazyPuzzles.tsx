import { MainBar } from '../layout/TopBar';
import { useModule } from '../ui/lazy';

/** The puzzles' only entrance. Their code first runs here. */
export function LazyPuzzles() {
  const loaded = useModule(() => import('./Puzzles'));
  return loaded ? <loaded.Puzzles /> : <MainBar />;
}
