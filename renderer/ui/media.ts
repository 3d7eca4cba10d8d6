import { useLayoutEffect, useState } from 'preact/hooks';

/**
 * Whether a media query matches now. The component is rendered again when that changes. The build does not rewrite a
 * query in a script, so it must use `min-` and `max-`, as an old browser knows no `<`.
 */
export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useLayoutEffect(() => {
    const list = matchMedia(query);
    list.onchange = () => setMatches(list.matches);
    return () => {
      list.onchange = null;
    };
  }, [query]);
  return matches;
}

/** A phone, or a window as small as one. The style sheets use the same query. */
export const useCompact = (): boolean => useMedia('(max-width: 639.9px), (max-height: 479.9px)');

/** The device can be touched, though it may have a mouse too. */
export const useTouchScreen = (): boolean => useMedia('(any-pointer: coarse)');
