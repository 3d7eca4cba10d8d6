import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { Handset, household, meetFromHome, namesSeenBy, nodeSeenBy, twoPlaying } from './handset';
import { FIVE, play, timed } from './scene';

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
    await owner.do('stopHall');
    await ann.reload();
    await time.pass(3000);
    expect(namesSeenBy(ann)).toEqual(['Olga']);
    expect(ann.state.handset.isArriving).toBe(false);
  });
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

  test('does not take with it a sleeping phone behind the same router', async () => {
    const { owner, phones, time } = await household(['Ann']);
    const bo = await new Handset(owner, 'Bo', {}, phones[0].host).scan();
    bo.machine.sleep(15_000, true);
    await time.pass(12_000);
    await owner.do('putOutPhone', owner.state.phones.connected[0].node);
    await time.pass(5000);
    expect(namesSeenBy(bo)).toEqual(['Olga']);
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

  test('keeps a win that the other side has yet to hear of, while it has other finished games', async () => {
    const { ann, bo, time } = await twoPlaying();
    ann.machine.kill();
    await time.pass(65_000);
    await bo.do('act', { kind: 'claim' });
    const claimed = bo.table.id;
    await bo.do('playHere');
    await play(FIVE, bo);
    await bo.do('leave', 'leave');
    bo.quota = bo.stored;
    await bo.do('playHere');
    await play('h8', bo);
    expect(await idsIn(bo)).toEqual([bo.table.id, claimed]);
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
