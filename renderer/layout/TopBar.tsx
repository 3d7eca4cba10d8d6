import type { ComponentChildren } from 'preact';
import { isMyMove, theirOffer } from '../../shared/app/session-view';
import { MODE_RULES } from '../../shared/table/header';
import { bridge, prefer } from '../app/bridge';
import { type Page, useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { Button } from '../ui/controls';
import { BarMenu } from './BarMenu';

/** Shown on other pages while a network game waits for this player, whose clock may be running. */
function BackToGameButton() {
  const state = useApp();
  const { page, go } = useNavigation();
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

/** Leads to the organiser's page from a page without tabs. */
function YourHallButton() {
  const { go } = useNavigation();
  if (!useApp().organiser) return null;
  return (
    <Button look="quiet" onClick={() => go({ kind: 'organiser' })}>
      {t('Your hall', '管理大厅')}
    </Button>
  );
}

export const TopBar = ({
  title,
  tabs,
  children,
}: {
  title?: string;
  tabs?: ComponentChildren;
  children: ComponentChildren;
}) => (
  <header class="bar">
    <h1>Wuzi</h1>
    {tabs && <nav>{tabs}</nav>}
    <span class="grow clipped bar-title">{title}</span>
    <BackToGameButton />
    {!tabs && <YourHallButton />}
    {children}
  </header>
);

export function SoundButton() {
  const { sound } = useApp().preferences;
  return (
    <Button
      look="quiet"
      label={sound ? t('Mute', '静音') : t('Unmute', '打开声音')}
      onClick={() => prefer({ sound: !sound })}
    >
      <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
        <path d="M3 8v4h3l4 3.5v-11L6 8z" />
        <path d={sound ? 'M13 7.5a3.5 3.5 0 0 1 0 5M15 5a7 7 0 0 1 0 10' : 'M13.5 8l4 4M17.5 8l-4 4'} />
      </svg>
    </Button>
  );
}

export function SettingsButton() {
  const { show } = useNavigation();
  return (
    <Button look="quiet" label={t('Settings', '设置')} onClick={() => show('settings')}>
      <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
        <path d="M3 6h7m4 0h3M3 14h3m4 0h7M10 6a2 2 0 1 0 4 0a2 2 0 1 0-4 0M6 14a2 2 0 1 0 4 0a2 2 0 1 0-4 0" />
      </svg>
    </Button>
  );
}

/** The top bar, with tabs, of every page but a game's. */
export function MainBar({ children }: { children?: ComponentChildren }) {
  const { session, lobby, organiser } = useApp();
  const { page, go, show } = useNavigation();
  const tab = (kind: 'play' | 'puzzles' | 'study' | 'history' | 'organiser', label: string) => (
    <button
      type="button"
      class="quiet"
      aria-current={page.kind === kind && 'page'}
      onClick={() => go({ kind } as Page)}
    >
      {label}
    </button>
  );
  const playLabel = lobby ? t('Hall', '大厅') : t('Play', '对弈');
  const tabs = (
    <>
      {tab('play', session?.table ? t('Back to the game', '回到对局') : playLabel)}
      {bridge.shell !== 'phone' && tab('puzzles', t('Puzzles', '做题'))}
      {bridge.shell !== 'phone' && tab('study', t('Study', '研究'))}
      {bridge.shell !== 'phone' && tab('history', t('History', '棋谱'))}
      {organiser && tab('organiser', t('Your hall', '管理大厅'))}
    </>
  );
  return (
    <TopBar tabs={tabs}>
      <BarMenu>
        {children}
        <Button look="quiet" onClick={() => show('settings')}>
          {t('Settings', '设置')}
        </Button>
      </BarMenu>
    </TopBar>
  );
}
