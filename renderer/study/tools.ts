import type { Edit } from '../../shared/features/study/requests';
import type { StudyView } from '../../shared/features/study/view';
import { type Color, colorAt, parsePoint } from '../../shared/games/gomoku/board';
import { positionOf } from '../../shared/games/gomoku/position';
import type { Shape } from '../layout/shape';

/** What a click on the board does. */
export type Tool =
  | { kind: 'play' }
  | { kind: 'stone'; color: Color | null }
  | { kind: 'mark'; shape: Shape }
  /** Without a text, it gives the next free letter. */
  | { kind: 'label'; text: string };

export const PLAY: Tool = { kind: 'play' };

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** A click on what the tool would put there takes that away. */
export function editAt(point: string, tool: Tool, { line, annotation: { labels, marks } }: StudyView): Edit {
  switch (tool.kind) {
    case 'play':
      return { kind: 'play', moves: [point] };
    case 'stone': {
      const present = colorAt(positionOf(line), parsePoint(line.size, point) ?? 0);
      return { kind: 'stone', point, color: present === tool.color ? null : tool.color };
    }
    case 'mark':
      return { kind: 'mark', point, shape: marks[point] === tool.shape ? null : tool.shape };
    case 'label': {
      const letter = LETTERS.find((each) => !Object.values(labels).includes(each)) ?? '?';
      return { kind: 'label', point, text: labels[point] ? '' : tool.text.trim() || letter };
    }
  }
}
