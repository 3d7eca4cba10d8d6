import { expect, test } from 'vitest';
import { realWorld } from '../../electron/machine/world';
import { Handshakes, keysOf } from '../../shared/link/handshake';
import { browserWorld } from './world';

test('a password that was set on a computer signs in on a phone', async () => {
  const stretchIn = async (world) => [...(await world.stretch('ｐａｓｓ 密码', '0123456789abcdef'))];
  expect(await stretchIn(browserWorld(() => true))).toEqual(await stretchIn(realWorld));
});

test('a phone and a computer make the same key of a secret, and open each other’s datagrams', () => {
  const id = '0123456789abcdef';
  const [phone, computer] = [browserWorld(() => true), realWorld].map(
    (world) => new Handshakes(world, keysOf(world, 'secret'), { id, run: id, can: [] }),
  );
  const call = phone.call(id);
  const answer = computer.answer({ link: id, first: call.first });
  const { session: near, reply } = call.finish(answer.reply);
  const far = answer.finish(reply);
  const frame = { verb: 'Seq', number: 1, text: 'Talk|你好' };
  expect(phone.key).toBe(computer.key);
  expect(far.seal.open(near.seal.close(frame))).toEqual(frame);
  expect(near.seal.open(far.seal.close(frame))).toEqual(frame);
});
