import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { titleOf } from '../../shared/games/registry';
import type { TableView } from '../../shared/table/view';
import { go, type Page, usePage } from '../app';
import { say, t } from '../base/language';
import { TopBar } from '../layout/TopBar';
import { Button, useStepKeys } from '../ui';

/* What the screens for a finished game have in common. */

export interface ReplayProps {
  table: TableView;
  /** Goes in the top bar. */
  actions?: ComponentChildren;
}

const close = (page: Page): void => go(page.kind === 'game' ? page.back : { kind: 'history' });

/** How many of the moves are shown. The arrow keys, Home and End step through them, and Escape closes the replay. */
export function usePly(end: number): [ply: number, show: (ply: number) => void] {
  const page = usePage();
  const [ply, setPly] = useState(end);
  useStepKeys((event, target, isOnRadio) => {
    if (event.defaultPrevented || target.matches('dialog, dialog *')) return;
    if (event.key === 'Escape') close(page);
    const to = { ArrowLeft: Math.max(0, ply - 1), ArrowRight: Math.min(end, ply + 1), Home: 0, End: end }[event.key];
    if (to === undefined || isOnRadio || target.matches('[type=range]')) return;
    event.preventDefault();
    setPly(to);
  });
  return [ply, setPly];
}

export function ReplayBar({ table, actions }: ReplayProps) {
  const page = usePage();
  return (
    <TopBar title={say(titleOf(table.header.settings))}>
      {actions}
      <Button look="quiet" label={t('Close', '关闭')} onClick={() => close(page)} />
    </TopBar>
  );
}
