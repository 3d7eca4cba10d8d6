import { useLayoutEffect, useState } from 'preact/hooks';

/** A module whose code first runs when the calling component is shown; null until then. A failure is thrown. */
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
