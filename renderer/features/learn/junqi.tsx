import { useMemo, useState } from 'preact/hooks';
import type { Station } from '../../../shared/games/junqi/board';
import {
  isRightIn,
  type JunqiStep,
  stateOfStep,
  type Tried,
  triesIn,
  tryIn,
} from '../../../shared/games/junqi/exercise';
import { destinations } from '../../../shared/games/junqi/movement';
import { KINDS, type Kind, type Side } from '../../../shared/games/junqi/piece';
import { locale, say, sentences, t } from '../../base/language';
import { play } from '../../base/sound';
import { Board, useBoardFit } from '../../games/junqi/Board';
import { ArmyToken, PieceLabel } from '../../games/junqi/pictures';
import { asSeenBy, sceneOf } from '../../games/junqi/scene';
import { isRanked, lookOf, paintTile } from '../../games/junqi/tiles';
import { sideName } from '../../games/junqi/viewpoint';
import { capitalStations, moveSummary } from '../../games/junqi/words';
import { useMedia } from '../../ui';
import { type Pen, useCanvas } from '../../ui/canvas';
import { type StepProps, usePlayback } from './step';

/** The pieces of each cover, with their centres as shares of its side. */
const COVERS: Record<string, [side: Side, kind: Kind, x: number, y: number][]> = {
  moving: [['south', '1', 0.34, 0.76]],
  fighting: [
    ['north', '5', 0.5, 0.22],
    ['south', '7', 0.5, 0.78],
  ],
  'setting-up': [
    ['south', '9', 0.26, 0.28],
    ['south', 'B', 0.74, 0.28],
    ['south', 'M', 0.26, 0.72],
    ['south', 'F', 0.74, 0.72],
  ],
};
const WAYS: Record<string, [x: number, y: number][] | undefined> = {
  moving: [
    [0.34, 0.76],
    [0.34, 0.24],
    [0.8, 0.24],
  ],
  fighting: [
    [0.5, 0.78],
    [0.5, 0.5],
  ],
};

export function JunqiCover({ lesson }: { lesson: string }) {
  function paintCover(pen: Pen, side: number): void {
    const way = (WAYS[lesson] ?? []).map(([x, y]): [number, number] => [x * side, y * side]);
    pen.backdrop('#f1dfb0', '#e8d096');
    pen
      .line(...way)
      .stroke('#4a3616', side * 0.05)
      .stroke('#f8efd6', side * 0.025, [side * 0.06, side * 0.06]);
    for (const stop of way.slice(1)) pen.disc(stop, side * 0.065).paint('#0b8a5f', '#fff', side * 0.02);
    for (const [army, kind, x, y] of COVERS[lesson])
      paintTile(pen, { x: x * side, y: y * side, width: side * 0.43, height: side * 0.3 }, lookOf('junqi', army), kind);
  }
  return <canvas ref={useCanvas(paintCover, [lesson, locale()])} class="miniature" />;
}

const RankOrder = () => (
  <p class="note rank-order">
    {t('From strong to weak:', '从大到小：')}
    {KINDS.filter(isRanked).map((kind) => (
      <PieceLabel key={kind} kind={kind} look={lookOf('junqi', 'south')} />
    ))}
  </p>
);

const targetOf = ({ aim }: JunqiStep): Station | null => (typeof aim === 'object' && 'reach' in aim ? aim.reach : null);

function wrongWords(step: JunqiStep, { states, flaw }: Tried): string {
  if (flaw) return say(flaw);
  const state = asSeenBy(states[states.length - 1], 'south');
  const view = { state, own: 'south' as const, nameOf: (side: Side) => sideName(state.game, side) };
  const fights = state.moves.filter(({ fight }) => fight).map((move) => moveSummary(move, view).detail);
  const tookAnother = typeof step.aim === 'object' && states[0].moves[0].fight?.verdict === 'win';
  if (fights.length > 0)
    return sentences(...fights, tookAnother && t('That is not the piece to take.', '可要吃的不是这一枚。'));
  return targetOf(step)
    ? t('That move does not reach the green frame.', '这一步没有走到绿框。')
    : t('That move attacks nothing.', '这一步没有进攻任何棋子。');
}

/** The station to reach is always ringed. An answer is shown by rings on its two ends. */
function wantedIn(step: JunqiStep, showsAnswer: boolean): Station[] {
  const answer = showsAnswer ? triesIn(step).find((move) => isRightIn(step, move)) : undefined;
  const target = targetOf(step);
  return answer ?? (target ? [target] : []);
}

export function JunqiExercise({ step, showsAnswer, onTried, layout }: StepProps & { step: JunqiStep }) {
  const [tried, setTried] = useState<Tried | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const replies = usePlayback(tried ? tried.states.length - 1 : 0, 'fight');
  const start = useMemo(() => stateOfStep(step), []);
  // Small pieces show only a number in English, and the steps call them by name. A short screen has no room.
  const showsRanks = useMedia('(max-width: 639.9px) and (min-height: 620px)') && locale().startsWith('en');
  const arranging = step.aim === 'arrange';
  const scene = useMemo(() => {
    const plain = { ...sceneOf(asSeenBy(tried?.states[replies] ?? start, 'south'), 'south'), arranging };
    return tried ? { ...plain, ringed: tried.misplaced } : { ...plain, wanted: wantedIn(step, showsAnswer) };
  }, [tried, replies, showsAnswer]);

  function attempt(from: Station, to: Station): void {
    const result = tryIn(step, [from, to]);
    if (!result.ok) {
      setRefusal(capitalStations(say(result.problem)));
      return;
    }
    setTried(result.value);
    play(result.value.states[0].moves.at(0)?.fight ? 'fight' : 'stone');
    onTried(result.value.isRight);
  }
  function targetsOf(from: Station): Station[] | null {
    if (tried || start.pieces[from]?.side !== 'south') return null;
    return arranging ? Object.keys(start.pieces) : destinations(start, from);
  }

  const onFlip = step.aim === 'flip' && !tried ? (station: Station) => attempt(station, station) : undefined;
  return layout({
    ...useBoardFit(scene),
    board: <Board scene={scene} targetsOf={targetsOf} onMove={attempt} onFlip={onFlip} />,
    side: (
      <>
        <ArmyToken look={lookOf(start.game, 'south')} />
        {t('You are Red', '你执红方')}
      </>
    ),
    controls: (step.aim === 'take' || showsRanks) && <RankOrder />,
    remark: tried ? wrongWords(step, tried) : refusal,
  });
}
