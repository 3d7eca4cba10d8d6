import { useLayoutEffect, useState } from 'preact/hooks';
import type { ReviewEdit } from '../../shared/features/study/requests';
import type { StudyView } from '../../shared/features/study/view';
import { type Assessment, lineKey, type Remark } from '../../shared/games/gomoku/engine/assessment';
import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { say, sentences } from '../base/language';
import { moveName } from '../games/gomoku/scene';
import { edit } from './actions';

export interface Reviewing {
  /** Positions assessed and in all, while a review is under way. */
  progress: { done: number; total: number } | null;
  start(): void;
  cancel(): void;
}

function reviewEdit(assessments: Assessment[], remarks: Remark[]): ReviewEdit {
  return {
    kind: 'review',
    chances: assessments.map(({ chance }) => chance),
    remarks: remarks.map(({ ply, mark, reason, words, better, missed }) => ({
      ply,
      quality: mark === '??' ? 'blunder' : 'mistake',
      comment: sentences(reason ? say(reason) : false, say(words)).replace(/\b[a-t]\d+\b/g, moveName),
      better,
      missedWin: missed !== null,
    })),
  };
}

/** Reviews the line on show, and writes the result into the tree. Opening another game ends the review. */
export function useReview({ key, whole }: StudyView): Reviewing {
  const { review } = useApp();
  const [asked, setAsked] = useState<StudyView['whole'] | null>(null);
  const ours = asked && review?.game === lineKey(asked.line) ? review : null;

  function cancel(): void {
    setAsked(null);
    void ask('review', null);
  }
  useLayoutEffect(() => cancel, [key]);
  useLayoutEffect(() => {
    if (!asked || !ours?.remarks) return;
    void edit(reviewEdit(ours.assessments, ours.remarks), { key, node: asked.end });
    cancel();
  }, [Boolean(ours?.remarks)]);

  return {
    progress: asked && ours && { done: ours.assessments.length, total: asked.line.moves.length + 1 },
    start() {
      setAsked(whole);
      void ask('review', { ...whole.line, winner: whole.winner });
    },
    cancel,
  };
}
