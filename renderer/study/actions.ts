import type { Edit } from '../../shared/features/study/requests';
import { ask } from '../app/bridge';

/** Edits the node on show, or else `at`. */
export const edit = (change: Edit, at?: { key: string; node: number }): Promise<unknown> =>
  ask('editStudy', { edit: change, at });

export const step = (to: StudyStep): Promise<unknown> => ask('stepStudy', to);
