import { type Text, text } from '../base/text';
import type { BoardResult, Progress } from './tournament';

const RESULTS: Record<BoardResult, string> = { first: '1–0', second: '0–1', draw: '½–½', none: '0–0' };

export const resultWords = (result: BoardResult): string => RESULTS[result];

/** "2½". Sonneborn–Berger also has quarters. */
export function pointsWords(points: number): string {
  const fraction = ['', '¼', '½', '¾'][(points % 1) * 4];
  return points < 1 && fraction ? fraction : `${Math.floor(points)}${fraction}`;
}

export function roundWords({ stage, round, rounds }: Progress): Text {
  if (stage === 'entering') return text('Before round 1', '比赛尚未开始');
  if (stage === 'finished') return text('The tournament is over', '比赛已结束');
  return text(`Round ${round} of ${rounds}`, `第 ${round} 轮，共 ${rounds} 轮`);
}
