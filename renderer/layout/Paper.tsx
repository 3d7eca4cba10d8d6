import type { ComponentChildren } from 'preact';
import { t } from '../base/language';
import { Button, useEscape } from '../ui';
import { TopBar } from './TopBar';

interface PaperProps {
  title: string;
  look: string;
  onClose(): void;
  /** Each `section` begins a new page. */
  children: ComponentChildren;
}

/** A screen that shows what will be printed. */
export function Paper({ title, look, onClose, children }: PaperProps) {
  useEscape(true, onClose);
  return (
    <>
      <TopBar title={title}>
        <Button look="small primary" label={t('Print…', '打印…')} onClick={() => print()} />
        <Button look="quiet" label={t('Close', '关闭')} onClick={onClose} />
      </TopBar>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <main class={`page paper ${look}`} tabIndex={0}>
        {children}
      </main>
    </>
  );
}
