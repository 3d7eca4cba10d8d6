import * as v from 'valibot';
import { PROJECTOR_PATH } from '../link/web-socket';
import type { AppState } from './bridge';
import { Preferences } from './preferences';

/** The preferences that a projector's link may set. */
export const ProjectorLook = v.partial(v.pick(Preferences, ['language', 'theme']));

/**
 * The projector's page as the organiser's own machine opens it, or null while the hall does not serve it. The fragment
 * has what the page cannot know there: the organiser's pass, the address for phones, and the organiser's language and theme.
 */
export function projectorLink({ organiser, language, preferences }: AppState): string | null {
  if (!organiser?.phones.on || organiser.phones.problem) return null;
  const join = organiser.phones.links.at(0)?.address ?? '';
  const fragment = `pass=${organiser.projectorPass}&join=${join}&language=${language}&theme=${preferences.theme}`;
  return `http://${organiser.localAddress}${PROJECTOR_PATH}#${fragment}`;
}
