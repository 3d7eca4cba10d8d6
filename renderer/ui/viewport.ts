import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useListeners } from './effects';

/**
 * Whether a media query matches now. The component is rendered again when that changes. The build does not rewrite a
 * query in a script, so it must use `min-` and `max-`, as old browsers do not support `<`.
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

/** How a screen with a board is arranged: for a wide window, or for a phone held upright or on its side. */
type ScreenShape = 'wide' | 'upright' | 'sideways';

/** This also matches a tablet, a tall window, and an upright phone whose keyboard leaves it wider than it is high. */
const UPRIGHT = '(max-aspect-ratio: 4/5), (max-width: 539.9px), (max-width: 639.9px) and (min-height: 480px)';

export function useShape(): ScreenShape {
  const isUpright = useMedia(UPRIGHT);
  const isCompact = useCompact();
  if (isUpright) return 'upright';
  return isCompact ? 'sideways' : 'wide';
}

export interface Size {
  width: number;
  height: number;
}

/** The content size of an element, in CSS pixels. It is 0 by 0 until the element has been laid out. */
export function useSize<Element extends HTMLElement>(): [RefObject<Element | null>, Size] {
  const element = useRef<Element>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, size];
}

/**
 * Keeps `--hidden-above` and `--hidden-below` at the heights of the page that an on-screen keyboard puts out of sight.
 * Safari does not resize the page for its keyboard: it covers the bottom, and scrolls the top away. `--page-height` is
 * the page without the browser's own bars, as old browsers have no CSS unit for that.
 */
export function useKeyboardInset(): void {
  useListeners((options) => {
    const viewport = visualViewport;
    if (!viewport) return;
    const page = document.documentElement;
    const measure = (): void => {
      const isZoomed = viewport.scale > 1.01;
      const above = isZoomed ? 0 : viewport.offsetTop;
      const below = isZoomed ? 0 : Math.max(0, page.clientHeight - viewport.height - above);
      page.style.setProperty('--page-height', `${page.clientHeight}px`);
      page.style.setProperty('--hidden-above', `${Math.round(above)}px`);
      page.style.setProperty('--hidden-below', `${Math.round(below)}px`);
      document.querySelector('[type=text]:focus, [type=password]:focus')?.scrollIntoView({ block: 'nearest' });
    };
    measure();
    viewport.addEventListener('resize', measure, options);
    viewport.addEventListener('scroll', measure, options);
  }, []);
}
