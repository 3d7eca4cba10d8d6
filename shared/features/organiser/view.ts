import * as v from 'valibot';
import type { CoreState } from '../../app/app';
import { Preferences } from '../../app/preferences';
import { PROJECTOR_PATH } from '../../link/page-paths';
import type { RunningHall } from './running-hall';

export type OrganiserView = ReturnType<RunningHall['view']>;

/** The preferences that a projector's link may set. */
export const ProjectorLook = v.partial(v.pick(Preferences, ['language', 'theme']));

/**
 * The address of the projector's page on the organiser's machine, or null while the hall does not serve it. The
 * fragment gives the page the organiser's pass, the address for phones, and the organiser's language and theme.
 */
export function projectorLink(state: CoreState & { organiser: OrganiserView | null }): string | null {
  const { organiser, language, preferences } = state;
  if (!organiser?.phones.on || organiser.phones.problem) return null;
  const join = organiser.phones.links.at(0)?.address ?? '';
  const fragment = `pass=${organiser.projectorPass}&join=${join}&language=${language}&theme=${preferences.theme}`;
  return `http://${organiser.localAddress}${PROJECTOR_PATH}#${fragment}`;
}
