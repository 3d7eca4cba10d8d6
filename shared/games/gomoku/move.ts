import { COLORS, type Color } from './board';

/** What the text of a move asks for. A `stone` may be a pass, and no point has been checked. */
export type Move =
  | { kind: 'stone' | 'keep'; point: string }
  | { kind: 'swap'; color: Color }
  | { kind: 'count'; count: number }
  | { kind: 'offer'; points: string[] };

export const choiceOf = (color: Color): string => `color ${color}`;
export const countOf = (count: number): string => `count ${count}`;
export const offerOf = (points: string[]): string => `offer ${points.join(' ')}`;
export const keepOf = (point: string): string => `keep ${point}`;

export function parseMove(text: string): Move {
  const [verb, ...words] = text.split(' ');
  const color = COLORS.find((each) => text === choiceOf(each));
  if (color) return { kind: 'swap', color };
  if (/^count \d+$/.test(text)) return { kind: 'count', count: Number(words[0]) };
  if (verb === 'offer') return { kind: 'offer', points: words };
  if (verb === 'keep' && words.length === 1) return { kind: 'keep', point: words[0] };
  return { kind: 'stone', point: text };
}

/** The points that a move names. */
export function pointsIn(move: Move): string[] {
  if (move.kind === 'offer') return move.points;
  return 'point' in move ? [move.point] : [];
}
