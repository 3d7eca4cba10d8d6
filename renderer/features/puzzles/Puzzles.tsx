import { useLayoutEffect, useState } from 'preact/hooks';
import { text } from '../../../shared/base';
import type { PuzzleSetView } from '../../../shared/features/puzzles/library';
import type { Rule } from '../../../shared/games/gomoku/board';
import { ask, go, useApp, usePage } from '../../app';
import { say, t } from '../../base/language';
import { ruleName } from '../../games/gomoku/scene';
import { MainBar } from '../../layout/TopBar';
import { Button, Choice, Confirm, CrossButton, Note, pickFile, readBase64, toast, useListeners } from '../../ui';
import { AttemptScreen } from './AttemptScreen';
import { WorksheetScreen } from './WorksheetScreen';
import { solvedIn } from './words';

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

/** A click opens the first puzzle that is not solved. */
function SetRow({ set, onDelete }: { set: PuzzleSetView; onDelete?(): void }) {
  const { id, title, outcomes } = set;
  const place = { set: id, index: Math.max(0, outcomes.indexOf(null)) };
  return (
    <li class="puzzle-set row">
      <Button look="entry set-progress" onClick={() => go({ kind: 'puzzles', place })}>
        <b class="clipped">{say(title)}</b>
        <span class="note">
          {solvedIn(set)} / {outcomes.length}
        </span>
        <progress max={outcomes.length} value={solvedIn(set)} aria-hidden="true" />
      </Button>
      <Button look="quiet" label={t('Print', '打印')} onClick={() => go({ kind: 'puzzles', sheet: id })} />
      {onDelete && <CrossButton label={t('Delete this set', '删除这个题集')} onClick={onDelete} />}
    </li>
  );
}

interface SetListProps {
  sets: PuzzleSetView[];
  rule: Rule;
  onRule(rule: Rule): void;
  onChanged(): void;
}

function SetList({ sets, rule, onRule, onChanged }: SetListProps) {
  const [toDelete, setToDelete] = useState<PuzzleSetView | null>(null);
  const rules = [...new Set(sets.flatMap((set) => set.rule ?? []))];
  const options = rules.map((each) => [each, ruleName(each)] as const);
  const graded = sets.filter((set) => set.rule === rule);
  const own = sets.filter((set) => set.rule === null);
  return (
    <main class="page columns">
      <section class="card stack">
        <div class="row wrap">
          <h2 class="grow">{t('From easy to hard', '由易到难')}</h2>
          <Choice hideLabel label={t('Rule', '规则')} options={options} value={rule} onChange={onRule} />
        </div>
        <ul>
          {graded.map((set) => (
            <SetRow key={set.id} set={set} />
          ))}
        </ul>
      </section>
      <section class="card stack">
        <h2>{t('Your own', '我的题目')}</h2>
        <ul hidden={own.length === 0}>
          {own.map((set) => (
            <SetRow key={set.id} set={set} onDelete={() => setToDelete(set)} />
          ))}
        </ul>
        <Note
          en="Review a game in Study to try its missed wins again. A teacher’s SGF file opens here with its answers hidden."
          zh="在“研究”中分析整盘棋，就能重做错过的必胜。老师的 SGF 题目文件也可以在这里打开，答案不会显示。"
        />
        <Button label={t('Open a file of problems…', '打开题目文件…')} onClick={() => pickFile(openProblems)} />
      </section>
      {toDelete && (
        <Confirm
          title={t('Delete this set?', '删除这个题集？')}
          detail={say(toDelete.title)}
          action={t('Delete', '删除')}
          onConfirm={() => ask('deletePuzzles', toDelete.id).then(onChanged)}
          onClose={() => setToDelete(null)}
        />
      )}
    </main>
  );
}

/** The list of sets, one puzzle, or a sheet to print, depending on the current `Page`. */
export function Puzzles() {
  const { game } = useApp().preferences;
  const page = usePage();
  const { place, sheet } = page.kind === 'puzzles' ? page : { place: undefined, sheet: undefined };
  const [rule, setRule] = useState<Rule>('rule' in game && game.rule === 'renju' ? 'renju' : 'freestyle');
  const [sets, setSets] = useState<PuzzleSetView[] | null>(null);
  const load = (): void => void ask('puzzleSets').then((answer) => answer.ok && setSets(answer.value));
  const chosen = place?.set ?? sheet;
  const set = sets?.find(({ id }) => id === chosen);
  // Loading the sets cancels the solver's work, so it is skipped while a puzzle or a worksheet is opening.
  useLayoutEffect(() => {
    if (!set) load();
  }, [page]);
  useProblemDrops();

  if (set && place) return <AttemptScreen set={set} place={place} onSolved={load} />;
  if (set) return <WorksheetScreen key={set.id} set={set} />;
  return (
    <>
      <MainBar />
      {sets && !chosen && <SetList sets={sets} rule={rule} onRule={setRule} onChanged={load} />}
    </>
  );
}
