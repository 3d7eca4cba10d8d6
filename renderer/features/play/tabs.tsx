import { useRef, useState } from 'preact/hooks';
import type { SessionView } from '../../../shared/app/session-view';
import { noticeWords } from '../../../shared/client/narration';
import type { ChatEntry } from '../../../shared/client/table-client';
import type { TableView } from '../../../shared/table/view';
import { ask, useApp } from '../../app/bridge';
import { show } from '../../app/navigation';
import { say, t } from '../../base/language';
import type { TableProps } from '../../games/screens';
import { Bubble, Composer, WaitingBubble } from '../../layout/chat';
import { phrasesOf } from '../../settings/Settings';
import { Button, IconButton, Switch } from '../../ui/controls';
import { useChange } from '../../ui/effects';
import { Log, type Tab, Tabs, UnreadDot } from '../../ui/panels';
import { useShape } from '../../ui/viewport';

/** A second tap on the same phrase within this time is taken for an accident, and ignored. */
const REPEAT_MS = 2000;

function ChatLine({ entry, table }: { entry: ChatEntry; table: TableView }) {
  if (entry.kind !== 'talk') {
    const words = noticeWords(table, entry);
    return words && <p class="system-line">{say(words)}</p>;
  }
  const { mine = false } = entry;
  const from = entry.seat === null ? t(`${entry.name} (watching)`, `${entry.name}（观众）`) : entry.name;
  const isOpponent = table.seat !== null && entry.seat !== null;
  return (
    <Bubble mine={mine} from={mine || isOpponent ? null : from}>
      {entry.text}
    </Bubble>
  );
}

export function Chat({ session, table }: TableProps) {
  const { preferences } = useApp();
  const send = (text: string) => ask('act', { kind: 'talk', text });
  const last = useRef({ phrase: '', at: 0 });
  function sendPhrase(phrase: string): void {
    const isWaiting = session.waiting.some(({ action }) => action.kind === 'talk' && action.text === phrase);
    const isRepeated = last.current.phrase === phrase && performance.now() - last.current.at < REPEAT_MS;
    if (isWaiting || isRepeated) return;
    last.current = { phrase, at: performance.now() };
    void send(phrase);
  }
  return (
    <>
      <Log label={t('Chat', '聊天')} latest={session.chat.at(-1)?.order}>
        {session.chat.map((entry) => (
          <ChatLine key={entry.order} entry={entry} table={table} />
        ))}
        {session.waiting.map(
          ({ id, action }) =>
            action.kind === 'talk' && <WaitingBubble key={`waiting ${id}`}>{action.text}</WaitingBubble>,
        )}
      </Log>
      <div class="phrases">
        <div class="chips">
          {phrasesOf(preferences).map((phrase) => (
            <Button key={phrase} look="chip clipped" onClick={() => sendPhrase(phrase)}>
              {phrase}
            </Button>
          ))}
          <Button look="chip" label={t('Edit the quick phrases', '编辑快捷短语')} onClick={() => show('settings')}>
            …
          </Button>
        </div>
        <Button look="link" onClick={() => ask('clearChat')}>
          {t('Clear', '清空')}
        </Button>
      </div>
      <Composer send={send} />
    </>
  );
}

export const Watchers = ({ session }: { session: SessionView }) => (
  <>
    <ul class="list scroll">
      {session.watchers.map((name, index) => (
        <li key={index}>{name}</li>
      ))}
    </ul>
    <Switch
      label={t('Mute spectators', '屏蔽观众发言')}
      on={session.spectatorsMuted}
      onChange={(on) => ask('muteSpectators', on)}
    />
  </>
);

/** On a phone, the table's tabs are a sheet that a button opens. */
interface Sheet {
  open: boolean;
  setOpen(open: boolean): void;
}

/** null where the tabs stand beside the board. The sheet closes when `situation` changes. */
export function useSheet(situation: string): Sheet | null {
  const [open, setOpen] = useState(false);
  useChange(situation, () => setOpen(false));
  return useShape() === 'wide' ? null : { open, setOpen };
}

export function SheetOpener({ sheet, tab }: { sheet: Sheet | null; tab: Tab }) {
  const seen = useRef(tab.latest);
  if (!sheet || sheet.open) seen.current = tab.latest;
  if (!sheet) return null;
  return (
    <Button look="opener" onClick={() => sheet.setOpen(true)}>
      {tab.label}
      {tab.latest !== seen.current && <UnreadDot />}
    </Button>
  );
}

function LastLine({ chat }: SessionView) {
  const line = chat.findLast((entry) => entry.kind === 'talk');
  if (!line) return null;
  return (
    <p class="last-line note clipped">
      <b>{(line.mine ? t('You', '你') : line.name) + t(': ', '：')}</b>
      <bdi>{line.text}</bdi>
    </p>
  );
}

/** Chat, moves and the rest. While they are a closed sheet, the last chat line stays in sight. */
export function TableTabs({
  session,
  sheet,
  tabs,
}: {
  session: SessionView;
  sheet: Sheet | null;
  tabs: (Tab | false)[];
}) {
  const isClosed = sheet?.open === false;
  const closer = sheet && (
    <IconButton path="M5 5l10 10M15 5L5 15" label={t('Close', '关闭')} onClick={() => sheet.setOpen(false)} />
  );
  return (
    <>
      {isClosed && <LastLine {...session} />}
      <Tabs label={t('Beside the board', '对局信息')} tabs={tabs} hidden={isClosed} closer={closer} />
    </>
  );
}
