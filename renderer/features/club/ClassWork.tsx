import { useState } from 'preact/hooks';
import { text } from '../../../shared/base';
import type { OrganiserView, WorkRow } from '../../../shared/features/organiser';
import { isDone, PROGRESS } from '../../../shared/protocol/club';
import { ask, bridge, go, useAnswer } from '../../app';
import { byName, dayOf, dotted, plural, say, t } from '../../base/language';
import { ruleName } from '../../games/gomoku/scene';
import { RecordRow } from '../../games/lists';
import { Button, Modal, Note, Scroller, toast } from '../../ui';
import { Thumbnail, usePuzzleSets } from '../puzzles';
import { BackButton, useOrganiserPage } from './navigation';

const HARDEST_SHOWN = 3;

export function SetToClassDialog({ onClose }: { onClose(): void }) {
  const [known] = usePuzzleSets(null);
  const sets = known?.sets.filter(({ isGiven, outcomes }) => !isGiven && outcomes.length > 0) ?? [];
  const rules = [null, ...new Set(sets.flatMap(({ rule }) => rule ?? []))];
  async function give(id: string): Promise<void> {
    if (!(await ask('setToClass', id)).ok) return;
    onClose();
    toast(text('Set to the class', '已布置'), 'done');
  }
  return (
    <Modal wide title={t('Set to the class', '布置题目')} closeLabel={t('Cancel', '取消')} onClose={onClose}>
      {rules.map((rule) => (
        <section key={rule} class="stack tight">
          <h3 class="label">{rule ? ruleName(rule) : t('Your own sets', '我的题集')}</h3>
          {!rule && sets.every((set) => set.rule) && (
            <Note en="Make one in Learn, or in Study." zh="可以在“学棋”或“研究”里自己出题。" />
          )}
          <div class="set-tiles">
            {sets
              .filter((set) => set.rule === rule)
              .map(({ id, title, outcomes }) => (
                <Button key={id} look="entry set-tile" onClick={() => give(id)}>
                  <b>{say(title)}</b>
                  <span class="note">{t(plural(outcomes.length, 'problem'), `${outcomes.length} 题`)}</span>
                </Button>
              ))}
          </div>
        </section>
      ))}
    </Modal>
  );
}

const markWords = (): Record<string, string> => ({
  [PROGRESS.solved]: t('At the first try', '一次做对'),
  [PROGRESS.helped]: t('With help', '借助提示或重试'),
  [PROGRESS.tried]: t('Tried, not solved', '试过，未解出'),
  [PROGRESS.untried]: t('Not tried', '还没做'),
});

const MARK_LOOKS: Record<string, string> = {
  [PROGRESS.solved]: 'solved',
  [PROGRESS.helped]: 'helped',
  [PROGRESS.tried]: 'tried',
  [PROGRESS.untried]: '',
};

/** The problems at which the most went wrong or needed help, and of those the ones that the fewest then solved. */
function hardestOf(rows: { progress: string }[], count: number) {
  const problems = Array.from({ length: count }, (_, index) => {
    const marks = rows.map(({ progress }) => progress[index]).filter((mark) => mark !== PROGRESS.untried);
    const struggled = marks.filter((mark) => mark !== PROGRESS.solved).length;
    return { index, tried: marks.length, struggled, solved: marks.filter(isDone).length };
  });
  const hard = problems.filter(({ struggled }) => struggled > 0);
  return hard.sort((a, b) => b.struggled - a.struggled || a.solved - b.solved).slice(0, HARDEST_SHOWN);
}

/** One stretch for each run of problems that went alike, so that a long set costs no more than a short one. */
function Marks({ progress }: { progress: string }) {
  const words = markWords();
  return (
    <span class="marks" style={{ '--count': String(progress.length) }}>
      {[...progress.matchAll(/(.)\1*/g)].map(({ 0: run, 1: mark, index }) => {
        const numbers = run.length > 1 ? `${index + 1}–${index + run.length}` : index + 1;
        return (
          <i
            key={index}
            class={MARK_LOOKS[mark]}
            style={{ flexGrow: run.length }}
            title={`${numbers}: ${words[mark]}`}
          />
        );
      })}
    </span>
  );
}

