import { EXTRAS_PATH } from '../../shared/link/web-socket';

/* The first module of a page that is served to the network. In a browser older than iOS 15 or Chromium 90 it stops the
   page, and so leaves the notice that the HTML has for one. */

export const loadExtras = (): Promise<typeof import('./extras')> =>
  import(/* @vite-ignore */ location.origin + EXTRAS_PATH);

if (!CSS.supports('aspect-ratio', '1')) throw new Error('This browser is too old for Wuzi');
// In every browser, this came last of all that the extras add.
if (!Array.prototype.findLast) await loadExtras();
document.querySelector('.old-browser')?.remove();
