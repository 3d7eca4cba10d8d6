import { useState } from 'preact/hooks';
import { text } from '../../../shared/base';
import type { PuzzleSetView } from '../../../shared/features/puzzles/library';
import { ask, go } from '../../app';
import { say, t } from '../../base/language';
import { Button, Confirm, CrossButton, Note, pickFile, readBase64, toast, useListeners } from '../../ui';
import { PuzzleSets, SetRow } from './PuzzleSets';
import { WorksheetScreen } from './WorksheetScreen';

const MAX_PUZZLE_FILE_MB = 5;
const TOO_LARGE = text(
  `This is larger than ${MAX_PUZZLE_FILE_MB} MB, the limit for a file of problems.`,
  `文件超过了题目文件的大小上限 ${MAX_PUZZLE_FILE_MB} MB。`,
);

/** Adds a file's problems as a set, and opens the first. */
function openProblems(file: File): void {
  async function add(base64: string): Promise<void> {
    const added = await ask('importPuzzles', { name: file.name, base64 });
    if (added.ok) go({ kind: 'puzzles', place: added.value });
  }
  if (file.size > MAX_PUZZLE_FILE_MB * 2 ** 20) toast(TOO_LARGE);
  else readBase64(file, add);
}

/** A file that is dropped here opens as puzzles, and not in Study, which would show its answers. */
function useProblemDrops(): void {
  function onDrop(event: DragEvent): void {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    openProblems(file);
  }
  useListeners((options) => document.addEventListener('drop', onDrop, options), []);
}

const PrintButton = ({ set }: { set: PuzzleSetView }) => (
  <Button look="quiet" label={t('Print', '打印')} onClick={() => go({ kind: 'puzzles', sheet: set.id })} />
);

function OwnSets({ sets, onChanged }: { sets: PuzzleSetView[]; onChanged(): void }) {
  const [toDelete, setToDelete] = useState<PuzzleSetView | null>(null);
  return (
    <section class="card stack">
      <h2>{t('Your own', '我的题目')}</h2>
      <ul hidden={sets.length === 0}>
        {sets.map((set) => (
          <SetRow key={set.id} set={set}>
            <PrintButton set={set} />
            <CrossButton label={t('Delete this set', '删除这个题集')} onClick={() => setToDelete(set)} />
          </SetRow>
        ))}
      </ul>
      <Note
        en="Review a game in Study to try its missed wins again. A teacher’s SGF file opens here with its answers hidden."
        zh="在“研究”中分析整盘棋，就能重做错过的必胜。老师的 SGF 题目文件也可以在这里打开，答案不会显示。"
      />
      <Button label={t('Open a file of problems…', '打开题目文件…')} onClick={() => pickFile(openProblems)} />
      {toDelete && (
        <Confirm
          title={t('Delete this set?', '删除这个题集？')}
          detail={say(toDelete.title)}
          action={t('Delete', '删除')}
          onConfirm={() => ask('deletePuzzles', toDelete.id).then(onChanged)}
          onClose={() => setToDelete(null)}
        />
      )}
    </section>
  );
}

/** The window's puzzles, which include the player's own sets and can be printed. */
export function Puzzles() {
  useProblemDrops();
  return (
    <PuzzleSets
      actionsOf={(set) => <PrintButton set={set} />}
      ownSets={(sets, reload) => <OwnSets sets={sets} onChanged={reload} />}
      worksheet={(set) => <WorksheetScreen key={set.id} set={set} />}
    />
  );
}
