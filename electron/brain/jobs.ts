import type { Review } from '../../shared/app/machine';
import type { Line } from '../../shared/gomoku/position';
import type { MoveJob } from '../../shared/session/context';

export type Job = ({ kind: 'move' } & MoveJob) | { kind: 'review'; line: Line };

export type Reply = { move: string } | { review: Review };
