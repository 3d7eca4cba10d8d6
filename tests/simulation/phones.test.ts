import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { PRESETS } from '../../shared/games/junqi/layout';
import { deployMove } from '../../shared/games/junqi/setup';
import { GAMES } from '../../shared/games/registry';
import { Handset, household, meetFromHome, namesSeenBy, nodeSeenBy } from './handset';
import { agreed, FIVE, play, timed } from './scene';
import { REOPEN_MS, SimulatedListener } from './web-sockets';

/** Ann's phone referees, and she opens. */
async function twoPlaying(game = USUAL_GOMOKU, others = []) {
  const home = await household(['Ann', 'Bo', ...others], { game });
  const [ann, bo] = home.phones;
  await ann.do('prefer', { wish: 'first' });
  await meetFromHome(home.scene, ann, bo);
  await play('h8 h9', ann, bo);
  return { ...home, ann, bo };
}

const clocksOf = ({ app }) => app.state().session.table.clocks;

describe('a phone that scans the code', () => {
  async function showing(preferences = {}) {
    const home = await household([]);
    await home.owner.do('prefer', preferences);
    await home.owner.do('showCode', true);
    return { ...home, scan: (name) => new Handset(home.owner, name).scan() };
  }

  test('goes straight into the game of an owner who is idle and showing it', async () => {
    const { owner, scan } = await showing({ game: timed(3), wish: 'second' });
    const ann = await scan('Ann');
    expect(ann.table.header.settings).toEqual(timed(3));
    expect(ann.table.turn).toBe(ann.table.seat);
    expect(owner.isPlaying).toBe(true);
  });

  test('stays at Home, and disturbs nobody, while the owner does something else', async () => {
    const { owner, phones } = await household(['Ann']);
    expect(phones[0].state.session).toBeNull();
    expect(owner.state.invitations).toEqual([]);
  });

  test('stays at Home if it is not the first, whether the owner is playing or idle again', async () => {
    const { owner, scan, time } = await showing();
    await scan('Ann');
    const bo = await scan('Bo');
    expect(bo.state.session).toBeNull();
    await owner.do('leave', 'leave');
    const cy = await scan('Cy');
    await time.pass(600);
    expect([bo, cy, owner].map(({ state }) => state.session)).toEqual([null, null, null]);
  });

  test('sees everyone on that computer and nobody beyond it', async () => {
    const { scene, owner, phones, time } = await household(['Ann', 'Bo']);
    const lee = await scene.person('Lee');
    await time.pass(6000);
    expect(namesSeenBy(phones[0])).toEqual(['Bo', 'Olga']);
    expect(namesSeenBy(owner)).toEqual(['Ann', 'Bo', 'Lee']);
    expect(namesSeenBy(lee)).toEqual(['Olga']);
  });

  test('is no longer listed once it has gone or asked not to be, and lists nobody once the computer has', async () => {
    const { owner, phones, time } = await household(['Ann', 'Bo', 'Cy']);
    phones[1].machine.kill();
    await phones[2].do('prefer', { listed: false });
    await time.pass(1200);
    expect(namesSeenBy(phones[0])).toEqual(['Olga']);
    expect(owner.state.phones.connected.map(({ name }) => name)).toEqual(['Ann', null]);
    owner.machine.kill();
    await time.pass(200);
    expect(namesSeenBy(phones[2])).toEqual([]);
  });

  test('invites the owner from Home at its own settings, and is asked in turn', async () => {
    const { scene, owner, phones } = await household(['Ann'], { game: timed(3) });
    await owner.do('showCode', true);
    await meetFromHome(scene, owner, phones[0]);
    expect(owner.table.header.settings).toEqual(timed(3));
    for (const person of [owner, phones[0]]) await person.do('leave', 'leave');
    await meetFromHome(scene, phones[0], owner);
    expect(phones[0].table.header.settings).toEqual(USUAL_GOMOKU);
  });

  test('sees the owner’s hall while it is open, enters it, and is back in it after a reload', async () => {
    const { owner, phones, time } = await household(['Ann']);
    const [ann] = phones;
    await owner.do('openHall', { ...owner.state.preferences.hall, name: 'Club' });
    await time.pass(600);
    await ann.do('enterHall', { at: nodeSeenBy(ann, 'Club') });
    await time.until(() => ann.link === 'connected');
    await ann.reload();
    await time.until(() => ann.link === 'connected');
    expect(owner.state.organiser.users.map(({ name }) => name)).toEqual(['Ann']);
    await ann.do('leave', 'leave');
    await owner.do('stopHall');
    expect(namesSeenBy(ann)).toEqual(['Olga']);
  });
});

