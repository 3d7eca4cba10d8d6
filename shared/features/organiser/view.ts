import * as v from 'valibot';
import type { CoreState } from '../../app/app';
import { Preferences } from '../../app/preferences';
import type { Problem } from '../../base/result';
import type { Text } from '../../base/text';
import type { BySeat } from '../../games/seat';
import { PROJECTOR_PATH } from '../../link/web-socket';
import type { HallConfig, PostOf } from '../../protocol/hall';
import type { Announcement } from '../../protocol/tournament';
import type { HallUser } from '../../server/hall/hall';
import type { HallScreen } from '../../server/hall/screens';
import type { TournamentView } from '../../server/tournament/describe';
import type { Summary } from '../../store/summary';
import type { PhonesView } from '../phones';

export interface HallGame extends Pick<Summary, 'id' | 'date' | 'moves' | 'result'> {
  title: Text;
  /** `result` is the first one's. */
  names: BySeat<string>;
  state: 'playing' | 'both-lose' | 'over';
}

export interface HallGamesPage {
  games: HallGame[];
  total: number;
}

export interface LogLine {
  order: number;
  date: number;
  /** A problem is a fault in the hall's files. */
  words: Text | Problem;
}

export interface OrganiserView {
  config: HallConfig;
  addresses: string[];
  /** Where this machine itself reaches the hall. */
  localAddress: string;
  phones: PhonesView;
  users: HallUser[];
  projectors: HallScreen[];
  /** Makes a projector the organiser's own. */
  projectorPass: string;
  /** As the lobby has them, with their clocks as of now. */
  rooms: PostOf<'room'>[];
  tournament: TournamentView | null;
  announcement: Announcement | null;
  accounts: string[];
  log: LogLine[];
}

/** The preferences that a projector's link may set. */
export const ProjectorLook = v.partial(v.pick(Preferences, ['language', 'theme']));

/**
 * The projector's page as the organiser's own machine opens it, or null while the hall does not serve it. The fragment
 * has what the page cannot know there: the organiser's pass, the address for phones, and the organiser's language and theme.
 */
export function projectorLink(state: CoreState & { organiser: OrganiserView | null }): string | null {
  const { organiser, language, preferences } = state;
  if (!organiser?.phones.on || organiser.phones.problem) return null;
  const join = organiser.phones.links.at(0)?.address ?? '';
  const fragment = `pass=${organiser.projectorPass}&join=${join}&language=${language}&theme=${preferences.theme}`;
  return `http://${organiser.localAddress}${PROJECTOR_PATH}#${fragment}`;
}
