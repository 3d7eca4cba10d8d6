import type { TableView } from '../../shared/table/view';
import { play, type Sound } from '../base/sound';
import { announce } from '../ui/announce';
import { useChange } from '../ui/change';

/** Sounds and announces each new move. */
export function useMoveEffects(table: TableView, sound: Sound, words: string): void {
  useChange(table.steps.length, (before) => {
    if (table.steps.length < before) return;
    play(sound);
    announce(words);
  });
}
