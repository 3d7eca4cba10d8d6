export * from './bridge';
export * from './navigation';
