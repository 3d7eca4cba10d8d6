import { parseReport, TIMEOUT } from '../../../shared/games/junqi/play';
import type { JunqiState } from '../../../shared/games/junqi/state';
import type { TableView } from '../../../shared/table/view';
import { t } from '../../base/language';
import type { MoveMark } from '../../layout/MoveList';
import { ownSide } from './scene';
import { moveSummary } from './words';

const FIGHT = '×';
const SKIP = '»';

/** For each move, whether a turn was skipped just before it. */
function skipsBefore({ steps }: TableView): boolean[] {
  return steps.flatMap(({ text }, index) => (parseReport(text) ? steps[index - 1].text.startsWith(TIMEOUT) : []));
}

/** Marks the fights, and the moves that follow a skipped turn. */
export function moveMarks(table: TableView, state: JunqiState): (MoveMark | null)[] {
  const own = ownSide(table, state);
  const skips = skipsBefore(table);
  return state.moves.map((move, index) => {
    const fight = move.fight && moveSummary(move, own, state.open);
    const skip = skips[index] ? t('The turn before was skipped', '此前一回合被跳过') : null;
    if (!fight && !skip) return null;
    return {
      symbol: (fight ? FIGHT : '') + (skip ? SKIP : ''),
      meaning: [fight?.headline, skip].filter(Boolean).join(' · '),
      tone: fight?.tone,
    };
  });
}
