import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Calls `onChange` when `value` changes, but not on the first render. */
export function useChange<Value>(value: Value, onChange: (before: Value) => void): void {
  const last = useRef(value);
  useEffect(() => {
    const before = last.current;
    last.current = value;
    if (before !== value) onChange(before);
  }, [value]);
}

export function useRerender(): () => void {
  const [, setCount] = useState(0);
  return () => setCount((count) => count + 1);
}

/** Calls `run` after `ms`, unless that is null. As in `useEffect`, the wait restarts when one of `inputs` changes. */
export function useTimeout(ms: number | null, run: () => void, inputs?: unknown[]): void {
  useEffect(() => {
    if (ms === null) return;
    const timer = setTimeout(run, ms);
    return () => clearTimeout(timer);
  }, inputs);
}

/** A layout effect whose clean-up removes the event listeners that `listen` adds with the given signal. */
export function useListeners(listen: (options: { signal: AbortSignal }) => void, inputs?: unknown[]): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    listen({ signal: listening.signal });
    return () => listening.abort();
  }, inputs);
}

/**
 * Listens for keys on a screen where the arrow keys step through moves. `isOnRadio` is true if a radio group was
 * reached with the Tab key and should keep its arrow keys. After a click on the group, they still step through moves.
 */
export function useStepKeys(onKeyDown: (event: KeyboardEvent, target: HTMLElement, isOnRadio: boolean) => void): void {
  const tabbing = useRef(false);
  function onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (event.key === 'Tab') tabbing.current = true;
    onKeyDown(event, target, tabbing.current && target.matches('[type=radio]'));
  }
  function onPointerDown(): void {
    tabbing.current = false;
  }
  useListeners((options) => {
    addEventListener('keydown', onKey, options);
    addEventListener('pointerdown', onPointerDown, options);
  });
}

/** How to close each thing that is open over a screen, the topmost last. Dialogs close themselves. */
const layers: { current(): void }[] = [];

/** Says whether there was anything to close. */
export function closeTopLayer(): boolean {
  const top = layers.at(-1);
  top?.current();
  return top !== undefined;
}

/** It runs before a screen's own keys, which leave alone an Escape that has closed something. */
function onEscape(event: KeyboardEvent): void {
  const isOurs = event.key === 'Escape' && !document.querySelector('dialog.modal[open]');
  if (isOurs && closeTopLayer()) event.preventDefault();
}

/** Has Escape call `close` while `isOpen`, unless something has opened over it since. */
export function useEscape(isOpen: boolean, close: () => void): void {
  const layer = useRef(close);
  layer.current = close;
  useLayoutEffect(() => {
    if (!isOpen) return;
    layers.push(layer);
    addEventListener('keydown', onEscape, { capture: true });
    return () => void layers.splice(layers.indexOf(layer), 1);
  }, [isOpen]);
}

/** Loads a module when the calling component is first shown. It is null until then, and a failure to load is thrown. */
export function useModule<Module>(load: () => Promise<Module>): Module | null {
  const [loaded, setLoaded] = useState<{ module: Module } | { error: unknown } | null>(null);
  useLayoutEffect(() => {
    load().then(
      (module) => setLoaded({ module }),
      (error) => setLoaded({ error }),
    );
  }, []);
  if (loaded && 'error' in loaded) throw loaded.error;
  return loaded?.module ?? null;
}
