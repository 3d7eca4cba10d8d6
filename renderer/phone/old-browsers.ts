import 'core-js/es/array/at';
import 'core-js/es/array/find-last';
import 'core-js/es/array/find-last-index';
import 'core-js/es/object/has-own';
import 'core-js/es/string/at';

/* The first module of a page that is served to the network. It adds what iOS 15 and Chromium 90 lack. In a browser that
   is older still, it stops the page, and so leaves the notice that the HTML has for one. */

if (!CSS.supports('aspect-ratio', '1')) throw new Error('This browser is too old for Wuzi');
document.querySelector('.old-browser')?.remove();
