import { useEffect, useRef } from 'preact/hooks';
import type { TableView } from '../../shared/table/view';
import { play, type Sound } from '../sound';

/** Says something to a screen reader. */
export function announce(words: string): void {
  const region = document.getElementById('announcer');
  if (region) region.textContent = words;
}

/** Runs `react` when `value` has changed, but not when the screen first shows it. */
export function useChange<Value>(value: Value, react: (before: Value) => void): void {
  const last = useRef(value);
  useEffect(() => {
    const before = last.current;
    last.current = value;
    if (before !== value) react(before);
  }, [value]);
}

/** Sounds and announces each new move. */
export function useMoveEffects(table: TableView, sound: Sound, words: string): void {
  useChange(table.steps.length, (before) => {
    if (table.steps.length < before) return;
    play(sound);
    announce(words);
  });
}
