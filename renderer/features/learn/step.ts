import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { play, type Sound } from '../../base/sound';
import type { BoardFit } from '../../layout/BoardLayout';
import { useTimeout } from '../../ui';

/** What a game puts on the screen for one step of a lesson. */
export interface StepParts extends BoardFit {
  board: ComponentChildren;
  /** Who the learner is. */
  side: ComponentChildren;
  /** Shown until the step is done: buttons that answer it, or something to refer to. */
  controls?: ComponentChildren;
  /** Why the try was wrong, or why the rules refused it. */
  remark?: string | null;
}

export interface StepProps {
  /** The answer is to be drawn on the board. */
  showsAnswer: boolean;
  onTried(isRight: boolean): void;
  onRetry(): void;
  layout(parts: StepParts): VNode;
}

const FRAME_MS = 700;
/** A long sequel is played faster, so that it ends in about this time. */
const SEQUEL_MS = 5000;

/** Counts up to `frames`, one at a time and with a sound, to show what follows a move. */
export function usePlayback(frames: number, sound: Sound): number {
  const [shown, setShown] = useState(0);
  function advance(): void {
    setShown(shown + 1);
    play(sound);
  }
  useTimeout(shown < frames ? Math.min(FRAME_MS, SEQUEL_MS / frames) : null, advance, [shown, frames]);
  return shown;
}
