import type { MoveJob } from '../../shared/app/engine';
import type { Review } from '../../shared/app/machine';
import type { Line } from '../../shared/games/gomoku/position';

export type Job = ({ kind: 'move' } & MoveJob) | { kind: 'review'; line: Line };

export type Reply = { move: string } | { review: Review };
