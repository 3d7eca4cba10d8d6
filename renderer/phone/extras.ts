import './polyfills';
import dialogPolyfill from 'dialog-polyfill';

/* A separate script that is loaded on demand: polyfills for iOS 15 and Chromium 90, and NoSleep. */

export { default as NoSleep } from 'nosleep.js';

if (!window.HTMLDialogElement) {
  Object.assign(HTMLUnknownElement.prototype, {
    showModal(this: HTMLDialogElement): void {
      dialogPolyfill.forceRegisterDialog(this);
      this.showModal();
    },
  });
}
