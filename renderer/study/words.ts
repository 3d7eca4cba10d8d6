import type { GameHeading, StudyView } from '../../shared/features/study/view';
import type { Color } from '../../shared/games/gomoku/board';
import { gomoku } from '../../shared/games/gomoku/gomoku';
import type { Quality } from '../../shared/games/gomoku/tree/details';
import { say, t } from '../base/language';
import { moveName } from '../games/gomoku/scene';

export const QUALITY_SIGNS: Record<Quality, string> = {
  good: '!',
  interesting: '!?',
  doubtful: '?!',
  mistake: '?',
  blunder: '??',
};

export const sideName = (color: Color): string => say(gomoku.sides[color]);

/** A proved result is shown otherwise, so an estimate stays short of 0 and 100. */
export const percent = (chance: number): number => Math.min(99, Math.max(1, Math.round(100 * chance)));

export const pairing = ({ players }: GameHeading): string =>
  `${players.black || sideName('black')} – ${players.white || sideName('white')}`;

export function resultOf({ winner }: GameHeading): string {
  if (winner === 'draw') return t('Draw', '和棋');
  return winner ? t(`${sideName(winner)} won`, `${sideName(winner)}胜`) : '';
}

export const shownMove = ({ line, move }: StudyView): string | null => move && `${line.moves.length} ${moveName(move)}`;
