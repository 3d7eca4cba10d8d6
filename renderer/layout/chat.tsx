import { useState } from 'preact/hooks';
import { characters, type Result } from '../../shared/base';
import { MAX_CHAT } from '../../shared/table/event';
import { useApp } from '../app';
import { t } from '../base/language';
import { Button, isPlainEnter, Overdue, useChange } from '../ui';

export const Bubble = ({ mine, from, children }: { mine: boolean; from: string | null; children: string }) => (
  <p class={`bubble ${mine ? 'mine' : ''}`}>
    {from && <b>{from}</b>}
    <bdi>{children}</bdi>
  </p>
);

/** A line that the player has sent, and whose delivery is not yet confirmed. */
export const WaitingBubble = ({ children }: { children: string }) => (
  <Overdue>
    <p class="bubble mine waiting">
      <b>{t('Waiting to send', '等待发送')}</b>
      <bdi>{children}</bdi>
    </p>
  </Overdue>
);

/** The chat input. A line that could not be sent is put back in it, ahead of anything typed since. */
export function Composer({ send }: { send(line: string): Promise<Result<unknown>> }) {
  const { notices } = useApp();
  const [draft, setDraft] = useState('');
  const putBack = (lines: string[]): void => setDraft((typed) => [...lines, typed].filter(Boolean).join(' '));
  // A line that is refused after it was sent comes back in a notice.
  useChange(notices.at(-1)?.id ?? 0, (seen) =>
    putBack(notices.flatMap(({ unsent }) => unsent).flatMap(({ id, text }) => (id > seen ? text : []))),
  );
  const excess = characters(draft) - MAX_CHAT;
  async function submit(line: string): Promise<void> {
    if (!line.trim()) return;
    setDraft('');
    const sent = await send(line);
    if (!sent.ok) putBack([line]);
  }
  return (
    <div class="composer row tight">
      <input
        type="text"
        aria-label={t('Message', '消息')}
        placeholder={t('Message', '消息')}
        autocomplete="off"
        value={draft}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onKeyDown={(event) => isPlainEnter(event) && submit(event.currentTarget.value)}
      />
      {excess > 0 && <span class="error">−{excess}</span>}
      <Button label={t('Send', '发送')} onClick={() => submit(draft)} />
    </div>
  );
}

export const ChatOff = () => <p class="system-line">{t('The organiser has turned chat off.', '管理员已关闭聊天。')}</p>;
