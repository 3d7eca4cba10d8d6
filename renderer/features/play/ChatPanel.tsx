import { useApp } from '../../app';
import { t } from '../../base/language';
import { Chat } from './Chat';
import { SheetOpener, TableTabs, useSheet } from './sheet';

/** The chat of a table for two, beside another board than the table's. */
export function ChatPanel() {
  const { session } = useApp();
  const sheet = useSheet('');
  if (!session?.table) return null;
  const tab = {
    label: t('Chat', '聊天'),
    content: <Chat session={session} table={session.table} sides={[]} />,
    latest: session.chat.findLast((entry) => entry.kind === 'talk' && !entry.mine)?.order,
  };
  return (
    <>
      <SheetOpener sheet={sheet} tab={tab} />
      <TableTabs session={session} sheet={sheet} tabs={[tab]} />
    </>
  );
}