describe('a game between two phones', () => {
  test('is played to five, and the computer carries it without reading or storing it', async () => {
    const { owner, ann, bo } = await twoPlaying();
    await ann.say('A secret plan');
    await play(FIVE, ann, bo);
    expect([await ann.results(), await bo.results(), await owner.results()]).toEqual([['won'], ['lost'], []]);
    const carried = SimulatedListener.at(owner.host).carried.join('\n');
    expect(carried).toContain('|Talk|');
    expect(carried).not.toMatch(/secret plan|\|e1\b/);
  });

  test.for(['Ann', 'Bo'])('is watched by a phone and by the owner, who ask %s', async (asked) => {
    const { owner, phones, ann, bo, time } = await twoPlaying(USUAL_GOMOKU, ['Cy']);
    await time.pass(600);
    const watchers = [phones[2], owner];
    for (const watcher of watchers) await watcher.do('watch', nodeSeenBy(watcher, asked));
    await play('a1', ann, bo);
    await phones[2].reload();
    await time.pass(100);
    expect(watchers.map(({ moves }) => moves.join())).toEqual(['h8,h9,a1', 'h8,h9,a1']);
  });

  test.for([
    ['the referee', 'ann'],
    ['the guest', 'bo'],
  ])('goes on within two seconds of a reload of %s, and of a new scan', async ([, who]) => {
    const table = await twoPlaying();
    const { ann, bo, time } = table;
    for (const [how, moves] of [
      ['reload', 'a1 a2'],
      ['scan', 'b1 b2'],
    ]) {
      await time.pass(600);
      await table[who][how]();
      await time.pass(2000);
      await play(moves, ann, bo);
    }
    expect(bo.moves).toHaveLength(6);
    expect(agreed(bo)).toEqual(agreed(ann));
  });

  test.for([
    ['ann', true],
    ['ann', false],
    ['bo', true],
    ['bo', false],
  ])('charges nobody while %s sleeps (its clock counting the sleep: %s)', async ([who, isCounted]) => {
    const table = await twoPlaying(timed(1));
    const { ann, bo, time } = table;
    for (const move of ['a1', 'a2']) {
      const before = clocksOf(ann);
      table[who].machine.sleep(45_000, isCounted);
      await time.pass(45_000 + REOPEN_MS);
      await time.until(() => ann.isPlaying && bo.isPlaying && ann.table.running !== null, 1000);
      const charged = clocksOf(ann).map((ms, seat) => before[seat] - ms);
      expect(Math.max(...charged)).toBeLessThan(REOPEN_MS);
      await play(move, ann, bo);
    }
    expect(bo.moves).toHaveLength(4);
  });

  test('takes a move that was made while the referee slept, with a second left on the clock', async () => {
    const { ann, bo, time } = await twoPlaying(timed(1));
    await ann.move('a1');
    await time.pass(59_000);
    ann.machine.sleep(20_000, true);
    await bo.move('a2');
    await time.pass(25_000);
    expect(ann.moves.at(-1)).toBe('a2');
    expect(ann.table.outcome).toBeNull();
  });

  test('outlasts a restart of the computer, which costs no time and gives no claim', async () => {
    const { owner, ann, bo, time } = await twoPlaying(timed(1));
    const before = clocksOf(ann);
    owner.machine.kill();
    await ann.move('a1');
    await time.pass(90_000);
    for (const phone of [ann, bo]) expect(await phone.refusal('act', { kind: 'claim' })).toBe('no-claim');
    await owner.start();
    await time.until(() => bo.moves.length === 3, 4000);
    await bo.move('a2');
    expect(clocksOf(ann).every((ms, seat) => before[seat] - ms < 3000)).toBe(true);
    expect(ann.moves).toHaveLength(4);
  });

  test('outlasts a restart of the computer while one phone sleeps and the other reloads', async () => {
    const { owner, ann, bo, time } = await twoPlaying();
    ann.machine.sleep(30_000, false);
    await owner.start();
    await bo.reload();
    await time.pass(33_000);
    await play('a1 a2', ann, bo);
    expect(bo.moves).toHaveLength(4);
  });

  test('can be claimed from a phone that has gone while the computer is there', async () => {
    const { ann, bo, time } = await twoPlaying();
    ann.machine.kill();
    await time.pass(65_000);
    expect(await bo.refusal('act', { kind: 'claim' })).toBeNull();
  });
});

