import { useState } from 'preact/hooks';
import type { PuzzleSetView } from '../../shared/features/puzzles/library';
import type { Rule } from '../../shared/games/gomoku/board';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { say, t } from '../base/language';
import { Confirm } from '../ui/Confirm';
import { Button, Choice } from '../ui/controls';
import { pickFile } from '../ui/files';
import { openProblems } from './problem-files';
import { ruleName, solvedIn } from './words';

/** A click opens the first puzzle that is not solved. */
function SetRow({ set, onDelete }: { set: PuzzleSetView; onDelete?(): void }) {
  const { go } = useNavigation();
  const { id, title, outcomes } = set;
  const place = { set: id, index: Math.max(0, outcomes.indexOf(null)) };
  return (
    <li class="puzzle-set">
      <button type="button" class="set-progress" onClick={() => go({ kind: 'puzzles', place })}>
        <b class="clipped">{say(title)}</b>
        <span class="note">
          {solvedIn(set)} / {outcomes.length}
        </span>
        <progress max={outcomes.length} value={solvedIn(set)} aria-hidden="true" />
      </button>
      <Button look="quiet" onClick={() => go({ kind: 'puzzles', sheet: id })}>
        {t('Print', '打印')}
      </Button>
      {onDelete && (
        <Button look="quiet" label={t('Delete this set', '删除这个题集')} onClick={onDelete}>
          ✕
        </Button>
      )}
    </li>
  );
}

interface SetListProps {
  sets: PuzzleSetView[];
  rule: Rule;
  onRule(rule: Rule): void;
  onChanged(): void;
}

export function SetList({ sets, rule, onRule, onChanged }: SetListProps) {
  const { go } = useNavigation();
  const [toDelete, setToDelete] = useState<PuzzleSetView | null>(null);
  const rules = [...new Set(sets.flatMap((set) => set.rule ?? []))];
  const graded = sets.filter((set) => set.rule === rule);
  const own = sets.filter((set) => set.rule === null);
  return (
    <main class="page columns puzzle-sets">
      <section class="card stack">
        <div class="row wrap">
          <h2 class="grow">{t('From easy to hard', '由易到难')}</h2>
          <Choice
            hideLabel
            label={t('Rule', '规则')}
            options={rules.map((each) => [each, ruleName(each)] as const)}
            value={rule}
            onChange={onRule}
          />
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
        <p class="note">
          {t(
            'Review a game in Study to try its missed wins again. A teacher’s SGF file opens here with its answers hidden.',
            '在“研究”中分析整盘棋，就能重做错过的必胜。老师的 SGF 题目文件也可以在这里打开，答案不会显示。',
          )}
        </p>
        <Button onClick={() => pickFile((file) => openProblems(go, file))}>
          {t('Open a file of problems…', '打开题目文件…')}
        </Button>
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
