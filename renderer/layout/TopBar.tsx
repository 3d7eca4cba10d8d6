import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { isMyMove, theirOffer } from '../../shared/app/session-view';
import { MODE_RULES } from '../../shared/table/header';
import { go, prefer, show, useApp, usePage, useSlots } from '../app';
import { t } from '../base/language';
import { Button, Icon, IconButton, useCompact, useEscape, useMedia } from '../ui';

interface BarItems {
  /** They need a wider window than usual. */
  many?: boolean;
  children?: ComponentChildren;
}

/** Items of the top bar. On a small screen they fold into a menu, which any click or Escape closes. */
export function BarMenu({ many, children }: BarItems) {
  const [open, setOpen] = useState(false);
  useEscape(open, () => setOpen(false));
  const isNarrow = useMedia('(max-width: 959.9px)');
  if (!useCompact() && !(many && isNarrow)) return <>{children}</>;
  const label = t('Menu', '菜单');
  return (
    <>
      <button type="button" class="quiet dots" aria-label={label} aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon path="M3 10h0M10 10h0M17 10h0" />
      </button>
      {open && (
        // biome-ignore lint/a11y: this only catches the clicks on its buttons and on the backdrop; Escape is handled above
        <div class="bar-menu" onClick={() => setOpen(false)}>
          <div class="card">{children}</div>
        </div>
      )}
    </>
  );
}

/** Shown on other pages while a network game waits for this player, whose clock may be running. */
export function BackToGameButton() {
  const state = useApp();
  const page = usePage();
  const table = state.session?.table;
  if (page.kind === 'play' || !table) return null;
  const opponentWaits = !MODE_RULES[table.header.mode].local && isMyMove(state);
  if (!opponentWaits) return null;
  return (
    <Button look="small primary" onClick={() => go({ kind: 'play' })}>
      {theirOffer(table) ? t('Answer their request', '回应对方的请求') : t('Your move', '轮到你了')}
    </Button>
  );
}

interface TopBarProps {
  title?: string;
  tabs?: ComponentChildren;
  children: ComponentChildren;
}

export function TopBar({ title, tabs, children }: TopBarProps) {
  const runsHall = useSlots().tabs.includes('organiser');
  return (
    <header class="bar row">
      <h1>Wuzi</h1>
      {tabs && <nav>{tabs}</nav>}
      <span class="grow clipped bar-title">{title}</span>
      <BackToGameButton />
      {runsHall && !tabs && (
        <Button look="quiet" label={t('Your hall', '管理大厅')} onClick={() => go({ kind: 'organiser' })} />
      )}
      {children}
    </header>
  );
}

export function SoundButton() {
  const { sound } = useApp().preferences;
  const speaker = 'M3 8v4h3l4 3.5v-11L6 8z';
  const sign = sound ? 'M13 7.5a3.5 3.5 0 0 1 0 5M15 5a7 7 0 0 1 0 10' : 'M13.5 8l4 4M17.5 8l-4 4';
  const label = sound ? t('Mute', '静音') : t('Unmute', '打开声音');
  return <IconButton path={[speaker, sign]} label={label} onClick={() => prefer({ sound: !sound })} />;
}

export function SettingsButton() {
  const sliders = 'M3 6h7m4 0h3M3 14h3m4 0h7M10 6a2 2 0 1 0 4 0a2 2 0 1 0-4 0M6 14a2 2 0 1 0 4 0a2 2 0 1 0-4 0';
  return <IconButton path={sliders} label={t('Settings', '设置')} onClick={() => show('settings')} />;
}

/** The top bar, with tabs, of every page but a game's. */
export function MainBar({ many, children }: BarItems) {
  const { session, lobby } = useApp();
  const page = usePage();
  const playLabel = lobby ? t('Hall', '大厅') : t('Play', '对弈');
  const labels = {
    play: session?.table || session?.seating ? t('Back to the game', '回到对局') : playLabel,
    learn: t('Learn', '学棋'),
    study: t('Study', '研究'),
    history: t('History', '棋谱'),
    organiser: t('Your hall', '管理大厅'),
  };
  const kinds = ['play', ...useSlots().tabs] as const;
  const tab = (kind: (typeof kinds)[number]) => (
    <button type="button" class="quiet" aria-current={page.kind === kind && 'page'} onClick={() => go({ kind })}>
      {labels[kind]}
    </button>
  );
  return (
    <TopBar tabs={kinds.map(tab)}>
      <BarMenu many={many}>
        {children}
        <Button look="quiet" label={t('Settings', '设置')} onClick={() => show('settings')} />
      </BarMenu>
    </TopBar>
  );
}