function WorkReport({ set, version }: { set: WorkRow; version: number }) {
  const { id, title, date, count, isSet } = set;
  const report = useAnswer(() => bridge.call('workReport', id), [version]);
  const rows = [...(report?.rows ?? [])].sort((a, b) => byName(a.name, b.name));
  const countOf = (progress: string, mark: string): number => progress.split(mark).length - 1;
  const hardest = hardestOf(rows, count);
  return (
    <div class="club-columns">
      <section class="card stack club-card">
        <div class="row club-tools">
          <BackButton label={t('All sets', '全部题集')} />
          <div class="grow">
            <h2 class="clipped">{say(title)}</h2>
            <p class="note">{dotted(dayOf(date), t(plural(count, 'problem'), `${count} 题`))}</p>
          </div>
          <Button
            label={isSet ? t('Take back', '收回') : t('Set it again', '重新布置')}
            onClick={() => ask('giveWork', { set: id, isSet: !isSet })}
          />
        </div>
        <Scroller label={t('Who solved what', '做题情况')}>
          <table class="club-table work">
            <thead>
              <tr>
                <th class="name">{t('Name', '姓名')}</th>
                <th>{t('First try', '一次做对')}</th>
                <th>{t('With help', '借助提示')}</th>
                <th class="marks-cell">{t(`Problems 1 to ${count}`, `第 1 到 ${count} 题`)}</th>
              </tr>
            </thead>
            <tbody>
              {rows.map(({ name, progress }) => (
                <tr key={name}>
                  <th scope="row" class="clipped">
                    {name}
                  </th>
                  <td>{countOf(progress, PROGRESS.solved)}</td>
                  <td>{countOf(progress, PROGRESS.helped)}</td>
                  <td class="marks-cell">
                    <Marks progress={progress} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
        <p class="row wrap note legend">
          {Object.entries(markWords()).map(([mark, words]) => (
            <span key={mark} class="row tight">
              <i class={MARK_LOOKS[mark]} />
              {words}
            </span>
          ))}
        </p>
      </section>
      <section class="card stack hardest">
        <h2>{t('The class found these hard', '大家觉得难的题')}</h2>
        {hardest.length === 0 && <Note en="Nobody has needed help yet." zh="还没有人遇到困难。" />}
        {hardest.map(({ index, tried, struggled }) => {
          const position = report?.positions[index];
          return (
            <div key={index} class="row">
              {position && <Thumbnail position={position} />}
              <div class="grow">
                <b>{t(`Problem ${index + 1}`, `第 ${index + 1} 题`)}</b>
                <Note
                  en={`${struggled} of the ${tried} who tried it went wrong or took a hint.`}
                  zh={`做过的 ${tried} 人中有 ${struggled} 人出错或看了提示。`}
                />
              </div>
            </div>
          );
        })}
      </section>
    </div>
  );
}

/** The sets that the class has been given. */
export function ClassWork({ hall: { club } }: { hall: OrganiserView }) {
  const page = useOrganiserPage();
  const [isChoosing, setChoosing] = useState(false);
  const sets = useAnswer(() => bridge.call('classWork'), [club.version]);
  const opened = sets?.find(({ id }) => id === page.set);
  if (opened) return <WorkReport key={opened.id} set={opened} version={club.version} />;
  const choose = (
    <Button look="primary" label={t('Set to the class…', '布置题目…')} onClick={() => setChoosing(true)} />
  );
  const reach = t(
    'A set appears on each member’s Home. A computer keeps it and reports on its next visit. A phone has it while the hall is open.',
    '题集会出现在每位成员的首页。电脑会保存题目，下次来时上报结果；手机只在大厅开放时可用。',
  );
  return (
    <section class="card stack club-card">
      {sets?.length === 0 ? (
        <div class="empty">
          <h2>{t('Puzzles for the class', '给全班布置题目')}</h2>
          <p class="note">{reach}</p>
          {choose}
        </div>
      ) : (
        <>
          <div class="row club-tools">
            <p class="note grow">{reach}</p>
            {choose}
          </div>
          <Scroller label={t('Puzzles', '题目')}>
            <ul class="list games">
              {sets?.map(({ id, title, date, count, isSet, finished, members }) => (
                <RecordRow
                  key={id}
                  title={say(title)}
                  detail={dotted(
                    dayOf(date),
                    t(plural(count, 'problem'), `${count} 题`),
                    t(`${finished} of ${members} have finished`, `${members} 人中 ${finished} 人做完`),
                  )}
                  badge={
                    <span class={isSet ? 'badge won' : 'badge'}>
                      {isSet ? t('Set', '已布置') : t('Taken back', '已收回')}
                    </span>
                  }
                  onOpen={() => go({ ...page, set: id })}
                />
              ))}
            </ul>
          </Scroller>
        </>
      )}
      {isChoosing && <SetToClassDialog onClose={() => setChoosing(false)} />}
    </section>
  );
}
