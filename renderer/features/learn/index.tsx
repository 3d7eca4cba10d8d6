import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { PuzzleSetView } from '../../../shared/features/puzzles';
import type { Rule } from '../../../shared/games/gomoku/board';
import { type LearnScreen, useApp, usePage } from '../../app';
import { MainBar } from '../../layout/TopBar';
import { AttemptScreen, GradesCard, MomentsCard, usePuzzleSets } from '../puzzles';
import { SetWorkCard } from '../set-work';
import { CourseCard } from './CourseCard';
import { COURSES } from './courses';
import { LessonScreen } from './LessonScreen';

/** What a shell that can make and print sets adds. */
export interface SetParts {
  /** Beside the heading of the puzzles, and under them. */
  tools(shown: PuzzleSetView[]): ComponentChildren;
  ownSets(sets: PuzzleSetView[]): ComponentChildren;
  screen(kind: 'set' | 'sheet', set: PuzzleSetView, reload: () => void): ComponentChildren;
}

function setOf(open: LearnScreen | undefined): string | undefined {
  if (!open || open.kind === 'lesson') return undefined;
  return open.kind === 'puzzle' ? open.place.set : open.set;
}

/** Lessons, moments from the player's games and puzzles: their overview, or the one that the `Page` has open. */
export function Learn({ parts }: { parts?: SetParts }) {
  const { game } = useApp().preferences;
  const page = usePage();
  const open = page.kind === 'learn' ? page.open : undefined;
  const [rule, setRule] = useState<Rule>('rule' in game && game.rule === 'renju' ? 'renju' : 'freestyle');
  // The steps of a lesson change no set.
  const [known, reload] = usePuzzleSets(open?.kind === 'lesson' ? null : page);
  const set = known?.sets.find(({ id }) => id === setOf(open));

  if (open?.kind === 'lesson') return <LessonScreen place={open.place} />;
  if (set && open?.kind === 'puzzle') return <AttemptScreen set={set} open={open} onSolved={reload} />;
  if (set && open && open.kind !== 'puzzle') return <>{parts?.screen(open.kind, set, reload)}</>;
  if (!known || (open && !known.isFresh)) return <MainBar />;
  const { sets, moments } = known;
  return (
    <>
      <MainBar />
      <main class="page learn">
        <SetWorkCard showsAll />
        {COURSES.map((course) => (
          <CourseCard key={course.game} course={course} />
        ))}
        <MomentsCard moments={moments} onCleared={reload} />
        <GradesCard
          sets={sets}
          rule={rule}
          onRule={setRule}
          tools={parts?.tools(sets.filter((each) => !each.isGiven && (each.rule ?? rule) === rule))}
        >
          {parts?.ownSets(sets.filter((each) => each.isEditable))}
        </GradesCard>
      </main>
    </>
  );
}
