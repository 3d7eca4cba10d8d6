import type { Edit, StudyStep } from '../../../shared/features/study/requests';
import type { GameHeading, StudyView } from '../../../shared/features/study/view';
import type { Color } from '../../../shared/games/gomoku/board';
import { ask } from '../../app';
import { t } from '../../base/language';
import { moveName, sideName } from '../../games/gomoku/scene';

/** Edits the node on show, or else `at`. */
export const edit = (change: Edit, at?: { key: string; node: number }): Promise<unknown> =>
  ask('editStudy', { edit: change, at });

export const step = (to: StudyStep): Promise<unknown> => ask('stepStudy', to);

export const pairing = ({ players }: GameHeading): string =>
  `${players.black || sideName('black')} – ${players.white || sideName('white')}`;

export function resultOf({ winner }: GameHeading): string {
  if (winner === 'draw') return t('Draw', '和棋');
  return winner ? t(`${sideName(winner)} won`, `${sideName(winner)}胜`) : '';
}

export const toMoveWords = (color: Color): string => t(`${sideName(color)} to move`, `轮到${sideName(color)}`);

export const shownMove = ({ line, move }: StudyView): string | null => move && `${line.moves.length} ${moveName(move)}`;

export const ICONS = {
  undo: 'M7 4L3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8',
  redo: 'M13 4l3.5 3.5L13 11M16.5 7.5H8a4.25 4.25 0 0 0 0 8.5h4',
  turn: 'M16 10a6 6 0 1 1-2-4.5M14.5 2v4h-4',
  flip: 'M10 3v14M7.5 6v8h-5zM12.5 6v8h5z',
  numbers: 'M10 3a7 7 0 1 0 0 14a7 7 0 1 0 0-14M8.5 8l2-1.5v7',
  search: 'M8.5 3.5a5 5 0 1 0 0 10a5 5 0 1 0 0-10M12.2 12.2l4.5 4.5',
  bar: 'M10 3.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13M5.5 14.5l9-9',
  cross: 'M5 5l10 10M15 5L5 15',
  circle: 'M10 4.5a5.5 5.5 0 1 0 0 11a5.5 5.5 0 1 0 0-11',
  square: 'M5 5h10v10H5z',
  triangle: 'M10 4l6 11H4z',
};
