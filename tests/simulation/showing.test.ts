import { describe, expect, test } from 'vitest';
import { USUAL_FLIP } from '../../shared/games/junqi/settings';
import { twoPlaying } from './handset';
import { FIVE, game, play } from './scene';
import { school } from './school';

const STUDY = '(;GM[4]SZ[15];B[hh]C[The centre];W[ih]TR[gg]LB[ii:A]C[Now what?];B[dd]C[The secret answer])';

const movesOn = ({ state }) => state.shown?.frame.line.moves;
const point = (person, chosen) =>
  person.refusal('point', { revision: person.state.shown?.revision ?? 0, point: chosen });

/** A lesson at the study's second move, with Ann on a computer and Bo on a phone. */
async function lesson() {
  const club = await school();
  const [ann, bo] = [await club.enter(await club.computer('Ann')), await club.enter(await club.phone('Bo'))];
  await club.does('openStudy', { text: STUDY });
  for (const step of ['start', 'forward', 'forward']) await club.does('stepStudy', step);
  await club.does('showLesson', true);
  return { club, ann, bo };
}

describe('a lesson', () => {
  test('is on every device with its marks and comment, follows the teacher, and ends', async () => {
    const { club, ann, bo } = await lesson();
    expect(bo.state.shown.frame).toMatchObject({
      comment: 'Now what?',
      marks: { g9: 'triangle' },
      labels: { i7: 'A' },
    });
    await club.does('stepStudy', 'back');
    expect([ann, bo].map(movesOn)).toEqual([['h8'], ['h8']]);
    await club.does('showLesson', false);
    expect([ann, bo].map(movesOn)).toEqual([undefined, undefined]);
  });

  test('is caught up with by a latecomer, and by a phone that has slept', async () => {
    const { club, bo } = await lesson();
    bo.machine.sleep(60_000, true);
    await club.does('stepStudy', 'forward');
    const late = await club.enter(await club.computer('Cy'));
    await club.time.pass(65_000);
    expect([late, bo].map(movesOn)).toEqual([0, 1].map(() => ['h8', 'i8', 'd12']));
  });

  test('sends no answer before it is shown, even if the teacher looks ahead', async () => {
    const { club, ann, bo } = await lesson();
    const sent = club.record();
    await club.does('showStudy', true);
    await club.does('askClass', 'Where?');
    expect(await point(ann, 'k11')).toBeNull();
    await club.does('stepStudy', 'forward');
    expect(bo.state.shown.question).toEqual({ text: 'Where?', answered: 1, asked: 2, counts: null, mine: null });
    const shown = sent.map(({ text }) => text).filter((text) => text.includes('Show|'));
    expect(shown.join()).toContain('Where?');
    expect(shown.join()).not.toMatch(/d12|secret/);
    await club.does('showAnswers');
    expect([movesOn(bo), bo.state.shown.question.counts]).toEqual([['h8', 'i8'], [['k11', 1]]]);
    await club.does('askClass', null);
    expect(club.teacher.state.study.view.line.moves).toEqual(movesOn(bo));
  });

  test('counts each pupil’s last answer for the teacher, and then for everyone without names', async () => {
    const { club, ann, bo } = await lesson();
    await club.does('askClass', 'Where?');
    for (const chosen of ['a1', 'g8']) await point(ann, chosen);
    expect(club.view.lesson).toMatchObject({ counts: [['g8', 1]], thinking: ['Bo'] });
    expect(await point(bo, 'h8')).toBe('occupied');
    await point(bo, 'g8');
    await club.does('showAnswers');
    expect(bo.state.shown.question).toMatchObject({ counts: [['g8', 2]], mine: 'g8' });
    expect(JSON.stringify(bo.state.shown)).not.toContain('Ann');
    expect(await point(bo, 'a1')).toBe('too-late');
    await club.does('stepStudy', 'forward');
    expect(bo.state.shown.question).toBeNull();
  });

  test('keeps an answer through a reload, and takes none that was meant for the last question', async () => {
    const { club, bo } = await lesson();
    await club.does('askClass', 'Where?');
    const { revision } = bo.state.shown;
    await point(bo, 'g8');
    await bo.reload();
    await club.time.pass(3000);
    expect(bo.state.shown.question.mine).toBe('g8');
    await club.does('askClass', 'And now?');
    expect(await bo.refusal('point', { revision, point: 'g8' })).toBe('too-late');
    expect(club.view.lesson.counts).toEqual([]);
  });

  test('is not sent to anyone who is in a game, until that is over', async () => {
    const { club, ann, bo } = await lesson();
    await club.sit(ann, bo);
    await ann.move('a1');
    await club.time.pass(500);
    const sent = club.record();
    await club.does('stepStudy', 'forward');
    expect(sent.map(({ text }) => text).join()).not.toContain('Show|');
    expect([ann.state.shown, club.view.lesson.pupils]).toEqual([null, 0]);
    await bo.do('act', { kind: 'resign' });
    await club.time.pass(500);
    expect(movesOn(ann)).toHaveLength(3);
  });

  test('stops when another study is opened, which may open at its answer', async () => {
    const { club, ann } = await lesson();
    await club.does('openStudy', { text: 'a1 b2' });
    expect([ann.state.shown, club.view.lesson]).toEqual([null, null]);
  });

  test('leaves the screens when its hall is killed', async () => {
    const { club, ann } = await lesson();
    await club.restart();
    expect([ann.link, ann.state.shown]).toEqual(['connected', null]);
  });
});

