import { MAX_TITLE } from '../../shared/features/study/requests';
import type { StudyView } from '../../shared/features/study/view';
import { ask } from '../app/bridge';
import { say, t } from '../base/language';
import { Button, SettingField } from '../ui/controls';
import { Modal } from '../ui/Modal';
import { RuleChoice } from './RuleChoice';
import { pairing, resultOf } from './words';

const encodingNames = (): Record<string, string> => ({
  'utf-8': 'Unicode',
  gb18030: t('Simplified Chinese', '简体中文'),
  big5: t('Traditional Chinese', '繁体中文'),
  cp932: t('Japanese', '日文'),
  cp949: t('Korean', '韩文'),
  'windows-1251': t('Cyrillic', '西里尔文'),
  'windows-1250': t('Central European', '中欧'),
  'windows-1252': t('Western European', '西欧'),
  'windows-1257': t('Baltic', '波罗的海'),
});

function EncodingChoice({ encoding }: { encoding: string }) {
  const names = encodingNames();
  return (
    <label class="field">
      <span class="label">{t('Encoding, if names or comments look wrong', '文字编码（姓名或注释是乱码时更换）')}</span>
      <select value={encoding} onChange={({ currentTarget }) => ask('decodeStudy', currentTarget.value)}>
        {[...new Set([...Object.keys(names), encoding])].map((each) => (
          <option key={each} value={each}>
            {names[each] ? `${names[each]} (${each})` : each}
          </option>
        ))}
      </select>
    </label>
  );
}

export function DetailsDialog({ view, onClose }: { view: StudyView; onClose(): void }) {
  const { title, heading, line, notes, encoding } = view;
  const facts = [heading.event, heading.date, resultOf(heading)].filter(Boolean);
  const hasFacts = facts.length > 0 || heading.players.black || heading.players.white;
  return (
    <Modal
      title={t('About this study', '关于这份研究')}
      onClose={onClose}
      onSubmit={onClose}
      buttons={<Button look="primary">{t('Done', '完成')}</Button>}
    >
      {hasFacts && <p>{[pairing(heading), ...facts].join(' · ')}</p>}
      <SettingField
        label={t('Title', '标题')}
        value={title}
        maxLength={MAX_TITLE}
        onChange={(typed) => ask('renameStudy', typed)}
      />
      <RuleChoice line={line} />
      {encoding && <EncodingChoice encoding={encoding.toLowerCase()} />}
      {notes.map((note) => (
        <p key={note.en} class="note">
          {say(note)}
        </p>
      ))}
    </Modal>
  );
}
