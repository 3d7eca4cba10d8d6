import type { OrganiserView } from '../../shared/features/organiser/view';
import { MainBar } from '../layout/TopBar';
import { useModule } from '../ui/lazy';

/** The only entrance to the organiser's screens. Their code first runs here. */
export function LazyOrganiser({ hall }: { hall: OrganiserView }) {
  const loaded = useModule(() => import('./Organiser'));
  return loaded ? <loaded.Organiser hall={hall} /> : <MainBar />;
}
