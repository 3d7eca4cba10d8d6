import { useState } from 'preact/hooks';
import { COLORS, type Color, listed, otherColor } from '../../../shared/games/gomoku/board';
import { type GomokuStep, isAccepted, lineOf, puzzleOfStep } from '../../../shared/games/gomoku/lessons';
import { choiceOf } from '../../../shared/games/gomoku/opening/steps';
import { type Position, place, pointProblem, positionOf } from '../../../shared/games/gomoku/position';
import { threatsOf } from '../../../shared/games/gomoku/threats';
import { bridge } from '../../app';
import { say, t } from '../../base/language';
import { play } from '../../base/sound';
import { Board, PlaceButton, useAim } from '../../games/gomoku/Board';
import { threatTag, withCallouts } from '../../games/gomoku/callouts';
import { DIAGRAMS, Diagram, type DiagramPlan } from '../../games/gomoku/Diagram';
import type { GomokuScene } from '../../games/gomoku/paint';
import { moveName, pointsOf, sceneOf, sideName, Token } from '../../games/gomoku/scene';
import { Button, toast } from '../../ui';
import { type StepProps, usePlayback } from './step';

const COVERS: Record<string, DiagramPlan> = { ...DIAGRAMS, renju: DIAGRAMS.twoThrees };

export const GomokuCover = ({ lesson }: { lesson: string }) => <Diagram {...COVERS[lesson]} />;

/** The learner's answer, and the moves that it puts on the board: its own stone, if it is one, and then what follows. */
interface GivenAnswer {
  answer: string;
  stones: string[];
  sequel: string[];
}

function wrongWords(step: GomokuStep, { answer, sequel }: GivenAnswer, end: Position): string | null {
  const other = sideName(otherColor(end.first));
  if (step.aim === 'foul')
    return t(
      `Black may play at ${moveName(answer)}. Look for another point.`,
      `${moveName(answer)} 不是禁手，再找找。`,
    );
  if (step.aim === 'swap') {
    const better = sideName(step.answers === 'black' ? 'black' : 'white');
    return t(`${better} is far ahead here. Watch how it might go.`, `这里${better}明显占优，看看接下来可能怎样。`);
  }
  if (sequel.length === 0) return null;
  const reply = moveName(sequel[0]);
  return end.five
    ? t(`${other} plays ${reply}, and wins.`, `${other}下 ${reply}，就赢了。`)
    : t(`${other} answers at ${reply}, and your chance has gone.`, `${other}在 ${reply} 一挡，机会就没有了。`);
}

function askingScene(step: GomokuStep, start: Position, showsAnswer: boolean): GomokuScene {
  const threats = step.hidesThreats && !showsAnswer ? [] : threatsOf(start, otherColor(start.toMove));
  const answers = showsAnswer ? pointsOf(start, listed(step.answers)) : [];
  const scene = step.aim === 'foul' ? { board: start } : sceneOf(start, false);
  return withCallouts(scene, { threats, answers, tags: threats.map(threatTag) });
}

/** What follows is numbered. A forbidden point is shown with the rows that it would make. */
function triedScene(step: GomokuStep, { answer }: GivenAnswer, shown: Position): GomokuScene {
  const scene = sceneOf(shown, shown.moves.length > 1);
  const isFoul = step.aim === 'foul' && isAccepted(step, answer);
  return isFoul ? withCallouts(scene, { threats: threatsOf(place(shown, answer), 'black') }) : scene;
}

export function GomokuExercise({ step, showsAnswer, onTried, onRetry, layout }: StepProps & { step: GomokuStep }) {
  const [tried, setTried] = useState<GivenAnswer | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const start = positionOf(lineOf(step));
  const played = usePlayback(tried?.sequel.length ?? 0, 'stone');
  const after = (count?: number): Position =>
    [...(tried?.stones ?? []), ...(tried?.sequel.slice(0, count) ?? [])].reduce(place, start);
  const isWrong = tried !== null && !isAccepted(step, tried.answer);
  const isSwap = step.aim === 'swap';
  // A touch works as it does in a game, so that a first game brings nothing new.
  const aim = useAim(!tried && !isSwap && step.aim !== 'foul', String(tried !== null));

  async function pick(move: string): Promise<void> {
    if (tried) return isWrong ? onRetry() : undefined;
    const problem = pointProblem(start, move);
    if (problem && step.aim !== 'foul') return setRefusal(say(problem));
    const isRight = isAccepted(step, move);
    const made = { answer: move, stones: problem ? [] : [move], sequel: [] };
    setTried(made);
    play('stone');
    onTried(isRight);
    const puzzle = puzzleOfStep(step);
    const sequel = puzzle && (await bridge.call('followUp', { puzzle, move }));
    if (!sequel) return;
    if (sequel.ok) setTried({ ...made, sequel: isRight && step.goesOn ? sequel.value.slice(0, 1) : sequel.value });
    else if (sequel.problem.code !== 'cancelled') toast(sequel.problem);
  }
  function take(color: Color): void {
    const isRight = isAccepted(step, color);
    setTried({ answer: color, stones: [], sequel: isRight ? [] : listed(step.sequel) });
    onTried(isRight);
  }

  const scene = tried ? triedScene(step, tried, after(played)) : askingScene(step, start, showsAnswer);
  const lookOf = (color: Color): string => (showsAnswer && isAccepted(step, color) ? 'primary' : '');
  const side = sideName(start.toMove);
  return layout({
    aspectRatio: 1,
    board: (
      <Board
        scene={scene}
        colorToPlay={tried || isSwap ? null : start.toMove}
        picksAny={isWrong}
        aim={aim}
        onPick={pick}
      />
    ),
    side: !isSwap && (
      <>
        <Token side={start.toMove} />
        {step.aim === 'place' ? t(`A stone for ${side}`, `替${side}摆一子`) : t(`You are ${side}`, `你执${side}`)}
      </>
    ),
    controls: isSwap ? (
      <div class="actions">
        {COLORS.map((color) => (
          <Button key={color} look={lookOf(color)} label={moveName(choiceOf(color))} onClick={() => take(color)} />
        ))}
      </div>
    ) : (
      aim && <PlaceButton board={start} aim={aim} onPick={pick} />
    ),
    remark: tried ? wrongWords(step, tried, after()) : refusal,
  });
}
