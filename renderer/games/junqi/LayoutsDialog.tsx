import { useState } from 'preact/hooks';
import { MAX_SET_UPS } from '../../../shared/app/preferences';
import type { Result } from '../../../shared/base/result';
import { MAX_NAME, Name, parseValue } from '../../../shared/base/schema';
import { type Text, text } from '../../../shared/base/text';
import { CAMP, checkLayout, type Layout, makeJql, PRESETS, parseJql } from '../../../shared/games/junqi/layout';
import { prefer } from '../../app/bridge';
import { useApp } from '../../app/state';
import { say, t } from '../../base/language';
import { Confirm } from '../../ui/Confirm';
import { Button, Field } from '../../ui/controls';
import { pickFile, saveFile } from '../../ui/files';
import { Modal } from '../../ui/Modal';

const MAX_FILE_BYTES = 1 << 20;

const LayoutPreview = ({ layout }: { layout: Layout }) => (
  <span class="layout-preview" aria-hidden="true">
    {[...layout].map((symbol, slot) => (
      <span key={slot} class={symbol === CAMP ? 'camp' : /\d/.test(symbol) ? '' : 'special'}>
        {symbol !== CAMP && symbol}
      </span>
    ))}
  </span>
);

interface LayoutsDialogProps {
  layout: Layout;
  onChoose(layout: Layout): void;
  onClose(): void;
}

/** The presets, the player's named layouts, and .jql files. */
export function LayoutsDialog({ layout, onChoose, onClose }: LayoutsDialogProps) {
  const { savedSetUps } = useApp().preferences;
  const [typed, setTyped] = useState('');
  const [fault, setFault] = useState<Text | null>(null);
  const [toDelete, setToDelete] = useState<string | null>(null);
  const name = parseValue(Name, typed) ?? '';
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

  function save(): void {
    const full = without(name).length >= MAX_SET_UPS;
    setFault(
      full
        ? text(`${MAX_SET_UPS} layouts are saved. Delete one first.`, `已保存 ${MAX_SET_UPS} 个布局，请先删除一个。`)
        : null,
    );
    if (full || !name) return;
    void prefer({ savedSetUps: [{ name, setUp: layout }, ...without(name)] });
    setTyped('');
  }

  return (
    <Modal
      title={t('Layouts', '布局')}
      onClose={onClose}
      onSubmit={save}
      buttons={
        <>
          <Button onClick={() => pickFile(open)}>{t('Open .jql…', '导入 .jql…')}</Button>
          <Button onClick={() => saveFile(`${name || 'layout'}.jql`, makeJql(layout))}>
            {t('Save as .jql…', '导出 .jql…')}
          </Button>
          <span class="grow" />
          <Button onClick={onClose}>{t('Close', '关闭')}</Button>
        </>
      }
    >
      <div class="presets">
        {PRESETS.map((preset) => (
          <button
            key={preset.layout}
            type="button"
            aria-pressed={preset.layout === layout}
            onClick={() => load(checkLayout(preset.layout))}
          >
            <LayoutPreview layout={preset.layout} />
            {say(preset.name)}
          </button>
        ))}
      </div>
      <div class="row">
        <Field
          hideLabel
          label={t('A name for your layout', '给当前布局起个名字')}
          placeholder={t('A name for your layout', '给当前布局起个名字')}
          maxLength={MAX_NAME}
          value={typed}
          onInput={setTyped}
        />
        <Button look="primary" disabled={!name}>
          {without(name).length < savedSetUps.length ? t('Replace', '覆盖') : t('Save', '保存')}
        </Button>
      </div>
      <ul class="list saved" hidden={savedSetUps.length === 0}>
        {savedSetUps.map((saved) => (
          <li key={saved.name}>
            <span class="grow clipped">{saved.name}</span>
            <Button look="small" onClick={() => load(checkLayout(saved.setUp))}>
              {t('Load', '载入')}
            </Button>
            <Button look="link" onClick={() => setToDelete(saved.name)}>
              {t('Delete', '删除')}
            </Button>
          </li>
        ))}
      </ul>
      {fault && (
        <p class="error" role="alert">
          {say(fault)}
        </p>
      )}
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
