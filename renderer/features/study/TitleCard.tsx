import { useState } from 'preact/hooks';
import { MAX_TITLE } from '../../../shared/features/study/requests';
import type { StudyView } from '../../../shared/features/study/view';
import { ask } from '../../app';
import { dotted, plural, say, t } from '../../base/language';
import { ruleName } from '../../games/gomoku/scene';
import { Button, DoneDialog, Labelled, Select, SettingField } from '../../ui';
import { ShareDialog } from './ShareDialog';
import { studyTitle } from './StudyList';
import { RuleChoice } from './tools';
import { pairing, resultOf } from './view';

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
  const encodings = [...new Set([...Object.keys(names), encoding])];
  const options = encodings.map((each) => [each, names[each] ? `${names[each]} (${each})` : each] as const);
  return (
    <Labelled label={t('Encoding, if names or comments look wrong', '文字编码（姓名或注释是乱码时更换）')}>
      <Select options={options} value={encoding} onChange={(chosen) => ask('decodeStudy', chosen)} />
    </Labelled>
  );
}

function DetailsDialog({ view, onClose }: { view: StudyView; onClose(): void }) {
  const { title, heading, line, notes, encoding } = view;
  const facts = [heading.event, heading.date, resultOf(heading)].filter(Boolean);
  const rename = (typed: string) => ask('renameStudy', typed);
  const hasFacts = facts.length > 0 || heading.players.black || heading.players.white;
  return (
    <DoneDialog title={t('About this study', '关于这份研究')} onClose={onClose} onSubmit={onClose}>
      {hasFacts && <p>{dotted(pairing(heading), ...facts)}</p>}
      <SettingField label={t('Title', '标题')} value={title} maxLength={MAX_TITLE} onChange={rename} />
      <RuleChoice line={line} />
      {encoding && <EncodingChoice encoding={encoding.toLowerCase()} />}
      {notes.map((note) => (
        <p key={note.en} class="note">
          {say(note)}
        </p>
      ))}
    </DoneDialog>
  );
}

export function TitleCard({ view, onSetUp }: { view: StudyView; onSetUp(): void }) {
  const { title, heading, line, storage, ruleNamed, notes, encoding } = view;
  const [dialog, setDialog] = useState<'details' | 'share' | null>(null);
  const close = (): void => setDialog(null);
  const rule = ruleName(line.rule);
  const stored = { unchanged: '', saved: t('saved', '已保存'), failing: t('not saved', '未能保存') }[storage];
  const hasPlayers = Boolean(heading.players.black || heading.players.white);
  const game = dotted(hasPlayers && pairing(heading) !== title && pairing(heading), resultOf(heading), heading.date);
  const caveats = dotted(
    !ruleNamed && t(`No rule is named, so ${rule} is used`, `棋谱未注明规则，按${rule}处理`),
    encoding && t(`Text read as ${encoding}`, `文字按 ${encoding} 读取`),
    notes.length > 0 && t(plural(notes.length, 'note'), `${notes.length} 条说明`),
  );
  return (
    <section class="card column title-card" aria-label={t('This study', '这份研究')}>
      <div class="row">
        <Button look="entry study-title grow" onClick={() => setDialog('details')}>
          <b class="clipped">{studyTitle(title)}</b>
          <span class="note clipped">{dotted(`${rule} ▾`, `${line.size}×${line.size}`, stored)}</span>
        </Button>
        <Button label={t('Set up', '摆棋')} onClick={onSetUp} />
        <Button label={t('Share', '分享')} onClick={() => setDialog('share')} />
      </div>
      {game && <p class="note clipped">{game}</p>}
      {caveats && <Button look="link caveats" label={caveats} onClick={() => setDialog('details')} />}
      {dialog === 'details' && <DetailsDialog view={view} onClose={close} />}
      {dialog === 'share' && <ShareDialog view={view} onClose={close} />}
    </section>
  );
}
