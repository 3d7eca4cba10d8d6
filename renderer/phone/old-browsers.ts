import { EXTRAS_PATH } from '../../shared/link/page-paths';

/* The first module of a page that is served to the network. In a browser older than iOS 15 or Chromium 90 it throws,
   which leaves the HTML's "too old" notice on the screen. */

export const loadExtras = (): Promise<typeof import('./extras')> =>
  import(/* @vite-ignore */ location.origin + EXTRAS_PATH);

if (!CSS.supports('aspect-ratio', '1')) throw new Error('This browser is too old for Wuzi');
// `findLast` is the newest of the polyfilled features in every browser, so a browser that has it needs none.
if (!Array.prototype.findLast) await loadExtras();
document.querySelector('.old-browser')?.remove();
