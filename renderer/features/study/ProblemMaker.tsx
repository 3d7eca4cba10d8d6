import { useLayoutEffect, useState } from 'preact/hooks';
import { text } from '../../../shared/base';
import type { StudyView } from '../../../shared/features/study/view';
import { lineKey } from '../../../shared/games/gomoku/engine/assessment';
import { type Line, lineAfter, positionOf, stonesOnly } from '../../../shared/games/gomoku/position';
import { type AnswerCheck, answerIn, MAX_INSTRUCTIONS } from '../../../shared/games/gomoku/puzzles/puzzle';
import { ask, bridge, go, learn, usePage } from '../../app';
import { plural, say, sentences, t } from '../../base/language';
import { NO_OVERLAY, PLAY, StudyBoard, type Tool } from '../../games/gomoku/StudyBoard';
import { moveName, sideName } from '../../games/gomoku/scene';
import { useTreeKeys } from '../../games/gomoku/stepping';
import { BoardLayout } from '../../layout/BoardLayout';
import { MainBar } from '../../layout/TopBar';
import { Button, Labelled, Note, Select, Spinner, toast } from '../../ui';
import { refutationOf, usePuzzleSets } from '../puzzles';
import { editAt, SetUpControls } from './tools';
import { edit, step } from './view';

const BLACK_STONES: Tool = { kind: 'stone', color: 'black' };

/** The position that a problem begins in. */
type Start = Pick<StudyView, 'key' | 'node' | 'line' | 'annotation'>;

/**
 * The moves from the start to the position on show, so that a move which was tried and taken back is no part of it. It
 * is null if that position does not follow from the start.
 */
function movesFrom(start: Start, { key, line }: StudyView): string[] | null {
  const count = start.line.moves.length;
  const follows = key === start.key && lineKey(lineAfter(line, count)) === lineKey(start.line);
  return follows ? line.moves.slice(count) : null;
}

function checkWords(check: AnswerCheck): string {
  if (check.kind === 'unsound') {
    const { reason, move } = check;
    if (reason === 'illegal') return t(`${moveName(move)} is not allowed there.`, `${moveName(move)} 不能下。`);
    const headline = reason !== 'unproved' && t('This answer does not work.', '这个答案不成立。');
    return sentences(headline, refutationOf({ ...check, reason }));
  }
  const others = check.others.map(moveName).join(t(', ', '、'));
  return sentences(
    check.goal === 'win'
      ? t('This answer wins.', '这个答案能赢。')
      : t('This answer stops the threat.', '这个答案能守住。'),
    others
      ? t(`It is not the only one: a pupil may also start at ${others}.`, `但不是唯一解：学生从 ${others} 下起也算对。`)
      : t('The solver found no other first move.', '求解器没有找到别的第一手。'),
    !check.isComplete && t('Play it out, if pupils are to play it out too.', '想让学生下到最后，就把答案也下完。'),
  );
}

/** What the solver makes of an answer, or why it could not say. It is null until then, and for an empty answer. */
function useAnswerCheck(line: Line | undefined, answer: string[]): AnswerCheck | string | null {
  const [held, hold] = useState<{ key: string; check: AnswerCheck | string } | null>(null);
  const key = line && answer.length > 0 ? lineKey(line) + answer : null;
  useLayoutEffect(() => {
    if (!line || !key) return;
    let isCurrent = true;
    void bridge
      .call('checkAnswer', { line, answer })
      .then((found) => isCurrent && hold({ key, check: found.ok ? found.value : say(found.problem) }));
    return () => {
      isCurrent = false;
      void bridge.call('stopSolving');
    };
  }, [key]);
  return held?.key === key ? held.check : null;
}

const fails = (check: AnswerCheck | string | null): boolean =>
  typeof check === 'object' && check?.kind === 'unsound' && check.reason !== 'unproved';

function CheckResult({ check }: { check: AnswerCheck | string | null }) {
  if (!check)
    return <Spinner look="note answer-check">{t('The solver is checking the answer…', '求解器正在核对答案…')}</Spinner>;
  if (typeof check === 'string') return <p class="answer-check">{check}</p>;
  const isFlawless = check.kind === 'sound' && check.others.length === 0;
  return (
    <p class={`answer-check ${isFlawless ? 'flawless' : check.kind}`} role="status">
      {checkWords(check)}
    </p>
  );
}

const NEW_SET = '';

/** The set that problems go into. */
function useChosenSet(id: string | undefined) {
  const [known] = usePuzzleSets(usePage());
  const own = known?.sets.filter((set) => set.isEditable) ?? [];
  const set = own.find((each) => each.id === id);
  const choose = (chosen: string): void => go({ kind: 'study', making: { set: chosen || undefined } });
  const options = [
    ...own.map((each) => [each.id, say(each.title)] as const),
    [NEW_SET, t('A new set', '新题集')] as const,
  ];
  const count = set?.outcomes.length ?? 0;
  const card = (
    <section class="card row">
      <Select look="grow" label={t('Set', '题集')} options={options} value={set?.id ?? NEW_SET} onChange={choose} />
      <span class="note">{t(plural(count, 'problem'), `${count} 道题`)}</span>
      <Button onClick={() => (set ? learn({ kind: 'set', set: set.id }) : go({ kind: 'study' }))}>
        {t('Done', '完成')}
      </Button>
    </section>
  );
  const title = t(`My problems ${own.length + 1}`, `我的题目 ${own.length + 1}`);
  return { card, into: set ? { set: set.id } : { title }, choose };
}

