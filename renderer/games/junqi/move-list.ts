import { parseFlip } from '../../../shared/games/junqi/flip';
import { parseReport, TIMEOUT } from '../../../shared/games/junqi/play';
import type { JunqiState } from '../../../shared/games/junqi/state';
import type { TableView } from '../../../shared/table/view';
import { t } from '../../base/language';
import type { MoveMark } from '../../layout/BoardLayout';
import { fightResult, viewpointOf } from './viewpoint';

export function moveName(move: string): string {
  const flipped = parseFlip(move)?.toUpperCase();
  return flipped ? t(`Flip ${flipped}`, `翻 ${flipped}`) : move.toUpperCase();
}

const FIGHT = '×';
const SKIP = '»';

/** For each move, whether a turn was skipped just before it. */
function skipsBefore({ steps }: TableView): boolean[] {
  const isMove = (text: string): boolean => parseReport(text) !== null || parseFlip(text) !== null;
  return steps.flatMap(({ text }, index) =>
    isMove(text) ? index > 0 && steps[index - 1].text.startsWith(TIMEOUT) : [],
  );
}

/** Marks the fights, and the moves that follow a skipped turn. */
export function moveMarks(table: TableView, state: JunqiState): (MoveMark | null)[] {
  const view = viewpointOf(table, state);
  const skips = skipsBefore(table);
  return state.moves.map((move, index) => {
    const fight = move.fight && fightResult(move.piece, move.fight, view);
    const skip = skips[index] ? t('The turn before was skipped', '此前一回合被跳过') : null;
    if (!fight && !skip) return null;
    return {
      symbol: (fight ? FIGHT : '') + (skip ? SKIP : ''),
      meaning: [fight?.headline, skip].filter(Boolean).join(' · '),
      tone: fight?.tone,
    };
  });
}
