export { AttemptScreen } from './AttemptScreen';
export { GradesCard, MomentsCard, SetTile, Thumbnail, usePuzzleSets } from './cards';
export { useLatest, Waiting } from './solver';
export { refutationOf, taskOf } from './words';