test('four phones play Junqi, at a table that one of them opens', async () => {
  const { scene, owner, phones, time } = await household(['Ann', 'Bo', 'Cy', 'Di']);
  const [ann, bo, cy, di] = phones;
  await ann.do('prefer', { game: GAMES.junqi4.usual });
  await ann.do('invite', nodeSeenBy(ann, 'Bo'));
  await bo.do('answer', { id: bo.state.invitations[0].id, accept: true });
  await time.pass(600);
  for (const phone of [cy, di]) await phone.do('invite', nodeSeenBy(phone, 'Ann'));
  await di.reload();
  for (const phone of phones) await phone.move(deployMove(PRESETS[0].layout, '5'.repeat(32)));
  await scene.together(...phones);
  await ann.move('k12-l11');
  expect(phones.map((phone) => agreed(phone))).toEqual(phones.map(() => agreed(ann)));
  expect(di.moves.at(-1)).toContain('k12-l11');
  expect(owner.state.session).toBeNull();
});

describe('a phone that the owner puts out', () => {
  async function putOut() {
    const home = await household(['Ann', 'Bo']);
    await home.owner.do('putOutPhone', home.owner.state.phones.connected[0].node);
    return { ...home, ann: home.phones[0], bo: home.phones[1] };
  }

  test('is told so, and stays out through a reload and a restart, until it is let back in', async () => {
    const { owner, ann, bo, time } = await putOut();
    expect(ann.state.handset).toMatchObject({ host: null, closeReason: 'removed' });
    await ann.reload();
    await owner.start();
    await time.pass(2000);
    expect([namesSeenBy(ann), namesSeenBy(bo)]).toEqual([[], ['Olga']]);
    const [removed] = owner.state.removedPhones;
    expect(removed.name).toBe('Ann');
    await owner.do('letPhoneBackIn', removed.node);
    await time.pass(2000);
    expect(namesSeenBy(bo)).toEqual(['Ann', 'Olga']);
    expect(ann.state.handset.closeReason).toBeNull();
  });

  test('does not get in again as someone new', async () => {
    const { ann, bo, time } = await putOut();
    ann.machine.disk.files.clear();
    await ann.scan();
    await time.pass(2000);
    expect(namesSeenBy(bo)).toEqual(['Olga']);
  });
});

describe('a phone whose storage is nearly full', () => {
  const idsIn = async (phone) => (await phone.ask('history', { search: '', offset: 0 })).games.map(({ id }) => id);

  /** Its oldest game is adjourned, and three finished ones follow. There is no room for more. */
  async function filled() {
    const { phones, time } = await household(['Ann']);
    const [ann] = phones;
    for (const moves of ['h8 h9', FIVE, FIVE, FIVE]) {
      await ann.do('playHere');
      await play(moves, ann);
      await ann.do('leave', 'adjourn');
      await time.pass(1000);
    }
    ann.quota = ann.stored;
    return { ann, games: (await idsIn(ann)).reverse() };
  }

  test('deletes its oldest finished game, says so, and saves the new one', async () => {
    const { ann, games } = await filled();
    await ann.do('playHere');
    await play('h8 h9', ann);
    expect(ann.notices).toEqual(['made-room']);
    await ann.reload();
    expect(ann.moves).toEqual(['h8', 'h9']);
    expect((await idsIn(ann)).reverse()).toEqual([games[0], games[2], games[3], ann.table.id]);
  });

  test('never deletes a game in progress, and plays on when nothing else is left', async () => {
    const { ann, games } = await filled();
    await ann.do('playHere');
    ann.quota = 0;
    await play('h8 h9', ann);
    expect(ann.notices).toEqual(expect.arrayContaining(['made-room', 'unsaved']));
    expect((await idsIn(ann)).reverse()).toEqual([games[0], ann.table.id]);
    ann.quota = Infinity;
    await ann.reload();
    await ann.do('resume', games[0]);
    expect(ann.moves).toEqual(['h8', 'h9']);
  });
});
