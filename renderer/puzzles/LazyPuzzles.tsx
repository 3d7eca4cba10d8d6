import type { FunctionComponent } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { MainBar } from '../layout/TopBar';

type Loaded = { Puzzles: FunctionComponent } | { error: unknown };

/** The puzzles' only entrance. Their code first runs here. */
export function LazyPuzzles() {
  const [loaded, setLoaded] = useState<Loaded | null>(null);
  useLayoutEffect(() => void import('./Puzzles').then(setLoaded, (error) => setLoaded({ error })), []);
  if (loaded && 'error' in loaded) throw loaded.error;
  return loaded ? <loaded.Puzzles /> : <MainBar />;
}
