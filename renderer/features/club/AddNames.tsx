import { useState } from 'preact/hooks';
import { MAX_CLASS_LIST } from '../../../shared/features/club';
import type { ClassList } from '../../../shared/features/organiser';
import { ask, bridge, useAnswer } from '../../app';
import { dotted, plural, t } from '../../base/language';
import { CallDialog, Note } from '../../ui';

const MOST_NAMED = 60;

const some = (names: string[]): string =>
  dotted(...names.slice(0, MOST_NAMED)) + (names.length > MOST_NAMED ? '…' : '');

function remarksOn({ fresh, known, retired, repeated }: ClassList): string[] {
  const remarks = [
    fresh.length > 0 && t(`To add: ${some(fresh)}.`, `将添加：${some(fresh)}。`),
    known.length > 0 &&
      t(
        `${some(known)} ${known.length > 1 ? 'are already members' : 'is already a member'}.`,
        `${some(known)} 已经是成员。`,
      ),
    retired.length > 0 &&
      t(
        `Retired, and not added: ${some(retired)}. Bring them back, or rename them to free the name.`,
        `${some(retired)} 已退社，不会添加。可以恢复其成员身份，或改名以空出名字。`,
      ),
    repeated.length > 0 &&
      t(
        `More than once in the list: ${some(repeated)}. If that is two people, tell their names apart.`,
        `${some(repeated)} 在名单中重复。如果是两个人，请把名字区分开。`,
      ),
  ];
  return remarks.filter((remark) => remark !== false);
}

export function AddNames({ onClose }: { onClose(): void }) {
  const [pasted, setPasted] = useState('');
  const list = useAnswer(() => bridge.call('readClassList', pasted), [pasted]);
  const count = list?.fresh.length ?? 0;
  return (
    <CallDialog
      title={t('Add names', '添加名单')}
      action={count > 0 ? t(`Add ${plural(count, 'name')}`, `添加 ${count} 人`) : t('Add', '添加')}
      disabled={count === 0}
      submit={() => ask('addMembers', pasted)}
      onClose={onClose}
    >
      <Note
        en="One to a line. A class list pasted from a spreadsheet works."
        zh="每行一个。也可以从表格里粘贴班级名单。"
      />
      <textarea
        rows={7}
        aria-label={t('Names', '名单')}
        maxLength={MAX_CLASS_LIST}
        spellcheck={false}
        value={pasted}
        onInput={({ currentTarget }) => setPasted(currentTarget.value)}
      />
      {list &&
        remarksOn(list).map((remark) => (
          <p key={remark} class="note">
            {remark}
          </p>
        ))}
    </CallDialog>
  );
}
