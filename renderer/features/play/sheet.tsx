import { useRef, useState } from 'preact/hooks';
import type { SessionView } from '../../../shared/app/session-view';
import { MODE_RULES } from '../../../shared/table/header';
import { t } from '../../base/language';
import { Button, IconButton, type Tab, Tabs, UnreadDot, useChange, useEscape, useShape } from '../../ui';

/** On a phone, the table's tabs are a sheet that a button opens. */
export interface Sheet {
  open: boolean;
  /** The id of the tab that it was opened for, if any. */
  wanted?: string;
  setOpen(open: boolean, wanted?: string): void;
}

/** null where the tabs stand beside the board. The sheet closes when `situation` changes. */
export function useSheet(situation: string): Sheet | null {
  const [state, setState] = useState<Omit<Sheet, 'setOpen'>>({ open: false });
  const setOpen = (open: boolean, wanted?: string): void => setState({ open, wanted });
  useChange(situation, () => setOpen(false));
  const isSheet = useShape() !== 'wide';
  useEscape(isSheet && state.open, () => setOpen(false));
  return isSheet ? { ...state, setOpen } : null;
}

export function SheetOpener({ sheet, tab }: { sheet: Sheet | null; tab: Tab }) {
  const seen = useRef(tab.latest);
  if (!sheet || sheet.open) seen.current = tab.latest;
  if (!sheet) return null;
  return (
    <Button look="opener" onClick={() => sheet.setOpen(true, tab.id)}>
      {tab.label}
      {tab.latest !== seen.current && <UnreadDot />}
    </Button>
  );
}

function LastLine({ chat }: SessionView) {
  const line = chat.findLast((entry) => entry.kind === 'talk');
  if (!line) return <p class="last-line" />;
  return (
    <p class="last-line note clipped">
      <b>{(line.mine ? t('You', '你') : line.name) + t(': ', '：')}</b>
      <bdi>{line.text}</bdi>
    </p>
  );
}

interface TableTabsProps {
  session: SessionView;
  sheet: Sheet | null;
  tabs: (Tab | false)[];
}

/** Chat, moves and the rest. While they are a closed sheet, the last chat line stays in sight. */
export function TableTabs({ session, sheet, tabs }: TableTabsProps) {
  const isClosed = sheet?.open === false;
  const closer = sheet && (
    <IconButton path="M5 5l10 10M15 5L5 15" label={t('Close', '关闭')} onClick={() => sheet.setOpen(false)} />
  );
  return (
    <>
      {isClosed && session.table && !MODE_RULES[session.table.header.mode].local && <LastLine {...session} />}
      <Tabs
        label={t('Beside the board', '对局信息')}
        tabs={tabs}
        hidden={isClosed}
        wanted={sheet?.wanted}
        closer={closer}
      />
    </>
  );
}
