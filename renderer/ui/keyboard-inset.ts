import { useLayoutEffect } from 'preact/hooks';

/**
 * Keeps `--hidden-above` and `--hidden-below` at the heights of the page that an on-screen keyboard puts out of sight.
 * Safari does not resize the page for its keyboard: it covers the bottom, and scrolls the top away. `--page-height` is
 * the page without the browser's own bars, for which an old browser has no unit.
 */
export function useKeyboardInset(): void {
  useLayoutEffect(() => {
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
    const listening = new AbortController();
    viewport.addEventListener('resize', measure, listening);
    viewport.addEventListener('scroll', measure, listening);
    return () => listening.abort();
  }, []);
}
