import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { t } from '../base/language';
import { Choice } from './controls';

interface Tab {
  label: string;
  content: ComponentChildren;
  /** Stands for the newest thing in it. The tab is marked when that changes while another is shown. */
  latest?: number;
}

/** Panels that share one place. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  const [chosen, choose] = useState(0);
  const shown = Math.min(chosen, tabs.length - 1);
  const seen = useRef(tabs.map((tab) => tab.latest)).current;
  seen[shown] = tabs[shown].latest;
  const title = ({ label: words, latest }: Tab, index: number) => (
    <>
      {words}
      {latest !== undefined && latest !== seen[index] && (
        <i class="news" role="img" aria-label={t('(new)', '（有新消息）')} />
      )}
    </>
  );
  return (
    <section class="card tabs" aria-label={label}>
      {tabs.length > 1 && (
        <Choice
          bare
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
