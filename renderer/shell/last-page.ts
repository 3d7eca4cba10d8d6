import { useLayoutEffect, useState } from 'preact/hooks';
import type { Page } from '../app/navigation';

/** A replay holds a whole game, so the page that it was opened from is kept in its place. */
function storable(page: Page): Page {
  if (page.kind === 'game') return storable(page.back);
  if (page.kind === 'study' && page.back) return { kind: 'study', back: storable(page.back) };
  return page;
}

/** The page on show. It is kept in the tab's history entry, so that a reload comes back to it. */
export function useLastingPage(first: Page): [Page, (page: Page) => void] {
  const [page, go] = useState<Page>(() => history.state?.page ?? first);
  useLayoutEffect(() => history.replaceState({ ...history.state, page: storable(page) }, ''), [page]);
  return [page, go];
}
