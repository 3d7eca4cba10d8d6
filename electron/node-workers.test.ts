import { Worker } from 'node:worker_threads';
import { build } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ok, refuse } from '../shared/base/result';
import { Thread, ThreadPool } from '../shared/base/threads';
import { sharedWord, startWorker } from './node-workers';

const bundle = await build({
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: { ssr: 'tests/support/sample-worker.ts', write: false, rolldownOptions: { output: { format: 'cjs' } } },
});
const SOURCE = bundle.output[0].code;

const failure = (cause) => refuse('failed', cause, cause);

/** Options that start real workers and list those alive. An idle timer rings only when the test calls it. */
function realWorkers(more = {}) {
  const alive = new Set();
  const timers = new Set();
  function start(onCrash) {
    const worker = startWorker(SOURCE, onCrash);
    alive.add(worker);
    return { ...worker, end: () => alive.delete(worker) && worker.end() };
  }
  function after(_, ring) {
    timers.add(ring);
    return () => timers.delete(ring);
  }
  onTestFinished(() => Promise.all([...alive].map((worker) => worker.end())));
  return { alive, timers, options: { start, failure, idle: { time: { after }, ms: 1 }, ...more } };
}

const answerOf = (runner, task, input?, transfer?) =>
  new Promise((resolve) => runner.run(task, input, (output, isFinal) => isFinal && resolve(output), transfer));

/** Starts a job that runs until it is stopped, and waits until it is running. */
async function spinOn(runner) {
  const heard = [];
  const cancel = runner.run('spin', null, (output) => heard.push(output));
  await expect.poll(() => heard.length).toBe(1);
  return { heard, cancel };
}

test('partial outputs come in order, and before the final one', async () => {
  const onOutput = vi.fn();
  new Thread(realWorkers().options).run('countTo', 3, onOutput);
  await expect.poll(() => onOutput.mock.calls.length).toBe(3);
  expect(onOutput.mock.calls).toEqual([
    [ok(1), false],
    [ok(2), false],
    [ok(3), true],
  ]);
});

test('with shared memory a job is interrupted and never answered, and its worker takes the next', async () => {
  const thread = new Thread(realWorkers({ activeId: sharedWord() }).options);
  const cancelled = await spinOn(thread);
  cancelled.cancel();
  const replaced = await spinOn(thread);
  cancelled.cancel();
  const worker = await answerOf(thread, 'threadId');
  expect(cancelled.heard).toEqual([worker]);
  expect(replaced.heard).toEqual([worker]);
});

test('without shared memory, cancelling ends the worker and the next job gets another', async () => {
  const { alive, options } = realWorkers();
  const thread = new Thread(options);
  const { heard, cancel } = await spinOn(thread);
  cancel();
  expect(alive.size).toBe(0);
  expect(await answerOf(thread, 'threadId')).not.toEqual(heard[0]);
  expect(heard).toHaveLength(1);
});

test('a job reaches its worker even if the caller blocks at once', async () => {
  const activeId = sharedWord();
  const posted = vi.fn();
  new Thread({ activeId, start: () => ({ post: posted, listen: () => 'a value' }) }).run('spin', null, () => {});
  expect(posted).toHaveBeenCalledOnce();
});

test('a thread whose job is done is idle only once that job is cancelled', async () => {
  const { alive, timers, options } = realWorkers();
  const onOutput = vi.fn();
  const cancel = new Thread(options).run('threadId', null, onOutput);
  await expect.poll(() => onOutput).toHaveBeenCalled();
  expect(timers.size).toBe(0);
  cancel();
  expect(alive.size).toBe(1);
  for (const ring of timers) ring();
  expect(alive.size).toBe(0);
});

test('a pool runs jobs side by side, and keeps one idle worker until its time is up', async () => {
  const { alive, timers, options } = realWorkers();
  const pool = new ThreadPool(options);
  const both = await Promise.all([answerOf(pool, 'threadId'), answerOf(pool, 'threadId')]);
  expect(both[0]).not.toEqual(both[1]);
  expect(alive.size).toBe(1);
  expect(both).toContainEqual(await answerOf(pool, 'threadId'));
  expect(timers.size).toBe(1);
  for (const ring of timers) ring();
  expect(alive.size).toBe(0);
});

test('cancelling a finished job leaves alone the next job on its worker', async () => {
  const { alive, options } = realWorkers();
  const pool = new ThreadPool(options);
  const onOutput = vi.fn();
  const cancelFinished = pool.run('threadId', null, onOutput);
  await expect.poll(() => onOutput).toHaveBeenCalled();
  await spinOn(pool);
  cancelFinished();
  expect(alive.size).toBe(1);
});

test('ending a pool’s idle worker leaves no timer', async () => {
  const { alive, timers, options } = realWorkers();
  const pool = new ThreadPool(options);
  await answerOf(pool, 'threadId');
  pool.endIdle();
  expect(alive.size).toBe(0);
  expect(timers.size).toBe(0);
});

test('buffers are moved both ways, not copied', async () => {
  const thread = new Thread(realWorkers().options);
  const bytes = Uint8Array.of(1, 2, 3);
  expect(await answerOf(thread, 'keep', bytes, [bytes.buffer])).toEqual(ok(Uint8Array.of(1, 2, 3)));
  expect(bytes).toHaveLength(0);
  expect(await answerOf(thread, 'keptLength')).toEqual(ok(0));
});

test('a task that throws is refused with the error’s code, and its worker is ended', async () => {
  const { alive, options } = realWorkers();
  expect(await answerOf(new ThreadPool(options), 'throw', 'ERR_SAMPLE')).toEqual(failure('ERR_SAMPLE'));
  expect(alive.size).toBe(0);
});

test('a worker that crashes while idle is replaced', async () => {
  const { alive, options } = realWorkers();
  const pool = new ThreadPool(options);
  await answerOf(pool, 'crashAfterwards');
  await expect.poll(() => alive.size).toBe(0);
  expect(await answerOf(pool, 'countTo', 1)).toEqual(ok(1));
});

test('a worker that runs out of memory is refused in the same way', async () => {
  function start(onCrash) {
    const worker = new Worker(SOURCE, { eval: true, resourceLimits: { maxOldGenerationSizeMb: 16 } });
    worker.on('error', onCrash);
    return { post: (message) => worker.postMessage(message), listen() {}, end: () => worker.terminate() };
  }
  expect(await answerOf(new Thread({ start, failure }), 'fillMemory')).toEqual(failure('ERR_WORKER_OUT_OF_MEMORY'));
});

test('a worker does not keep the process alive', async () => {
  const handles = () => process.getActiveResourcesInfo().filter((name) => name === 'MessagePort').length;
  const before = handles();
  await spinOn(new Thread(realWorkers().options));
  expect(handles()).toBeLessThanOrEqual(before);
});
