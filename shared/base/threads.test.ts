import { expect, onTestFinished, test, vi } from 'vitest';
import { ok, refuse } from './result';
import { serveTasks, Thread } from './threads';

/* What a phone's page has: a channel with the web's interface, and no shared memory. */

const portOf = (port) => ({
  post: (message, transfer) => port.postMessage(message, transfer),
  listen: (receive) => (port.onmessage = ({ data }) => receive(data)),
});

const TASKS = {
  double(number, report) {
    report(number);
    return 2 * number;
  },
  throw() {
    throw new Error('broken');
  },
};

test('over a plain channel, jobs report, answer, fail, and are cancelled by ending the worker', async () => {
  vi.stubGlobal('SharedArrayBuffer', undefined);
  vi.stubGlobal('Atomics', undefined);
  onTestFinished(() => vi.unstubAllGlobals());
  const workers = [];
  function start() {
    const { port1, port2 } = new MessageChannel();
    serveTasks(portOf(port2), TASKS);
    workers.push('running');
    const index = workers.length - 1;
    function end() {
      workers[index] = 'ended';
      port1.close();
    }
    return { ...portOf(port1), end };
  }
  const thread = new Thread({ start, failure: (cause) => refuse('failed', cause, cause) });
  const heard = [];
  const hear = (output) => heard.push(output);

  thread.run('double', 1, hear)();
  thread.run('double', 5, hear);
  await expect.poll(() => heard).toEqual([ok(5), ok(10)]);
  expect(workers).toEqual(['ended', 'running']);

  thread.run('throw', null, hear);
  await expect.poll(() => heard[2]).toEqual(refuse('failed', 'broken', 'broken'));
  expect(workers).toEqual(['ended', 'ended']);
});
