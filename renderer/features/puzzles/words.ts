import type { AttemptStanding, AttemptView } from '../../../shared/features/puzzles/attempt';
import type { PuzzleSetView } from '../../../shared/features/puzzles/library';
import type { Exercise, PuzzleGoal } from '../../../shared/games/gomoku/puzzles/puzzle';
import { t } from '../../base/language';
import { moveName, sideName } from '../../games/gomoku/scene';

export const solvedIn = ({ outcomes }: PuzzleSetView): number => outcomes.filter(Boolean).length;

export function taskOf({ position, goal }: Pick<Exercise, 'position' | 'goal'>): string {
  const side = sideName(position.first);
  if (!goal) return t(`${side} to play`, `${side}先行`);
  if (goal.kind === 'defend' && goal.leastChance) return t(`${side} to keep the game open`, `${side}先，稳住局面`);
  if (goal.kind === 'defend') return t(`${side} to defend`, `${side}先，防守`);
  if (goal.moves === 1) return t(`${side} to make five`, `${side}先，连成五子`);
  return t(`${side} to win in ${goal.moves}`, `${side}先，${goal.moves} 步胜`);
}

export function refutationOf({
  move,
  reason,
  refutation,
}: Omit<Extract<AttemptStanding, { kind: 'wrong' }>, 'kind'>): string {
  const [own, reply = ''] = [move, ...refutation].map(moveName);
  const after = reply ? t(`${own} and ${reply}`, `${own}、${reply}`) : own;
  return {
    loses: t(`After ${own}, the other side wins, starting at ${reply}.`, `${own} 之后，对方从 ${reply} 开始取胜。`),
    worse: t(`After ${own}, the other side takes over with ${reply}.`, `${own} 之后对方下 ${reply}，就掌握了主动。`),
    escapes: t(`${own} is answered by ${reply}, and the attack is over.`, `${own} 之后对方应 ${reply}，攻势就断了。`),
    unproved: t(`After ${after}, the solver could not prove a win.`, `${after} 之后，求解器未能证明必胜。`),
    unlisted: t(`${own} is not the author’s answer.`, `${own} 不是作者给出的答案。`),
  }[reason];
}

/** A headline, and a sentence under it. */
export function statusOf(view: AttemptView): [headline: string, detail: string] {
  const { standing, line, goal, hint } = view;
  if (standing.kind === 'wrong') {
    const headline =
      standing.reason === 'unproved' ? t('No win found', '没有找到必胜') : t('Not that one', '不是这一手');
    return [headline, refutationOf(standing)];
  }
  if (standing.kind === 'solved') {
    const block = standing.forbiddenBlock && moveName(standing.forbiddenBlock);
    const foul = block && t(`Black may not block at ${block}: it is forbidden.`, `${block} 是禁手，黑方无法阻挡。`);
    return [t('Solved', '解出来了'), foul || t('Well played.', '下得好。')];
  }
  if (hint) return [taskOf(view), t(`Try ${moveName(hint)}.`, `试试 ${moveName(hint)}。`)];
  if (line.moves.length > 0) return [taskOf(view), t('Right so far. Go on.', '到这里都对，请继续。')];
  return [taskOf(view), aimOf(goal)];
}

function aimOf(goal: PuzzleGoal | null): string {
  if (!goal) return t('Find the author’s move.', '找出作者的着法。');
  if (goal.kind === 'win') return t('Any move that wins by force is right.', '任何能必胜的着法都算对。');
  if (goal.isHard)
    return t('A block alone is not enough here: think of what comes after.', '只挡一手还不够，想好后面怎么下。');
  return goal.leastChance
    ? t('Do not let the other side take over.', '别让对方掌握主动。')
    : t('Leave the other side no forced win.', '不要给对方留下必胜的机会。');
}
