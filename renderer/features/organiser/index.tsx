import type { OrganiserView } from '../../../shared/features/organiser/view';
import { MainBar } from '../../layout/TopBar';
import { useModule } from '../../ui';

export { HallDialog } from './HallDialog';

/** Loads the organiser's screens when they are first shown. */
export function LazyOrganiser({ hall }: { hall: OrganiserView }) {
  const loaded = useModule(() => import('./Organiser'));
  return loaded ? <loaded.Organiser hall={hall} /> : <MainBar />;
}
