import { Option } from 'commander';
import { ok, type Result } from '../../../shared/base';
import { BOARD_NAMES } from '../../../shared/games/junqi/board';
import { parseJql } from '../../../shared/games/junqi/jql';
import { SIDES, type Side } from '../../../shared/games/junqi/piece';
import type { AnyJunqiSettings, JunqiSettings, Sight } from '../../../shared/games/junqi/settings';
import { SIGHTS, USUAL_FLIP, USUAL_FOUR, USUAL_JUNQI } from '../../../shared/games/junqi/settings';
import { readInput } from '../../io/input';
import { badFlags, choice, withoutUndefined } from '../../io/options';
import type { GameSupport } from '../support';

export interface JunqiFlags {
  board?: JunqiSettings['board'];
  layout?: string;
  open?: boolean;
  untimed?: boolean;
  armies?: Sight;
  seat?: Side;
}

const layoutOption = (): Option => new Option('--layout <file>', 'Junqi: your layout, as a .jql file');
const untimedOption = (): Option => new Option('--untimed', 'Junqi: no turn timer');

async function readSetUp({ layout }: JunqiFlags): Promise<Result<string | undefined>> {
  if (layout === undefined) return ok(undefined);
  const bytes = await readInput(layout);
  return bytes.ok ? parseJql(bytes.value) : bytes;
}

/** `chosen` picks the flags that are settings of that game under the same names. */
const supportOf = (
  usual: AnyJunqiSettings,
  options: () => Option[],
  chosen: (flags: JunqiFlags) => object,
): GameSupport<JunqiFlags> => ({
  options,
  settingFlags: (flags) => ({ ...chosen(flags), untimed: flags.untimed }),
  settingsOf: (flags) => ok({ ...usual, ...withoutUndefined(chosen(flags)), timer: !flags.untimed }),
  clockSettings(typed) {
    if (typed === 'on' || typed === 'off') return ok({ ...usual, timer: typed === 'on' });
    return badFlags('Type it as: clock on, or clock off', '用法：clock on 或 clock off');
  },
  readSetUp,
});

export const junqiSupport = supportOf(
  USUAL_JUNQI,
  () => [
    choice('--board <name>', 'Junqi for two: the board', BOARD_NAMES),
    layoutOption(),
    new Option('--open', 'Junqi for two: show both armies'),
    untimedOption(),
  ],
  ({ board, open }) => ({ board, open }),
);

export const flipSupport = supportOf(
  USUAL_FLIP,
  () => [untimedOption()],
  () => ({}),
);

export const fourSupport: GameSupport<JunqiFlags> = {
  ...supportOf(
    USUAL_FOUR,
    () => [
      choice('--armies <sight>', 'Junqi for four: whose ranks you see', SIGHTS),
      choice('--seat <side>', 'Junqi for four: the seat wished for', SIDES),
      layoutOption(),
      untimedOption(),
    ],
    ({ armies }) => ({ armies }),
  ),
  seatOf: ({ seat }) => seat && SIDES.indexOf(seat),
};
