import { type Line, positionOf } from '../../../shared/games/gomoku/position';
import type { BoardFrame, Counts, Question } from '../../../shared/protocol/show';
import { dotted, t } from '../../base/language';
import type { Aim } from './Board';
import { NO_OVERLAY, StudyBoard } from './StudyBoard';
import { moveName, sideName } from './scene';

/* A board on show, as the teacher, the class and the projector see it. */

const MOST_BARS = 6;

interface ShownBoardProps {
  frame: BoardFrame;
  counts?: Counts | null;
  /** The viewer's own answer. */
  mine?: string | null;
  aim?: Aim;
  onPick?(point: string): void;
}

export function ShownBoard({
  frame: { line, labels, marks, orientation, shared },
  counts,
  mine,
  ...input
}: ShownBoardProps) {
  const candidates = mine && !counts ? [{ move: mine, figure: '?', tone: 'best' as const }] : [];
  const overlay = { ...NO_OVERLAY, labels, marks, candidates, counts: counts ?? [] };
  return (
    <StudyBoard line={line} numbered={shared !== undefined} overlay={overlay} orientation={orientation} {...input} />
  );
}

export function positionWords(line: Line): string {
  const { five, toMove, moves } = positionOf(line);
  const next = five ? t('Five in a row', '连成五子') : t(`${sideName(toMove)} to move`, `轮到${sideName(toMove)}`);
  return dotted(moves.length > 0 && t(`Move ${moves.length}`, `第 ${moves.length} 手`), next);
}

export const answeredWords = ({ answered, asked }: Question): string =>
  t(`${answered} of ${asked} answered`, `${asked} 人中已有 ${answered} 人回答`);

export function CountBars({ counts, mine }: { counts: Counts; mine?: string | null }) {
  const most = counts[0]?.[1] ?? 1;
  const others = counts.slice(MOST_BARS).reduce((total, [, count]) => total + count, 0);
  return (
    <ol class={`count-bars ${mine ? 'with-mine' : ''}`}>
      {counts.slice(0, MOST_BARS).map(([point, count]) => (
        <li key={point} class={count === most ? 'most' : ''}>
          <b>{moveName(point)}</b>
          <span class="count-bar" style={{ '--share': String(count / most) }} />
          <span>{point === mine ? t(`${count}, with yours`, `${count}（含你）`) : count}</span>
        </li>
      ))}
      {others > 0 && <li class="note">{t(`${others} chose other points`, `另有 ${others} 人选了别处`)}</li>}
    </ol>
  );
}
