import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { PuzzleSetView } from '../../../shared/features/puzzles/library';
import type { Rule } from '../../../shared/games/gomoku/board';
import { ask, go, useApp, usePage } from '../../app';
import { say, t } from '../../base/language';
import { ruleName } from '../../games/gomoku/scene';
import { MainBar } from '../../layout/TopBar';
import { Button, Choice } from '../../ui';
import { AttemptScreen } from './AttemptScreen';
import { solvedIn } from './words';

/** A click opens the first puzzle that is not solved. */
export function SetRow({ set, children }: { set: PuzzleSetView; children: ComponentChildren }) {
  const { id, title, outcomes } = set;
  const place = { set: id, index: Math.max(0, outcomes.indexOf(null)) };
  return (
    <li class="puzzle-set row">
      <Button look="entry set-progress" onClick={() => go({ kind: 'puzzles', place })}>
        <b class="clipped">{say(title)}</b>
        <span class="note">
          {solvedIn(set)} / {outcomes.length}
        </span>
        <progress max={outcomes.length} value={solvedIn(set)} aria-hidden="true" />
      </Button>
      {children}
    </li>
  );
}

/** What a shell that can make and print sets adds. */
interface PuzzleSetsProps {
  actionsOf?(set: PuzzleSetView): ComponentChildren;
  ownSets?(sets: PuzzleSetView[], reload: () => void): ComponentChildren;
  worksheet?(set: PuzzleSetView): ComponentChildren;
}

/** The list of sets, one puzzle, or a sheet to print, depending on the current `Page`. */
export function PuzzleSets({ actionsOf, ownSets, worksheet }: PuzzleSetsProps) {
  const { game } = useApp().preferences;
  const page = usePage();
  const { place, sheet } = page.kind === 'puzzles' ? page : { place: undefined, sheet: undefined };
  const [rule, setRule] = useState<Rule>('rule' in game && game.rule === 'renju' ? 'renju' : 'freestyle');
  const [sets, setSets] = useState<PuzzleSetView[] | null>(null);
  const load = (): void => void ask('puzzleSets').then((answer) => answer.ok && setSets(answer.value));
  const chosen = place?.set ?? sheet;
  const set = sets?.find(({ id }) => id === chosen);
  // Loading the sets cancels the solver's work, so it is skipped while a puzzle or a worksheet is opening.
  useLayoutEffect(() => {
    if (!set) load();
  }, [page]);

  if (set && place) return <AttemptScreen set={set} place={place} onSolved={load} />;
  if (set) return <>{worksheet?.(set)}</>;
  if (!sets || chosen) return <MainBar />;
  const rules = [...new Set(sets.flatMap((each) => each.rule ?? []))];
  const options = rules.map((each) => [each, ruleName(each)] as const);
  const [graded, own] = [rule, null].map((wanted) => sets.filter((each) => each.rule === wanted));
  return (
    <>
      <MainBar />
      <main class={ownSets ? 'page columns' : 'page'}>
        <section class="card stack">
          <div class="row wrap">
            <h2 class="grow">{t('From easy to hard', '由易到难')}</h2>
            <Choice hideLabel label={t('Rule', '规则')} options={options} value={rule} onChange={setRule} />
          </div>
          <ul>
            {graded.map((each) => (
              <SetRow key={each.id} set={each}>
                {actionsOf?.(each)}
              </SetRow>
            ))}
          </ul>
        </section>
        {ownSets?.(own, load)}
      </main>
    </>
  );
}
