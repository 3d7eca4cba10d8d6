import { useState } from 'preact/hooks';
import { text } from '../../../shared/base';
import type { PuzzleSetView } from '../../../shared/features/puzzles';
import { ask, learn } from '../../app';
import { t } from '../../base/language';
import { Button, Modal, pickFile, readBase64, toast, useListeners } from '../../ui';
import { Learn, type SetParts } from '../learn';
import { SetTile } from '../puzzles';
import { makeProblems, SetScreen } from './SetScreen';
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
    if (added.ok) learn({ kind: 'puzzle', place: added.value });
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

function Tools({ sets }: { sets: PuzzleSetView[] }) {
  const [isChoosing, setChoosing] = useState(false);
  const printable = sets.filter(({ outcomes }) => outcomes.length > 0);
  return (
    <>
      <Button look="link" label={t('Make a set…', '自己出题…')} onClick={() => makeProblems()} />
      <Button look="link" label={t('Open a file…', '打开文件…')} onClick={() => pickFile(openProblems)} />
      <Button look="link" label={t('Print…', '打印…')} onClick={() => setChoosing(true)} />
      {isChoosing && (
        <Modal wide title={t('Which set do you want to print?', '要打印哪个题集？')} onClose={() => setChoosing(false)}>
          <div class="set-tiles">
            {printable.map((set) => (
              <SetTile key={set.id} set={set} onClick={() => learn({ kind: 'sheet', set: set.id })} />
            ))}
          </div>
        </Modal>
      )}
    </>
  );
}

function OwnSets({ sets }: { sets: PuzzleSetView[] }) {
  if (sets.length === 0) return null;
  return (
    <>
      <h3 class="label">{t('Your own sets', '我的题集')}</h3>
      <ul class="set-tiles own-sets">
        {sets.map((set) => (
          <li key={set.id}>
            <SetTile set={set} />
            <Button look="link" onClick={() => learn({ kind: 'set', set: set.id })}>
              {t('Edit', '编辑')}
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}

const SET_PARTS: SetParts = {
  tools: (sets) => <Tools sets={sets} />,
  ownSets: (sets) => <OwnSets sets={sets} />,
  screen: (kind, set, reload) =>
    kind === 'set' ? (
      <SetScreen key={set.id} set={set} onChanged={reload} />
    ) : (
      <WorksheetScreen key={set.id} set={set} />
    ),
};

/** The window's Learn, in which sets can also be made, opened from a file and printed. */
export function WindowLearn() {
  useProblemDrops();
  return <Learn parts={SET_PARTS} />;
}
