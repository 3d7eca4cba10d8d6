import { useLayoutEffect, useState } from 'preact/hooks';

/** Whether a media query matches now. The component is rendered again when that changes. */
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
export const useCompact = (): boolean => useMedia('(width < 640px), (height < 480px)');

/** The device can be touched, though it may have a mouse too. */
export const useTouchScreen = (): boolean => useMedia('(any-pointer: coarse)');
