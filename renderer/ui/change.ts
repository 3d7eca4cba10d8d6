import { useEffect, useRef } from 'preact/hooks';

/** Calls `onChange` when `value` changes, but not on the first render. */
export function useChange<Value>(value: Value, onChange: (before: Value) => void): void {
  const last = useRef(value);
  useEffect(() => {
    const before = last.current;
    last.current = value;
    if (before !== value) onChange(before);
  }, [value]);
}
