import { otherColor } from '../../../shared/games/gomoku/board';
import { type Position, place, positionOf } from '../../../shared/games/gomoku/position';
import type { TurningPoint } from '../../../shared/games/gomoku/puzzles/puzzle';
import { threatsOf } from '../../../shared/games/gomoku/threats';
import { t } from '../../base/language';
import { type Tag, threatTag, withCallouts } from './callouts';
import type { GomokuScene } from './paint';
import { moveName, pointsOf, sideName } from './scene';

/** What the losing move left on the board: a threat that stood before it, or else those that the reply would make. */
function dangerOf({ puzzle, reply }: TurningPoint, after: Position) {
  const before = positionOf(puzzle.position);
  const other = otherColor(before.toMove);
  const standing = threatsOf(before, other);
  const isStanding = standing.length > 0;
  return { other, isStanding, threats: isStanding ? standing : threatsOf(place(after, reply), other) };
}

/** One sentence on why the move lost. `after` is the position that it made. */
export function lossWords(turningPoint: TurningPoint, after: Position): string {
  const {
    puzzle: { goal },
    reply,
    isProved,
    answers,
  } = turningPoint;
  if (goal.kind === 'win') {
    return goal.moves === 1
      ? t('You could have made five, on the green ring.', '你本可以下在绿圈上连成五子。')
      : t(
          `You could have won in ${goal.moves} moves, starting on the green ring.`,
          `从绿圈下起，你本可以 ${goal.moves} 步取胜。`,
        );
  }
  const { other, isStanding, threats } = dangerOf(turningPoint, after);
  const [side, at] = [sideName(other), moveName(reply)];
  const ring = answers.length > 1 ? 'any green ring' : 'the green ring';
  if (isStanding && threats[0].kind !== 'open-three')
    return t(
      `${side} had a four: only a stone on the green ring stops it.`,
      `${side}已经冲四，只有下在绿圈上才挡得住。`,
    );
  if (isStanding && threatsOf(after, other).length === 0)
    return t(
      `You stopped ${side}’s three in the wrong place: a stone on ${ring} holds.`,
      `${side}的活三挡错了地方，下在绿圈上才守得住。`,
    );
  if (isStanding)
    return t(`${side} had an open three: a stone on ${ring} stops it.`, `${side}有活三，下在绿圈上就能挡住。`);
  if (threats.length > 1)
    return t(
      `${side} could now make two threats at ${at}: a stone on ${ring} prevents it.`,
      `${side}可以在 ${at} 做出双重威胁，先下在绿圈上就能防住。`,
    );
  return isProved
    ? t(
        `${side} could now force a win, from ${at}: a stone on ${ring} prevents it.`,
        `${side}从 ${at} 下起就能必胜，先下在绿圈上就能防住。`,
      )
    : t(
        `${side} could now start a strong attack at ${at}: a stone on ${ring} was safer.`,
        `${side}下 ${at} 就能掌握主动，先下在绿圈上还有机会。`,
      );
}

/** The losing move, with the threat and the answer. */
export function lossScene(turningPoint: TurningPoint, after: Position): GomokuScene {
  const { ply, puzzle, reply } = turningPoint;
  const { other, isStanding, threats } = dangerOf(turningPoint, after);
  const [played, replied] = pointsOf(after, [after.moves[ply - 1], reply]);
  const answers = pointsOf(after, turningPoint.answers);
  const isMissedWin = puzzle.goal.kind === 'win';
  const coming = isStanding || isMissedWin ? undefined : { point: replied, color: other };
  const shown = isStanding || coming ? threats : [];
  const tags: Tag[] = [
    {
      point: answers[0],
      tone: 'answer',
      words: isStanding && !isMissedWin ? t('Block here', '挡这里') : t('Play here', '下这里'),
    },
    ...(coming
      ? [{ point: replied, tone: 'threat' as const, words: t('They could play here', '对方可以下这里') }]
      : shown.slice(0, 1).map(threatTag)),
    { point: played, tone: 'plain', words: t('You played', '你下的') },
  ];
  return withCallouts({ board: after, numbers: new Map([[played, ply]]) }, { threats: shown, answers, coming, tags });
}
