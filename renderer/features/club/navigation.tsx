import { ask, go, type OrganiserPage, type Page, usePage } from '../../app';
import { IconButton } from '../../ui';

export function useOrganiserPage(): OrganiserPage {
  const page = usePage();
  return page.kind === 'organiser' ? page : { kind: 'organiser' };
}

/** Closes the member, set or tournament that is open. */
export function BackButton({ label }: { label: string }) {
  const { kind, tab, term, game } = useOrganiserPage();
  return <IconButton look="back" path="M12.5 5l-5 5 5 5" label={label} onClick={() => go({ kind, tab, term, game })} />;
}

/** Opens a game of the hall in its replay screen, which leads back to `back`. */
export async function openHallGame(id: string, back: Page): Promise<void> {
  const table = await ask('openHallGame', id);
  if (table.ok) go({ kind: 'game', table: table.value, back });
}
