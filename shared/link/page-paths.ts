/** The page that shows a hall on a big screen. */
export const PROJECTOR_PATH = '/projector';

/** The scripts that a page loads when it needs them: polyfills, and the computer player. */
export const EXTRAS_PATH = '/extras.js';
export const ENGINE_PATH = '/engine.js';

/** Gives a file's length before compression, which a page needs in order to show the progress of a download. */
export const PLAIN_LENGTH_HEADER = 'X-Plain-Length';
