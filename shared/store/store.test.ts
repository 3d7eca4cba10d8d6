import * as v from 'valibot';
import { expect, test } from 'vitest';
import { storeOn } from '../../tests/simulation/samples';

const NOTE = { name: 'note', format: 1, schema: v.object({ words: v.string() }) };

test('a document comes back, also from an editor that adds a byte order mark', () => {
  const { disk, store, reported } = storeOn();
  expect(store.load(NOTE)).toBeNull();
  store.save(NOTE, { words: '棋' });
  disk.write('note', `\ufeff${disk.read('note')}`);
  expect([store.load(NOTE), reported]).toEqual([{ words: '棋' }, []]);
});

test('each damaged file is set aside under a name of its own', () => {
  const { disk, store } = storeOn();
  for (const content of ['', '{"words":1}']) {
    disk.write('note', content);
    store.load(NOTE);
  }
  expect(Object.fromEntries(disk.files)).toEqual({ 'note.aside': '', 'note.aside-2': '{"words":1}' });
});

test('a damaged file that cannot be moved is never written over', () => {
  const { disk, store } = storeOn();
  disk.write('note', '{');
  disk.failure = 'EROFS';
  store.load(NOTE);
  disk.failure = null;
  expect([store.save(NOTE, { words: '' }), disk.read('note')]).toEqual([false, '{']);
});

test('nor is one that cannot be read', () => {
  const { disk, store, reported } = storeOn();
  disk.read = () => {
    throw new Error('EIO');
  };
  expect([store.load(NOTE), store.save(NOTE, {}), reported]).toEqual([null, false, ['unreadable']]);
});
