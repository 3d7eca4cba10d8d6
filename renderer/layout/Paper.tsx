import type { ComponentChildren } from 'preact';
import { t } from '../base/language';
import { Button } from '../ui/controls';
import { TopBar } from './TopBar';

interface PaperProps {
  title: string;
  look: string;
  onClose(): void;
  /** Each `section` begins a new page. */
  children: ComponentChildren;
}

/** A screen that shows what will be printed. */
export const Paper = ({ title, look, onClose, children }: PaperProps) => (
  <>
    <TopBar title={title}>
      <Button look="small primary" onClick={() => print()}>
        {t('Print…', '打印…')}
      </Button>
      <Button look="quiet" onClick={onClose}>
        {t('Close', '关闭')}
      </Button>
    </TopBar>
    {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
    <main class={`page paper ${look}`} tabIndex={0}>
      {children}
    </main>
  </>
);
