import { useState } from 'preact/hooks';
import { MAX_SET_UPS } from '../../../shared/app/preferences';
import { MAX_NAME, Name, parseValue, type Result, type Text, text } from '../../../shared/base';
import { makeJql, parseJql } from '../../../shared/games/junqi/jql';
import { CAMP, checkLayout, type Layout, PRESETS } from '../../../shared/games/junqi/layout';
import { prefer, useApp } from '../../app';
import { say, t } from '../../base/language';
import { Button, Confirm, ErrorLine, Field, FormDialog, Modal, Note, pickFile, saveFile, toast } from '../../ui';

/* The dialogs in which layouts are chosen and saved. */

const MAX_FILE_BYTES = 1 << 20;

const FULL = text(
  `${MAX_SET_UPS} layouts are saved. Delete one first.`,
  `已保存 ${MAX_SET_UPS} 个布局，请先删除一个。`,
);

const LayoutPreview = ({ layout }: { layout: Layout }) => (
  <span class="layout-preview" aria-hidden="true">
    {[...layout].map((symbol, slot) => (
      <span key={slot} class={symbol === CAMP ? 'camp' : /\d/.test(symbol) ? '' : 'special'}>
        {symbol !== CAMP && symbol}
      </span>
    ))}
  </span>
);

/** A name to type for a layout, and the saving of it among the player's own. */
function useSaving(layout: Layout) {
  const { savedSetUps } = useApp().preferences;
  const [typed, setTyped] = useState('');
  const name = parseValue(Name, typed) ?? '';
  const others = savedSetUps.filter((saved) => saved.name !== name);
  const prompt = t('A name for your layout', '给当前布局起个名字');
  return {
    name,
    field: (
      <Field hideLabel label={prompt} placeholder={prompt} maxLength={MAX_NAME} value={typed} onInput={setTyped} />
    ),
    action: others.length < savedSetUps.length ? t('Replace', '覆盖') : t('Save', '保存'),
    /** Returns why it could not. */
    save(): Text | null {
      if (others.length >= MAX_SET_UPS) return FULL;
      if (name) void prefer({ savedSetUps: [{ name, setUp: layout }, ...others] });
      setTyped('');
      return null;
    },
  };
}

interface LayoutsDialogProps {
  layout: Layout;
  onChoose(layout: Layout): void;
  onClose(): void;
}

/** The presets, the player's named layouts, and .jql files. */
export function LayoutsDialog({ layout, onChoose, onClose }: LayoutsDialogProps) {
  const { savedSetUps } = useApp().preferences;
  const { name, field, action, save } = useSaving(layout);
  const [fault, setFault] = useState<Text | null>(null);
  const [toDelete, setToDelete] = useState<string | null>(null);
  const without = (unwanted: string) => savedSetUps.filter((saved) => saved.name !== unwanted);

  function load(read: Result<Layout>): void {
    if (!read.ok) {
      setFault(read.problem);
      return;
    }
    onChoose(read.value);
    onClose();
  }

  function open(file: File): void {
    if (file.size > MAX_FILE_BYTES) {
      setFault(text(`${file.name} is far too large to be a layout.`, `${file.name} 太大，不是布局文件。`));
      return;
    }
    file.arrayBuffer().then(
      (bytes) => load(parseJql(new Uint8Array(bytes))),
      () => setFault(text(`${file.name} cannot be read.`, `无法读取 ${file.name}。`)),
    );
  }

  const exportFile = (): void => saveFile(`${name || 'layout'}.jql`, makeJql(layout));
  const fileButtons = (
    <>
      <Button label={t('Open .jql…', '导入 .jql…')} onClick={() => pickFile(open)} />
      <Button label={t('Save as .jql…', '导出 .jql…')} onClick={exportFile} />
      <span class="grow" />
    </>
  );
  return (
    <Modal title={t('Layouts', '布局')} aside={fileButtons} onSubmit={() => setFault(save())} onClose={onClose}>
      <div class="presets">
        {PRESETS.map((preset) => (
          <Button
            key={preset.layout}
            aria-pressed={preset.layout === layout}
            onClick={() => load(checkLayout(preset.layout))}
          >
            <LayoutPreview layout={preset.layout} />
            {say(preset.name)}
          </Button>
        ))}
      </div>
      <div class="row">
        {field}
        <Button look="primary" label={action} disabled={!name} />
      </div>
      <ul class="list saved" hidden={savedSetUps.length === 0}>
        {savedSetUps.map((saved) => (
          <li key={saved.name}>
            <span class="grow clipped">{saved.name}</span>
            <Button look="small" label={t('Load', '载入')} onClick={() => load(checkLayout(saved.setUp))} />
            <Button look="link" label={t('Delete', '删除')} onClick={() => setToDelete(saved.name)} />
          </li>
        ))}
      </ul>
      {fault && <ErrorLine>{say(fault)}</ErrorLine>}
      {toDelete !== null && (
        <Confirm
          title={t('Delete this layout?', '删除这个布局？')}
          detail={toDelete}
          action={t('Delete', '删除')}
          onConfirm={() => prefer({ savedSetUps: without(toDelete) })}
          onClose={() => setToDelete(null)}
        />
      )}
    </Modal>
  );
}

interface KeepDialogProps {
  armies: { name: string; layout: Layout }[];
  onClose(): void;
}

/** Saves one of a game's armies among the player's layouts. */
export function KeepDialog({ armies, onClose }: KeepDialogProps) {
  const [chosen, choose] = useState(0);
  const [fault, setFault] = useState<Text | null>(null);
  const { name, field, action, save } = useSaving(armies[chosen].layout);
  function submit(): void {
    const problem = save();
    setFault(problem);
    if (problem) return;
    toast(text('Saved among your layouts.', '已存入你的布局。'), 'done');
    onClose();
  }
  const title = t('Keep an army as a layout', '把布阵存为布局');
  return (
    <FormDialog title={title} action={action} disabled={!name} onSubmit={submit} onClose={onClose}>
      <div class="presets">
        {armies.map((army, index) => (
          <Button key={index} aria-pressed={index === chosen} onClick={() => choose(index)}>
            <LayoutPreview layout={army.layout} />
            <span class="clipped">{army.name}</span>
          </Button>
        ))}
      </div>
      {field}
      <Note en="You will find it under Layouts… when you next set up." zh="下次布阵时，可在“布局…”中找到它。" />
      {fault && <ErrorLine>{say(fault)}</ErrorLine>}
    </FormDialog>
  );
}
