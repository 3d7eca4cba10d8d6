import { expect, test } from 'vitest';
import { GOMOKU_TASKS } from '../../electron/games/gomoku/worker-tasks';
import { ok } from '../../shared/base/result';
import { school } from './school';

const problem = (row, task = '') =>
  `(;GM[4]SZ[15]C[${task}]AB[f${row}][g${row}][h${row}][i${row}]AW[e${row}][aa][ca][ea];B[j${row}])`;
const ANSWERS = ['j10', 'j9', 'j8'];

/** Ann on a computer and Bo on a phone have been set three problems of the teacher's own. */
async function set(sgf = [...'fgh'].map((row) => problem(row)).join('')) {
  const club = await school('Ann Bo Cy');
  const [ann, bo] = [await club.enter(await club.computer('Ann')), await club.enter(await club.phone('Bo'))];
  await club.confirmAll();
  const own = await club.does('importPuzzles', { name: 'Week 1.sgf', base64: Buffer.from(sgf).toString('base64') });
  const id = await club.does('setToClass', own.set);
  await club.time.pass(500);
  const report = async () => {
    await club.time.pass(1000);
    return (await club.teacher.ask('workReport', id)).rows.map(({ progress }) => progress);
  };
  return { club, ann, bo, id, own, report };
}

/** Opens a problem of the pupil's first set, and makes these moves. `?` takes a hint. */
async function attempt(pupil, index, ...moves) {
  const { app, machine, state } = pupil;
  machine.engine.run = (task, input, done) => app.world.after(10, () => done(ok(GOMOKU_TASKS[task](input))));
  await pupil.do('openPuzzle', { set: state.setWork[0].id, index });
  for (const move of moves) await (move === '?' ? pupil.do('hintPuzzle') : pupil.do('playPuzzle', move));
}

test('a set reaches each member, and the organiser sees how each problem went', async () => {
  const { ann, bo, report } = await set();
  expect(bo.state.setWork).toMatchObject([{ title: { en: 'Week 1' }, solved: 0, total: 3 }]);
  await attempt(ann, 0, ANSWERS[0]);
  await attempt(ann, 1, '?', ANSWERS[1]);
  await attempt(bo, 1, 'o1');
  expect(await report()).toEqual(['sh.', '.t.', '...']);
  expect(ann.state.setWork[0]).toMatchObject({ solved: 2, next: 2 });
});

test('a problem that needed help does not become a first try by being solved again, even after a restart', async () => {
  const { club, ann, report } = await set();
  await attempt(ann, 0, 'o1');
  await club.enter(await ann.start());
  for (let again = 0; again < 2; again++) await attempt(ann, 0, ANSWERS[0]);
  expect((await report())[0]).toBe('h..');
});

test('a computer keeps the set, and reports on its next visit, even if the set has been taken back', async () => {
  const { club, ann, id, report } = await set();
  await ann.do('leave', 'leave');
  await attempt(await ann.start(), 2, ANSWERS[2]);
  await club.does('giveWork', { set: id, isSet: false });
  await club.restart();
  expect((await report())[0]).toBe('...');
  await club.enter(ann);
  expect((await report())[0]).toBe('..s');
  expect(ann.state.setWork).toEqual([]);
  expect(ann.machine.disk.list('set-work')).toEqual(['progress.json']);
  expect((await club.row('Ann')).puzzles).toBe(1);
});

test('a new device is given its member’s progress, and a phone stores no problems', async () => {
  const { club, bo } = await set();
  await attempt(bo, 0, ANSWERS[0]);
  expect(bo.machine.disk.list('set-work')).toEqual(['progress.json']);
  await bo.do('leave', 'leave');
  const spare = await club.enter(await club.phone('Bo'));
  await club.confirmAll();
  await club.time.pass(500);
  expect(spare.state.setWork[0]).toMatchObject({ solved: 1, next: 1 });
});

test('each member of a shared computer has their own progress', async () => {
  const { club, ann, report } = await set();
  await attempt(ann, 0, ANSWERS[0]);
  await ann.do('pickName', 'Cy');
  await club.time.pass(500);
  expect(ann.state.setWork).toEqual([]);
  await club.confirmAll();
  await attempt(ann, 1, ANSWERS[1]);
  expect(await report()).toEqual(['s..', '...', '.s.']);
});

test('a guest at a member’s computer is not shown their work', async () => {
  const { ann } = await set();
  await ann.do('pickName', 'Gus');
  await ann.do('leave', 'leave');
  expect(ann.state.setWork).toEqual([]);
});

test('a guest is sent no work, and a member nothing of another’s', async () => {
  const { club, ann, bo } = await set();
  const sent = club.record();
  await attempt(bo, 0, ANSWERS[0]);
  const guest = await club.enter(await club.computer('Gus'));
  const to = ({ host }) => sent.flatMap((each) => (each.to.host === host.ip ? each.text : [])).join();
  expect(to(guest)).toContain('Entered|');
  for (const other of [ann, guest]) expect(to(other)).not.toMatch(/Work\||Problems\|/);
});

test('a set of 1,000 long problems arrives whole over a lossy network, and nobody is put out for it', async () => {
  const { club, ann } = await set(
    Array.from({ length: 1000 }, (_, index) => problem('h', `${index} ${'棋|'.repeat(100)}`)).join(''),
  );
  club.weather = { loss: 0.05, duplication: 0, delayMs: 5 };
  await club.time.until(() => ann.state.setWork.length > 0, 120_000);
  expect([ann.state.setWork[0].total, ann.link]).toEqual([1000, 'connected']);
});

test('the class keeps what it was set when the teacher changes their own set, and is not set the same twice', async () => {
  const { club, ann, own } = await set();
  expect(await club.teacher.refusal('setToClass', own.set)).toBe('already-set');
  await club.does('editSet', { set: own.set, edit: { kind: 'remove', index: 0 } });
  expect(ann.state.setWork[0].total).toBe(3);
});
