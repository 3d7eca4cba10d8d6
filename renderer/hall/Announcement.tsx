import './announcement.css';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Page } from '../app/navigation';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { play } from '../base/sound';
import { useChange } from '../ui/change';
import { Button } from '../ui/controls';

/** After this long on a hall's own page, an announcement counts as read. */
const READ_MS = 10_000;

export const AnnouncementLine = ({ text, children }: { text: string; children?: ComponentChildren }) => (
  <p class="announcement" role="status">
    <svg class="icon" viewBox="0 0 20 20" role="img" aria-label={t('Announcement', '公告')}>
      <path d="M3 8v4h3l9 4V4L6 8zM6.5 12.2 8 17M17.5 8.5v3" />
    </svg>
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
  useEffect(() => {
    if (!isOnPage || !date) return;
    const timer = setTimeout(() => setReadDate(date), READ_MS);
    return () => clearTimeout(timer);
  }, [isOnPage, date]);
  if (!announcement || isOnPage || date === readDate) return null;
  return (
    <AnnouncementLine text={announcement.text}>
      <Button look="quiet" label={t('Dismiss', '关闭')} onClick={() => setReadDate(date)}>
        ✕
      </Button>
    </AnnouncementLine>
  );
}
