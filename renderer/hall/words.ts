import type { Progress } from '../../shared/protocol/tournament';
import { t } from '../base/language';

/** `winner` is null for a draw. */
export const winWords = (winner: string | null): string =>
  winner === null ? t('Draw', '和棋') : t(`${winner} won`, `${winner} 胜`);

export const systemName = (system: Progress['system']): string =>
  system === 'swiss' ? t('Swiss', '瑞士制') : t('Round robin', '循环赛');

export const boardName = (number: number): string => t(`Board ${number}`, `第 ${number} 台`);

export const roomName = (number: number): string => t(`Room ${number}`, `${number} 号房间`);

export const byeWords = (names: string[]): string => t(`Bye: ${names.join(', ')}`, `轮空：${names.join('、')}`);
