import type { Needs } from '../../app/app';
import { causeOf, defer, problem } from '../../base';
import type { Summary } from '../../store/archive';
import { journalFile } from '../../store/journal';
import type { Disk } from '../../store/store';

const MADE_ROOM = problem(
  'made-room',
  'This browser’s storage is nearly full, so the oldest finished games were deleted from History.',
  '此浏览器的存储空间快满了，已从棋谱中删除最早下完的几盘。',
);

/** A result that the referee has yet to hear of is known here alone, so it goes last. */
const rank = ({ unconfirmed }: Summary): number => (unconfirmed ? 1 : 0);

type EvictionNeeds = Needs<'archive' | 'sessions' | 'notices'>;

/**
 * A browser's storage, which makes room for a write by deleting finished games, the oldest first. A write that does not
 * fit changes nothing there, so it can be repeated. `app` gives nothing while the app is still being made.
 */
export function withEviction(disk: Disk, app: () => EvictionNeeds | undefined): Disk {
  /** The archive may be in the middle of the write, so it hears of these later. */
  const deleted = new Set<string>();

  function deleteOldest({ archive, sessions, notices }: EvictionNeeds, written: string): boolean {
    const onScreen = sessions.current?.client.journal?.id;
    const [oldest] = archive.summaries
      .filter(({ id, resumable }) => !resumable && id !== onScreen && journalFile(id) !== written && !deleted.has(id))
      .sort((one, other) => rank(one) - rank(other) || one.date - other.date);
    if (!oldest) return false;
    disk.remove(journalFile(oldest.id));
    deleted.add(oldest.id);
    defer(() => {
      archive.remove(oldest.id);
      deleted.delete(oldest.id);
      notices.report(MADE_ROOM);
    });
    return true;
  }

  const retrying = (write: Disk['write']) => (name: string, content: string) => {
    for (;;) {
      try {
        return write(name, content);
      } catch (error) {
        const needs = causeOf(error) === 'QuotaExceededError' && app();
        if (!needs || !deleteOldest(needs, name)) throw error;
      }
    }
  };
  return { ...disk, write: retrying(disk.write), append: retrying(disk.append) };
}
