import { useState } from 'preact/hooks';
import type { Notice } from '../../shared/app/notices';
import type { Result } from '../../shared/base/result';
import { characters } from '../../shared/base/text';
import { MAX_CHAT } from '../../shared/table/event';
import { t } from '../base/language';
import { useChange } from './change';
import { Button } from './controls';

/** Safari clears `isComposing` before the Enter that ends a composition, and gives that key this code. */
const COMPOSING = 229;

interface ComposerProps {
  send(line: string): Promise<Result<unknown>>;
  /** The app's notices, the oldest first. They give back the lines that were refused after being sent. */
  notices: Notice[];
}

/** The chat input. A line that could not be sent is put back in it, ahead of anything typed since. */
export function Composer({ send, notices }: ComposerProps) {
  const [draft, setDraft] = useState('');
  const putBack = (lines: string[]): void => setDraft((typed) => [...lines, typed].filter(Boolean).join(' '));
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
    <div class="composer">
      <input
        type="text"
        aria-label={t('Message', '消息')}
        placeholder={t('Message', '消息')}
        autocomplete="off"
        value={draft}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onKeyDown={(event) => {
          const composing = event.isComposing || event.keyCode === COMPOSING;
          if (event.key === 'Enter' && !composing) void submit(event.currentTarget.value);
        }}
      />
      {excess > 0 && <span class="error">−{excess}</span>}
      <Button onClick={() => submit(draft)}>{t('Send', '发送')}</Button>
    </div>
  );
}
