import { expect, test } from 'vitest';
import { realWorld } from '../../electron/machine/world';
import { browserWorld } from './world';

test('a password that was set on a computer signs in on a phone', async () => {
  const stretchIn = async (world) => [...(await world.stretch('ｐａｓｓ 密码', '0123456789abcdef'))];
  expect(await stretchIn(browserWorld(() => true))).toEqual(await stretchIn(realWorld));
});
