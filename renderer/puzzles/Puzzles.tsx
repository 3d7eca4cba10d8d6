import { useLayoutEffect, useState } from 'preact/hooks';
import type { PuzzleSetView } from '../../shared/features/puzzles/library';
import type { Rule } from '../../shared/games/gomoku/board';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { MainBar } from '../layout/TopBar';
import { AttemptScreen } from './AttemptScreen';
import { useProblemDrops } from './problem-files';
import { SetList } from './SetList';
import { WorksheetScreen } from './WorksheetScreen';
import '../study/study.css';
import './puzzles.css';

/** The list of sets, one puzzle, or a sheet to print, as the page says. */
export function Puzzles() {
  const { game } = useApp().preferences;
  const { page, go } = useNavigation();
  const { place, sheet } = page.kind === 'puzzles' ? page : { place: undefined, sheet: undefined };
  const [rule, setRule] = useState<Rule>('rule' in game && game.rule === 'renju' ? 'renju' : 'freestyle');
  const [sets, setSets] = useState<PuzzleSetView[] | null>(null);
  const load = (): void => void ask('puzzleSets').then((answer) => answer.ok && setSets(answer.value));
  const chosen = place?.set ?? sheet;
  const set = sets?.find(({ id }) => id === chosen);
  // Loading cancels the solver's work, so it is not done under a puzzle or a sheet that is opening.
  useLayoutEffect(() => {
    if (!set) load();
  }, [page]);
  useProblemDrops(go);

  if (set && place) return <AttemptScreen set={set} place={place} onSolved={load} />;
  if (set) return <WorksheetScreen key={set.id} set={set} />;
  return (
    <>
      <MainBar />
      {sets && !chosen && <SetList sets={sets} rule={rule} onRule={setRule} onChanged={load} />}
    </>
  );
}
