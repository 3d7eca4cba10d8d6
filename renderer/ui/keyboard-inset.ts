import { useEffect } from 'preact/hooks';

/**
 * Keeps `--hidden-above` and `--hidden-below` at the heights of the page that an on-screen keyboard puts out of sight.
 * Safari does not resize the page for its keyboard: it covers the bottom, and scrolls the top away.
 */
export function useKeyboardInset(): void {
  useEffect(() => {
    const viewport = visualViewport;
    if (!viewport) return;
    const page = document.documentElement;
    const measure = (): void => {
      const isZoomed = viewport.scale > 1.01;
      const above = isZoomed ? 0 : viewport.offsetTop;
      const below = isZoomed ? 0 : Math.max(0, page.clientHeight - viewport.height - above);
      page.style.setProperty('--hidden-above', `${Math.round(above)}px`);
      page.style.setProperty('--hidden-below', `${Math.round(below)}px`);
      document.querySelector('[type=text]:focus, [type=password]:focus')?.scrollIntoView({ block: 'nearest' });
    };
    const listening = new AbortController();
    viewport.addEventListener('resize', measure, listening);
    viewport.addEventListener('scroll', measure, listening);
    return () => listening.abort();
  }, []);
}
