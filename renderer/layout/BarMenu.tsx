import './bar-menu.css';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../base/language';
import { useEscape } from '../ui/escape';
import { useCompact } from '../ui/media';

/** Items of the top bar. On a small screen they fold into a menu, which any click or Escape closes. */
export function BarMenu({ children }: { children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  useEscape(open, () => setOpen(false));
  if (!useCompact()) return <>{children}</>;
  return (
    <>
      <button
        type="button"
        class="quiet"
        aria-label={t('Menu', '菜单')}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <svg class="icon dots" viewBox="0 0 20 20" aria-hidden="true">
          <path d="M3 10h0M10 10h0M17 10h0" />
        </svg>
      </button>
      {open && (
        // biome-ignore lint/a11y: this only hears the clicks on its buttons and on the backdrop; Escape is handled above
        <div class="bar-menu" onClick={() => setOpen(false)}>
          <div class="card">{children}</div>
        </div>
      )}
    </>
  );
}
