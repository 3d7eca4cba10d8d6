import { useEffect, useRef } from 'preact/hooks';

/** Runs `react` when `value` has changed, but not when the screen first shows it. */
export function useChange<Value>(value: Value, react: (before: Value) => void): void {
  const last = useRef(value);
  useEffect(() => {
    const before = last.current;
    last.current = value;
    if (before !== value) react(before);
  }, [value]);
}
