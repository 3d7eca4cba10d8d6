import 'core-js/es/array/at';
import 'core-js/es/array/find-last';
import 'core-js/es/array/find-last-index';
import 'core-js/es/object/has-own';
import 'core-js/es/string/at';
import dialogPolyfill from 'dialog-polyfill';

/* A script of its own, for what a page needs only in an old browser or later on. It adds what iOS 15 and Chromium 90 lack. */

export { default as NoSleep } from 'nosleep.js';

if (!window.HTMLDialogElement) {
  Object.assign(HTMLUnknownElement.prototype, {
    showModal(this: HTMLDialogElement): void {
      dialogPolyfill.forceRegisterDialog(this);
      this.showModal();
    },
  });
}
