import type { Argument } from '../../shared/app/bridge';
import type { Edit } from '../../shared/app/gomoku/study/edit';
import { ask } from '../app/bridge';

/** Edits the node on show, or else `at`. */
export const edit = (change: Edit, at?: Argument<'editStudy'>['at']): Promise<unknown> =>
  ask('editStudy', { edit: change, at });

export const step = (to: Argument<'stepStudy'>): Promise<unknown> => ask('stepStudy', to);
