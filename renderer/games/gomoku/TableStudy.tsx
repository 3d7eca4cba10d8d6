import { useMemo } from 'preact/hooks';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { recordOf } from './record';
import { RecordStudy } from './Study';

export function TableStudy({ table }: { table: TableView }) {
  const { local, classic } = MODE_RULES[table.header.mode];
  return <RecordStudy records={useMemo(() => [recordOf(table)], [table])} inPlay={!table.over && !local && !classic} />;
}
