import { Option } from 'commander';
import { ok } from '../../../shared/base';
import { BOARD_NAMES, type BoardName } from '../../../shared/games/junqi/board';
import { parseJql } from '../../../shared/games/junqi/layout';
import { USUAL_JUNQI } from '../../../shared/games/junqi/settings';
import { readInput } from '../../io/input';
import { badFlags, choice, withoutUndefined } from '../../io/options';
import type { GameSupport } from '../support';

export interface JunqiFlags {
  board?: BoardName;
  layout?: string;
  open?: boolean;
  untimed?: boolean;
}

export const junqiSupport: GameSupport<JunqiFlags> = {
  options: () => [
    choice('--board <name>', 'Junqi: the board', BOARD_NAMES),
    new Option('--layout <file>', 'Junqi: your layout, as a .jql file'),
    new Option('--open', 'Junqi: show both armies'),
    new Option('--untimed', 'Junqi: no turn timer'),
  ],
  settingFlags: ({ board, open, untimed }) => ({ board, open, untimed }),
  settingsOf({ board, open, untimed }) {
    const timer = untimed ? false : undefined;
    return ok({ ...USUAL_JUNQI, ...withoutUndefined({ board, open, timer }) });
  },
  clockSettings(typed) {
    if (typed === 'on' || typed === 'off') return ok({ ...USUAL_JUNQI, timer: typed === 'on' });
    return badFlags('Type it as: clock on, or clock off', '用法：clock on 或 clock off');
  },
  async readSetUp({ layout }) {
    if (layout === undefined) return ok(undefined);
    const bytes = await readInput(layout);
    return bytes.ok ? parseJql(bytes.value) : bytes;
  },
};
