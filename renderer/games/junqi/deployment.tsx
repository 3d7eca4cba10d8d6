import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { MAX_SET_UPS } from '../../../shared/app/preferences';
import { MAX_NAME, Name, parseValue, type Result, type Text, text } from '../../../shared/base';
import { boardOf, type Station } from '../../../shared/games/junqi/board';
import type { Layout } from '../../../shared/games/junqi/layout';
import { CAMP, checkLayout, makeJql, PRESETS, parseJql, shuffleLayout, swap } from '../../../shared/games/junqi/layout';
import { kindOf, type Side } from '../../../shared/games/junqi/piece';
import { deployMove } from '../../../shared/games/junqi/setup';
import { type JunqiState, type Pieces, sideOf } from '../../../shared/games/junqi/state';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { prefer, useApp } from '../../app';
import { say, t } from '../../base/language';
import { play } from '../../base/sound';
import { announce, Button, Confirm, ErrorLine, Field, Modal, Note, pickFile, saveFile } from '../../ui';
import type { PlayProps } from '../screens';
import type { JunqiBoardProps } from './Board';
import { ownSide, sceneOf } from './paint';
import { sideName } from './words';

/** What setting up, or the battle, puts on the board and beside it. */
export interface Phase {
  board: JunqiBoardProps;
  panel: ComponentChildren;
}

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

interface LayoutsDialogProps {
  layout: Layout;
  onChoose(layout: Layout): void;
  onClose(): void;
}

/** The presets, the player's named layouts, and .jql files. */
function LayoutsDialog({ layout, onChoose, onClose }: LayoutsDialogProps) {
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
    const isFull = without(name).length >= MAX_SET_UPS;
    setFault(isFull ? FULL : null);
    if (isFull || !name) return;
    void prefer({ savedSetUps: [{ name, setUp: layout }, ...without(name)] });
    setTyped('');
  }

  const prompt = t('A name for your layout', '给当前布局起个名字');
  const exportFile = (): void => saveFile(`${name || 'layout'}.jql`, makeJql(layout));
  const fileButtons = (
    <>
      <Button label={t('Open .jql…', '导入 .jql…')} onClick={() => pickFile(open)} />
      <Button label={t('Save as .jql…', '导出 .jql…')} onClick={exportFile} />
      <span class="grow" />
    </>
  );
  return (
    <Modal title={t('Layouts', '布局')} aside={fileButtons} onSubmit={save} onClose={onClose}>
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
        <Field hideLabel label={prompt} placeholder={prompt} maxLength={MAX_NAME} value={typed} onInput={setTyped} />
        <Button look="primary" disabled={!name}>
          {without(name).length < savedSetUps.length ? t('Replace', '覆盖') : t('Save', '保存')}
        </Button>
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

function RefereeNote({ table: { header, seat } }: { table: TableView }) {
  const refereedByPlayer = header.host !== null && !MODE_RULES[header.mode].local;
  const ranksAreOpen = 'open' in header.settings && header.settings.open;
  if (!refereedByPlayer || ranksAreOpen) return null;
  const host = header.host === seat ? t('Your', '你') : t('Your opponent’s', '对方');
  return (
    <p class="note referee">
      {t(
        `${host} machine is the host and referee, and holds both armies. A check at the end catches a false verdict, but not peeking. A hall on a third machine is neutral.`,
        `${host}的电脑是主机兼裁判，存有双方的布阵。终局核对能发现误判，但发现不了偷看。开在第三台电脑上的大厅才是中立的。`,
      )}
    </p>
  );
}

interface SetUpProps {
  table: TableView;
  side: Side;
  layout: Layout;
  refusal: string | null;
  onChange(layout: Layout): void;
  onReady(): void;
}

function SetUp({ table, side, layout, refusal, onChange, onReady }: SetUpProps) {
  const [browsing, setBrowsing] = useState(false);
  return (
    <section class="card prompt attention set-up">
      <h2>
        {MODE_RULES[table.header.mode].oneScreen
          ? t(`${sideName(side)}, set up your army`, `请${sideName(side)}布阵`)
          : t('Set up your army', '请布阵')}
      </h2>
      <div>
        <ErrorLine>{refusal}</ErrorLine>
        <p class="note" hidden={refusal !== null}>
          {t('Click or drag to swap two pieces.', '点击或拖动，交换两枚棋子。')}
        </p>
      </div>
      <div class="actions">
        <Button label={t('Shuffle', '随机')} onClick={() => onChange(shuffleLayout(Math.random))} />
        <Button label={t('Layouts…', '布局…')} onClick={() => setBrowsing(true)} />
        <Button look="primary" label={t('Ready', '完成布阵')} onClick={onReady} />
      </div>
      <RefereeNote table={table} />
      {browsing && <LayoutsDialog layout={layout} onChoose={onChange} onClose={() => setBrowsing(false)} />}
    </section>
  );
}

const Waiting = ({ table }: { table: TableView }) => (
  <section class="card prompt" role="status">
    <h2>{table.seat === null ? t('Setting up', '布阵中') : t('You are ready', '你已布好阵')}</h2>
    <Note en="Play starts when both armies are set up." zh="双方都布好阵后，对局开始。" />
    {table.seat !== null && <RefereeNote table={table} />}
  </section>
);

const freshSalt = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

function armyOf(territory: Station[], side: Side, layout: Layout): Pieces {
  const pieces = territory.map((id, slot) => ({ id, side, kind: kindOf(layout[slot]) }));
  return Object.fromEntries(pieces.filter(({ kind }) => kind).map((piece) => [piece.id, piece]));
}

export function useDeployment({ table, state, mayMove, move }: PlayProps<JunqiState>): Phase {
  const { setUp } = useApp().preferences;
  const [layout, setLayout] = useState(() => (setUp && checkLayout(setUp).ok ? setUp : shuffleLayout(Math.random)));
  const [refusal, setRefusal] = useState<Text | null>(null);
  const side = sideOf(state, table.seat ?? 0);
  const territory = boardOf(state.board).territory[side];
  const drafting = table.seat !== null && !state.armies[side];
  const scene = useMemo(() => {
    const pieces = { ...state.pieces, ...(drafting && armyOf(territory, side, layout)) };
    return { ...sceneOf(state, ownSide(table, state)), pieces, arranging: true };
  }, [state, layout]);

  function change(changed: Layout): void {
    setLayout(changed);
    setRefusal(null);
    void prefer({ setUp: changed });
  }

  const swapped = (from: Station, to: Station) => swap(layout, territory.indexOf(from), territory.indexOf(to));

  function onMove(from: Station, to: Station): void {
    const result = swapped(from, to);
    if (!result.ok) {
      setRefusal(result.problem);
      return;
    }
    change(result.value);
    play('stone');
    announce(t('Swapped.', '已交换。'));
  }

  function onReady(): void {
    change(layout);
    move(deployMove(layout, freshSalt()));
  }

  const targetsOf = (from: Station): Station[] | null =>
    mayMove && scene.pieces[from]?.side === side ? territory.filter((to) => to !== from && swapped(from, to).ok) : null;
  return {
    board: { scene, targetsOf, onMove },
    panel: mayMove ? (
      <SetUp key={side} {...{ table, side, layout, onReady }} refusal={refusal && say(refusal)} onChange={change} />
    ) : (
      <Waiting table={table} />
    ),
  };
}
