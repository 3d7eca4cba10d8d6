/* `hash` and `threads` are imported by name, as each brings a library with it. */

export * from './defer';
export * from './limits';
export * from './random';
export * from './result';
export * from './schema';
export * from './text';
export * from './world';
