import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { t } from '../base/language';
import { Choice } from './controls';

interface Tab {
  label: string;
  content: ComponentChildren;
  /** Identifies its newest item. The tab gets an unread dot if this changes while another tab is shown. */
  latest?: number;
}

export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  const [chosen, choose] = useState(0);
  const shown = Math.min(chosen, tabs.length - 1);
  const seen = useRef(tabs.map((tab) => tab.latest)).current;
  seen[shown] = tabs[shown].latest;
  const title = ({ label: words, latest }: Tab, index: number) => (
    <>
      {words}
      {latest !== undefined && latest !== seen[index] && (
        <i class="unread-dot" role="img" aria-label={t('(new)', '（有新消息）')} />
      )}
    </>
  );
  return (
    <section class="card tabs" aria-label={label}>
      {tabs.length > 1 && (
        <Choice
          hideLabel
          label={label}
          value={shown}
          onChange={choose}
          options={tabs.map((tab, index) => [index, title(tab, index)])}
        />
      )}
      {tabs.map((tab, index) => (
        <div key={index} class="tab" hidden={index !== shown}>
          {tab.content}
        </div>
      ))}
    </section>
  );
}
