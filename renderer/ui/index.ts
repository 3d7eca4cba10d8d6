/* The toolkit that the screens are built from. `canvas` and `QrCode` are imported by name, as few screens draw. */

export * from './controls';
export * from './dialogs';
export * from './effects';
export * from './feedback';
export * from './files';
export * from './NumberTable';
export * from './scrolling';
export * from './Tabs';
export * from './text';
export * from './viewport';
