import { expect, test } from 'vitest';
import { Scene } from '../../tests/simulation/scene';

const FILE = 'settings.json';

test('identity and choices last, and flags hold for one run without being saved', async () => {
  const ann = await new Scene().person('Ann', { theme: 'dark', sound: false });
  const { id } = ann.app.profile;
  await ann.do('prefer', { name: ' 小安\n', sound: true });
  expect(ann.state.preferences).toMatchObject({ name: '小安', sound: true, theme: 'dark' });
  expect(JSON.parse(ann.machine.disk.read(FILE) ?? '').preferences).toEqual({ name: '小安', sound: true });
  expect((await ann.start()).app.profile.player).toEqual({ id, name: '小安' });
});

test.each([
  ['', 'damaged', `${FILE}.aside`],
  ['{"id": "01', 'damaged', `${FILE}.aside`],
  ['null', 'damaged', `${FILE}.aside`],
  ['{"format": 2}', 'newer', FILE],
])('a settings file of %j is reported as %s and kept, and the defaults serve', async (content, code, keptAs) => {
  const ann = await new Scene().person('Ann');
  ann.machine.disk.write(FILE, content);
  await ann.start();
  await ann.do('prefer', { sound: false });
  expect([ann.notices, ann.machine.disk.read(keptAs)]).toEqual([[code], content]);
  expect(ann.state.preferences).toMatchObject({ name: 'Ann', port: 5888, sound: false });
});

test('one bad value costs neither the other choices nor the profile’s identity', async () => {
  const ann = await new Scene().person('Ann');
  await ann.do('prefer', { theme: 'dark', peerPort: 6000 });
  const { disk } = ann.machine;
  const { id } = ann.app.profile;
  disk.write(FILE, disk.read(FILE)?.replace('6000', '"six"') ?? '');
  await ann.start();
  expect([ann.app.profile.id, ann.notices]).toEqual([id, ['damaged']]);
  expect(ann.state.preferences).toMatchObject({ theme: 'dark', peerPort: 5888 });
  expect((await ann.start()).app.profile.id).toBe(id);
});
