import { useState } from 'preact/hooks';
import type { Result } from '../../shared/base/result';
import { characters } from '../../shared/base/text';
import { MAX_CHAT } from '../../shared/table/event';
import { t } from '../base/language';
import { Button } from './controls';

/** Safari ends the composition before the key arrives, and says so only by this code. */
const COMPOSING = 229;

/** The box that a chat line is typed in. A line that could not be sent stays in it. */
export function Composer({ send }: { send(line: string): Promise<Result<unknown>> }) {
  const [draft, setDraft] = useState('');
  const over = characters(draft) - MAX_CHAT;
  async function submit(line: string): Promise<void> {
    if (!line.trim()) return;
    setDraft('');
    if (!(await send(line)).ok) setDraft((since) => since || line);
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
          if (event.key === 'Enter' && !event.isComposing && event.keyCode !== COMPOSING)
            void submit(event.currentTarget.value);
        }}
      />
      {over > 0 && <span class="error">−{over}</span>}
      <Button onClick={() => submit(draft)}>{t('Send', '发送')}</Button>
    </div>
  );
}