describe('studying together', () => {
  async function over() {
    const table = await game();
    await play(FIVE, table.host, table.guest);
    return table;
  }

  test.each(['host', 'guest'])('is opened by the %s, and either steps and tries a line', async (side) => {
    const table = await over();
    const { host, guest } = table;
    await point(table[side], 'open');
    expect([host, guest].map(movesOn)).toEqual([0, 1].map(() => FIVE.split(' ')));
    for (const person of [host, guest]) await point(person, 'back');
    await point(guest, 'e1');
    await point(host, 'h8');
    expect(movesOn(guest).slice(6)).toEqual(['d1', 'e1', 'h8']);
    expect(guest.state.shown.frame.shared).toEqual({ ofGame: 7, length: 9 });
    for (const step of ['game', 'end']) await point(guest, step);
    expect(movesOn(host)).toEqual(FIVE.split(' '));
    expect(host.moves).toEqual(FIVE.split(' '));
  });

  test.each([
    ['host', 'guest'],
    ['guest', 'host'],
  ])('says when the %s has closed it, until the %s calls them back', async (leaver, stayer) => {
    const table = await over();
    await point(table[stayer], 'open');
    await point(table[leaver], 'away');
    await point(table[stayer], 'back');
    expect(table[stayer].state.shown.frame.isAlone).toBe(true);
    await point(table[stayer], 'open');
    expect(table[stayer].state.shown.frame.isAlone).toBeUndefined();
  });

  test('refuses a move that crossed the other’s', async () => {
    const { host, guest } = await over();
    for (const step of ['open', 'start']) await point(host, step);
    const { revision } = guest.state.shown;
    await point(host, 'h8');
    expect(await guest.refusal('point', { revision, point: 'h9' })).toBe('stale');
  });

  test('is not to be had during a game, or after one of Junqi', async () => {
    const [gomoku, flip] = [await game(), await game(USUAL_FLIP)];
    await flip.host.do('act', { kind: 'resign' });
    for (const { guest } of [gomoku, flip]) expect(await point(guest, 'open')).toBe('not-together');
  });

  test('gives way to a rematch, and ends with it', async () => {
    const { host, guest } = await over();
    await point(host, 'open');
    await guest.offer('rematch');
    expect(host.state.shown).toBeNull();
    await host.offer('rematch', 'accept');
    await play('h8', host, guest);
    await host.do('act', { kind: 'resign' });
    expect([host.state.shown, guest.state.shown]).toEqual([null, null]);
  });

  test('ends when the other leaves', async () => {
    const { time, host, guest } = await over();
    await point(host, 'open');
    await host.do('leave', 'leave');
    await time.pass(1000);
    expect(guest.state.shown).toBeNull();
  });

  test('works between two phones, and outlasts the guest’s reload', async () => {
    const { time, ann, bo } = await twoPlaying();
    await bo.do('act', { kind: 'resign' });
    for (const step of ['open', 'back', 'a1']) await point(bo, step);
    await bo.reload();
    await time.pass(3000);
    expect([ann, bo].map(movesOn)).toEqual([0, 1].map(() => ['h8', 'a1']));
  });
});
