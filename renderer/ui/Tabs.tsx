import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { t } from '../base/language';
import { Choice } from './controls';
import { useChange } from './effects';

export interface Tab {
  /** For a tab that can be `wanted`. */
  id?: string;
  label: string;
  content: ComponentChildren;
  /** Identifies its newest item. The tab gets an unread dot if this changes while another tab is shown. */
  latest?: number;
}

interface TabsProps {
  label: string;
  /** Entries that are not tabs are skipped. */
  tabs: (Tab | false | null)[];
  hidden?: boolean;
  /** Whenever this is set to a tab's id, that tab is chosen. */
  wanted?: string;
  /** Makes the tabs a sheet over the page, with this button to close it. */
  closer?: ComponentChildren;
}

export const UnreadDot = () => <i class="unread-dot" role="img" aria-label={t('(new)', '（有新消息）')} />;

export function Tabs({ label, tabs: entries, hidden, wanted, closer }: TabsProps) {
  const tabs = entries.flatMap((tab) => tab || []);
  const [chosen, choose] = useState(0);
  const wantedIndex = tabs.findIndex(({ id }) => id !== undefined && id === wanted);
  useChange(wantedIndex, () => wantedIndex >= 0 && choose(wantedIndex));
  const shown = Math.min(chosen, tabs.length - 1);
  const seen = useRef(tabs.map((tab) => tab.latest)).current;
  seen[shown] = tabs[shown].latest;
  const options = tabs.map(({ label: words, latest }, index) => {
    const isUnread = latest !== undefined && latest !== seen[index];
    return [index, [words, isUnread && <UnreadDot key="dot" />]] as const;
  });
  return (
    <section class={`card stack tabs ${closer ? 'sheet' : ''}`} aria-label={label} hidden={hidden}>
      {closer}
      {tabs.length > 1 && <Choice hideLabel label={label} value={shown} onChange={choose} options={options} />}
      {tabs.map((tab, index) => (
        <div key={index} class="tab stack" hidden={index !== shown}>
          {tab.content}
        </div>
      ))}
    </section>
  );
}
