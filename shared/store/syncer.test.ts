import { expect, test } from 'vitest';
import { Syncer } from './syncer';

test('requests made during a run share the next, and each waiter waits for a run that began after it', () => {
  const runs = [];
  const told = [];
  const syncer = new Syncer((done) => runs.push(done));
  for (const name of ['first', 'second', 'third']) {
    syncer.request();
    syncer.whenSynced(() => told.push(name));
  }
  runs[0]();
  expect(told).toEqual(['first']);
  runs[1]();
  expect(told).toEqual(['first', 'second', 'third']);
  expect(runs).toHaveLength(2);
  expect(syncer.isSynced).toBe(true);
});
