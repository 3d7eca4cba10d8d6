import { useState } from 'preact/hooks';
import type { PuzzleSetView, SetEdit } from '../../../shared/features/puzzles';
import type { Line } from '../../../shared/games/gomoku/position';
import { type Exercise, MAX_INSTRUCTIONS, MAX_SET_TITLE } from '../../../shared/games/gomoku/puzzles/puzzle';
import { USUAL_GOMOKU } from '../../../shared/games/gomoku/settings';
import { ask, bridge, go, learn } from '../../app';
import { dotted, plural, say, t } from '../../base/language';
import { moveName, ruleName } from '../../games/gomoku/scene';
import { MainBar } from '../../layout/TopBar';
import { Button, Confirm, CrossButton, IconButton, Note, SettingField, saveFile } from '../../ui';
import { Thumbnail, taskOf, useLatest } from '../puzzles';

/** More rows than this are shown on request, as each has a picture to draw. */
const PAGE = 50;

/** Goes to Study with an empty board, to make problems for that set or for a new one. */
export async function makeProblems(
  set?: string,
  { size, rule }: Pick<Line, 'size' | 'rule'> = USUAL_GOMOKU,
): Promise<void> {
  const opened = await ask('openStudy', { size, rule });
  if (opened.ok) go({ kind: 'study', making: { set } });
}

interface ProblemRowProps {
  exercise: Exercise;
  index: number;
  isLast: boolean;
  onEdit(edit: SetEdit): void;
  onRemove(): void;
}

function ProblemRow({ exercise, index, isLast, onEdit, onRemove }: ProblemRowProps) {
  const { title, instructions, position, answer } = exercise;
  const name = t(`Problem ${index + 1}`, `第 ${index + 1} 题`);
  const move = (by: number) => () => onEdit({ kind: 'move', index, to: index + by });
  const answerWords = answer.length > 0 && t('Answer: ', '答案：') + answer.map(moveName).join(' ');
  return (
    <li aria-label={name}>
      <Thumbnail position={position} />
      <div class="grow stack tight">
        <p>
          <b>{title ? `${index + 1}. ${title}` : name}</b>{' '}
          <span class="note">{dotted(taskOf(exercise), ruleName(position.rule), answerWords)}</span>
        </p>
        <textarea
          key={instructions}
          aria-label={t('Task', '题目要求')}
          placeholder={t('The task, as your pupils will read it', '给学生看的题目要求')}
          maxLength={MAX_INSTRUCTIONS}
          defaultValue={instructions}
          onChange={({ currentTarget }) => onEdit({ kind: 'task', index, instructions: currentTarget.value })}
        />
      </div>
      <IconButton path="M5 12.5l5-5 5 5" label={t('Move up', '上移')} disabled={index === 0} onClick={move(-1)} />
      <IconButton path="M5 7.5l5 5 5-5" label={t('Move down', '下移')} disabled={isLast} onClick={move(1)} />
      <CrossButton label={t('Delete this problem', '删除这道题')} onClick={onRemove} />
    </li>
  );
}

/** One of the player's own sets, with its answers: to rename, reorder, try, print and save. */
export function SetScreen({ set, onChanged }: { set: PuzzleSetView; onChanged(): void }) {
  const { id } = set;
  const title = say(set.title);
  const load = () => bridge.call('problemsOf', id);
  const { value: exercises, request } = useLatest(id, load, () => learn());
  const [toDelete, setToDelete] = useState<number | 'set' | null>(null);
  const [shown, setShown] = useState(PAGE);
  if (!exercises) return <MainBar />;

  async function edit(change: SetEdit): Promise<void> {
    await ask('editSet', { set: id, edit: change });
    onChanged();
    await request(load());
  }
  async function save(): Promise<void> {
    const sgf = await ask('exportSet', id);
    if (sgf.ok) saveFile(`${title}.sgf`, sgf.value);
  }
  const remove = (doomed: number | 'set') =>
    doomed === 'set' ? ask('deletePuzzles', id).then(() => learn()) : edit({ kind: 'remove', index: doomed });
  const isEmpty = exercises.length === 0;
  const count = t(plural(exercises.length, 'problem'), `${exercises.length} 道题`);
  return (
    <>
      <MainBar />
      <main class="page columns own-set">
        <section class="card">
          {isEmpty && <Note en="This set has no problems yet." zh="这个题集还没有题目。" />}
          <ol class="list flush">
            {exercises.slice(0, shown).map((exercise, index) => (
              <ProblemRow
                key={index}
                exercise={exercise}
                index={index}
                isLast={index === exercises.length - 1}
                onEdit={edit}
                onRemove={() => setToDelete(index)}
              />
            ))}
          </ol>
          {shown < exercises.length && (
            <Button label={t('Show more', '显示更多')} onClick={() => setShown(shown + PAGE)} />
          )}
        </section>
        <section class="card stack">
          <SettingField
            label={t('The set’s name', '题集名称')}
            value={title}
            maxLength={MAX_SET_TITLE}
            onChange={(typed) => edit({ kind: 'rename', title: typed })}
          />
          <p class="note">{count}</p>
          <Button
            look="primary"
            disabled={isEmpty}
            onClick={() => learn({ kind: 'puzzle', place: { set: id, index: 0 }, isTrial: true })}
          >
            {t('Try it as a pupil', '以学生身份试做')}
          </Button>
          <Button label={t('Add problems', '继续出题')} onClick={() => makeProblems(id, exercises.at(-1)?.position)} />
          <div class="actions">
            <Button label={t('Save as SGF…', '保存为 SGF…')} disabled={isEmpty} onClick={save} />
            <Button label={t('Print…', '打印…')} disabled={isEmpty} onClick={() => learn({ kind: 'sheet', set: id })} />
          </div>
          <Note
            en="A pupil opens the file from Learn, and solves the problems there."
            zh="学生在“学棋”里打开这个文件，就可以做题。"
          />
          <Button look="danger" label={t('Delete this set', '删除这个题集')} onClick={() => setToDelete('set')} />
        </section>
      </main>
      {toDelete !== null && (
        <Confirm
          title={
            toDelete === 'set' ? t('Delete this set?', '删除这个题集？') : t('Delete this problem?', '删除这道题？')
          }
          detail={toDelete === 'set' ? dotted(title, count) : t(`Problem ${toDelete + 1}`, `第 ${toDelete + 1} 题`)}
          action={t('Delete', '删除')}
          onConfirm={() => remove(toDelete)}
          onClose={() => setToDelete(null)}
        />
      )}
    </>
  );
}
