import { useLayoutEffect } from 'preact/hooks';
import type { TableView } from '../../../shared/table/view';
import { ask } from '../../app/bridge';
import { type Page, useNavigation } from '../../app/navigation';

/** Hands a game to Study, and goes there. It keeps Study's code out of the table's imports. */
export function OpenInStudy({ table }: { table: TableView }) {
  const { page, go } = useNavigation();
  const back: Page = page.kind === 'game' ? page.back : { kind: 'history' };
  useLayoutEffect(() => {
    void ask('openStudy', { game: table.id }).then(({ ok }) => go(ok ? { kind: 'study', back } : back));
  }, [table.id]);
  return null;
}
