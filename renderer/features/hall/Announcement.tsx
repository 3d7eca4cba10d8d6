import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { type Page, useApp } from '../../app';
import { t } from '../../base/language';
import { play } from '../../base/sound';
import { CrossButton, Icon, useChange, useTimeout } from '../../ui';

/** After this long on a hall's own page, an announcement counts as read. */
const READ_MS = 10_000;

export const AnnouncementLine = ({ text, children }: { text: string; children?: ComponentChildren }) => (
  <p class="announcement row" role="status">
    <Icon path="M3 8v4h3l9 4V4L6 8zM6.5 12.2 8 17M17.5 8.5v3" label={t('Announcement', '公告')} />
    <bdi class="grow">{text}</bdi>
    {children}
  </p>
);

/** The hall's announcement with a way to dismiss it, or null if it has been read or the page shows it itself. */
export function useUnreadAnnouncement(page: Page): ComponentChildren {
  const { lobby, session } = useApp();
  const [readDate, setReadDate] = useState(0);
  const announcement = lobby?.announcement;
  const date = announcement?.date ?? 0;
  const isOnPage = page.kind === 'organiser' || (page.kind === 'play' && !session?.table);
  useChange(date, (before) => date > before && play('call'));
  useTimeout(isOnPage && date ? READ_MS : null, () => setReadDate(date), [isOnPage, date]);
  if (!announcement || isOnPage || date === readDate) return null;
  return (
    <AnnouncementLine text={announcement.text}>
      <CrossButton label={t('Dismiss', '关闭')} onClick={() => setReadDate(date)} />
    </AnnouncementLine>
  );
}