/** Study while a teacher makes problems: a position, its task and its answer, and then the next. */
export function ProblemMaker({ view, set }: { view: StudyView; set: string | undefined }) {
  const { card, into, choose } = useChosenSet(set);
  const [stones, setStones] = useState<Tool>(BLACK_STONES);
  const [held, setStart] = useState<Start | null>(null);
  const [task, setTask] = useState('');
  const [isAdding, setAdding] = useState(false);
  const moves = held && movesFrom(held, view);
  const start = moves && held;
  const answer = answerIn(moves ?? []);
  const check = useAnswerCheck(start?.line, answer);
  const tool = start ? PLAY : stones;
  const { toMove: mover, cells } = positionOf(start?.line ?? view.line);
  // A game or a file that a position is taken from is not cleared, and keeps its rule.
  const isScratch = (start ?? view).line.moves.length === 0 && view.title === '';
  const takeBack = (): unknown => moves?.length && step('back');
  useTreeKeys(
    (direction) => direction === 'back' && takeBack(),
    () => {},
    (change) => change.kind !== 'remove' && edit(change),
  );

  async function backToPosition({ node }: Start): Promise<void> {
    await step({ node });
    setStart(null);
  }
  async function add(from: Start): Promise<void> {
    const {
      line,
      annotation: { labels, marks },
    } = from;
    setAdding(true);
    const added = await ask('addProblem', { line, answer, labels, marks, instructions: task, into });
    if (added.ok) {
      const number = added.value.index + 1;
      toast(text(`Added as problem ${number}`, `已添加为第 ${number} 题`), 'done');
      choose(added.value.set);
      setTask('');
      setStones(BLACK_STONES);
      await backToPosition(from);
      await (isScratch ? edit({ kind: 'clear' }) : ask('openStudy', { size: line.size, rule: line.rule }));
    }
    setAdding(false);
  }

  const shown = start ? { ...stonesOnly(start.line), moves: moves ?? [] } : view.line;
  const overlay = moves?.length ? NO_OVERLAY : { ...NO_OVERLAY, ...view.annotation };
  const board = (
    <StudyBoard
      line={shown}
      numbered={start !== null}
      overlay={overlay}
      orientation={view.orientation}
      tool={tool}
      onPick={(point) => edit(editAt(point, tool, view))}
    />
  );
  return (
    <div class="study">
      <MainBar />
      <BoardLayout board={board} aspectRatio={1}>
        {card}
        <section class="card prompt attention column tool-card" aria-label={t('The problem', '题目')}>
          {start ? (
            <>
              <h2>{t('2. Play the answer', '2. 下出答案')}</h2>
              {answer.length === 0 ? (
                <Note
                  en={`${sideName(mover)} starts. Play both sides’ moves.`}
                  zh={`${sideName(mover)}先下，双方的着法都由你来下。`}
                />
              ) : (
                <>
                  <p class="answer">{t('Answer: ', '答案：') + answer.map(moveName).join(' ')}</p>
                  <CheckResult check={check} />
                </>
              )}
              <div class="actions">
                <Button label={t('Take back', '退一手')} disabled={!moves?.length} onClick={takeBack} />
                <Button label={t('Change the position', '修改局面')} onClick={() => backToPosition(start)} />
              </div>
            </>
          ) : (
            <>
              <h2>{t('1. Set up the position', '1. 摆出局面')}</h2>
              {stones.kind === 'stone' && (
                <SetUpControls view={view} mover={mover} keepsRule={!isScratch} tool={stones} onTool={setStones} />
              )}
            </>
          )}
          <Labelled label={t('The task, as your pupils will read it', '给学生看的题目要求')}>
            <textarea
              maxLength={MAX_INSTRUCTIONS}
              value={task}
              onInput={({ currentTarget }) => setTask(currentTarget.value)}
            />
          </Labelled>
          {start ? (
            <Button
              look={fails(check) ? '' : 'primary'}
              label={fails(check) ? t('Add it anyway', '仍然添加') : t('Add as a problem', '添加为题目')}
              disabled={!check || isAdding}
              onClick={() => add(start)}
            />
          ) : (
            <Button
              look="primary"
              label={t('Next: play the answer', '下一步：下出答案')}
              disabled={!cells.some(Boolean) || isAdding}
              onClick={() => setStart(view)}
            />
          )}
        </section>
      </BoardLayout>
    </div>
  );
}
