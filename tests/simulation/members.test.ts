import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { school, you } from './school';

describe('a hall for one evening', () => {
  test('has no members, and asks nobody anything', async () => {
    const club = await school();
    const [ann, bo] = [await club.enter(await club.computer('Ann')), await club.enter(await club.computer('Bo'))];
    await club.beat(ann, bo);
    expect(you(ann)).toEqual({ name: 'Ann', member: null, claim: null, ofDevice: [] });
    expect(await club.table()).toEqual([]);
  });

  test('becomes a club with one click, and its guests keep the evening’s games', async () => {
    const club = await school();
    const [ann, bo] = [await club.enter(await club.computer('Ann')), await club.enter(await club.computer('Bo'))];
    await club.beat(ann, bo);
    await club.does('confirmMembers', ['Ann', 'Bo']);
    expect(you(ann).member).toBe(await club.id('Ann'));
    expect(await club.row('Ann')).toMatchObject({ games: 1, rating: 1662 });
  });
});

describe('a member', () => {
  test('picks their name once, and is known by their device from then on', async () => {
    const club = await school('Ann Bo');
    const ann = await club.enter(await club.computer('Laptop'));
    await ann.do('pickName', 'Ann');
    await club.time.pass(500);
    expect(you(ann)).toMatchObject({ name: 'Ann?', member: null, claim: 'Ann' });
    await club.confirmAll();
    expect(you(ann)).toMatchObject({ name: 'Ann', claim: null });
    await club.restart();
    await club.enter(await ann.start());
    expect(you(ann).member).toBe(await club.id('Ann'));
  });

  test('cannot be played for, given a password or entered by someone who only claims the name', async () => {
    const club = await school('Ann Bo');
    const [bo] = await club.seat('Bo');
    const eve = await club.enter(await club.computer('ann'));
    await club.beat(bo, eve);
    expect(await club.row('Ann')).toMatchObject({ games: 0, rating: 1500 });
    expect(await eve.refusal('register', 'mine now')).toBe('unconfirmed');
    await club.openTournament();
    expect(await eve.refusal('takePart', true)).toBe('unconfirmed');
    expect(club.view.tournament.players.map(({ name }) => name)).toEqual(['Bo']);
  });

  test('is not kept out by such a claim, which is then in doubt and can be declined', async () => {
    const club = await school('Ann');
    const [ann] = await club.seat('Ann');
    await ann.do('leave', 'leave');
    const eve = await club.enter(await club.computer('Ann'));
    expect(you(await club.enter(ann)).name).toBe('Ann');
    expect(club.view.club.arrivals).toMatchObject([{ claim: 'Ann', doubt: 'here' }]);
    await club.does('declineClaim', 'Ann?');
    expect(eve.fault).toBe('name-taken');
  });

  test('whose name another has picked first puts that claim in doubt', async () => {
    const club = await school('Ann');
    await club.enter(await club.phone('Ann'));
    expect((await club.enter(await club.phone('Ann'))).fault).toBe('name-taken');
    expect(club.view.club.arrivals).toMatchObject([{ claim: 'Ann', doubt: 'disputed' }]);
  });

  test('is rated for a game during which they were confirmed', async () => {
    const club = await school('Ann Bo');
    const [ann, bo] = [await club.enter(await club.phone('Ann')), await club.enter(await club.phone('Bo'))];
    await club.sit(ann, bo);
    await ann.move('h8');
    await club.confirmAll();
    await bo.do('act', { kind: 'resign' });
    await club.restart();
    expect(await club.row('Ann')).toMatchObject({ games: 1, rating: 1662 });
  });

  test('is not played for by a namesake who was sitting in a room when the list was pasted', async () => {
    const club = await school('Bo');
    const [[bo], namesake] = [await club.seat('Bo'), await club.enter(await club.computer('Ann'))];
    await namesake.do('go', { room: 1, seat: 1, ready: false, settings: USUAL_GOMOKU });
    await club.does('addMembers', 'Ann');
    await club.beat(bo, namesake);
    expect(await club.row('Ann')).toMatchObject({ games: 0, rating: 1500 });
  });

  test('who is moved to a new device is not asked there for the password that the old one had', async () => {
    const club = await school('Ann');
    const [old] = await club.seat('Ann');
    await old.do('register', 'Ann’s own');
    const spare = await club.enter(await club.computer('Spare'));
    await club.does('moveMember', { member: await club.id('Ann'), user: 'Spare' });
    await club.restart();
    expect([spare.link, you(spare).name]).toEqual(['connected', 'Ann']);
    expect(you(await club.enter(await old.start()))).toMatchObject({ member: null, claim: 'Ann' });
  });

  test('takes no guest’s results by being renamed, nor their name during a tournament', async () => {
    const club = await school('Ann Bo');
    const member = await club.id('Ann');
    await club.openTournament();
    await club.does('addPlayer', 'Tom');
    expect(await club.teacher.refusal('renameMember', { member, name: 'Tom' })).toBe('already-entered');
    await club.does('closeTournament');
    await club.onWood('Tom Bo');
    for (const name of ['Tom', 'Ann']) {
      await club.does('renameMember', { member, name });
      expect(await club.row(name)).toMatchObject({ games: 0, events: 0 });
    }
    await club.does('addMembers', 'Tom');
    expect(await club.row('Tom')).toMatchObject({ games: 1, events: 1 });
  });

  test('who played one tournament under two names is merged after it, and scores the better', async () => {
    const club = await school('Ann Annie');
    await club.openTournament();
    for (const name of ['Ann', 'Annie']) await club.does('addPlayer', name);
    expect(await club.merge('Annie', 'Ann')).toBe('both-entered');
    await club.does('closeTournament');
    await club.onWood('Ann Annie');
    await club.merge('Annie', 'Ann');
    expect(await club.row('Ann')).toMatchObject({ points: 1, events: 1 });
  });

  test('who is in the hall stays a member through a merge with a later device', async () => {
    const club = await school('Ann Annie');
    const [[annie], [ann]] = [await club.seat('Annie'), await club.seat('Ann')];
    await ann.do('leave', 'leave');
    await club.merge('Annie', 'Ann');
    await club.time.pass(500);
    expect(you(annie)).toMatchObject({ name: 'Ann', member: await club.id('Ann') });
  });

  test('who is moved to a new device goes on with their tournament game there, and the old one is nobody', async () => {
    const club = await school('Ann Bo');
    const [ann, bo] = await club.seat('Ann Bo');
    await club.openTournament();
    await club.does('pairRound');
    const spare = await club.enter(await club.computer('Spare'));
    await club.does('moveMember', { member: await club.id('Ann'), user: 'Spare' });
    await club.together(spare, bo);
    expect(ann.fault).toBe('elsewhere');
    expect(spare.state.preferences.name).toBe('Ann');
    await bo.do('act', { kind: 'resign' });
    await club.time.pass(500);
    expect(await club.row('Ann')).toMatchObject({ points: 1, rating: 1662 });
    await ann.do('leave', 'leave');
    expect(you(await club.enter(ann)).claim).toBe('Ann');
  });

  test('who is in the hall when the list is pasted is asked about, and keeps their place', async () => {
    const club = await school();
    const ann = await club.enter(await club.computer('Ann'));
    await club.openTournament();
    await club.does('addMembers', 'Ann');
    expect(you(ann).claim).toBe('Ann');
    await club.confirmAll();
    expect(ann.state.lobby.participation).toMatchObject({ name: 'Ann', status: 'ready' });
  });

  test('who was paired under a nickname keeps the points on picking their name', async () => {
    const club = await school('Ann Bo');
    const [bo] = await club.seat('Bo');
    const ann = await club.enter(await club.computer('Dragon'));
    await club.openTournament();
    await club.does('pairRound');
    await bo.do('act', { kind: 'resign' });
    await ann.do('stand');
    await ann.do('pickName', 'Ann');
    await club.time.pass(500);
    await club.confirmAll();
    expect(await club.row('Ann')).toMatchObject({ points: 1, games: 1 });
  });

  test('keeps their results when renamed, though another takes the name in the same tournament', async () => {
    const club = await school('Ann Bo');
    const [ann, bo] = await club.seat('Ann Bo');
    await club.beat(ann, bo);
    await club.openTournament();
    await club.does('renameMember', { member: await club.id('Ann'), name: 'Ann B' });
    await club.does('addMembers', 'Ann');
    await club.seat('Ann');
    expect(club.view.tournament.players.map(({ name }) => name)).toEqual(['Ann B', 'Bo', 'Ann']);
    await club.restart();
    expect(await club.row('Ann B')).toMatchObject({ games: 1, rating: 1662 });
    expect(await club.row('Ann')).toMatchObject({ games: 0, rating: 1500 });
  });

  test('who is renamed while away is still known by their device', async () => {
    const club = await school('Ann');
    const [ann] = await club.seat('Ann');
    await ann.do('leave', 'leave');
    await club.does('renameMember', { member: await club.id('Ann'), name: 'Anne' });
    expect(you(await club.enter(ann))).toMatchObject({ name: 'Anne', claim: null });
    expect(ann.state.preferences.name).toBe('Anne');
  });

  test('cannot take a name that looks like another’s', async () => {
    const club = await school('Ann Bo');
    expect(await club.teacher.refusal('renameMember', { member: await club.id('Bo'), name: 'ＡＮＮ' })).toBe(
      'name-taken',
    );
  });

  test('who is merged into another brings their games and their device, and none between the two count', async () => {
    const club = await school('Ann Annie Bo');
    const [ann, bo, annie] = await club.seat('Ann Bo Annie');
    await club.beat(ann, annie);
    await club.beat(annie, bo);
    await ann.do('leave', 'leave');
    await club.does('moveMember', {
      member: await club.id('Annie'),
      user: you(await club.enter(await club.computer('New'))).name,
    });
    await club.does('mergeMember', { member: await club.id('Annie'), into: await club.id('Ann') });
    expect((await club.table()).map(({ name, games, rating }) => [name, games, rating])).toEqual([
      ['Ann', 1, 1662],
      ['Bo', 1, 1338],
    ]);
    expect(club.view.users.map(({ name }) => name)).toEqual(['Bo', 'Ann']);
  });

  test('who is retired leaves the lists, keeps their results, and comes back only by name', async () => {
    const club = await school('Ann Bo');
    const [ann, bo] = await club.seat('Ann Bo');
    await club.beat(ann, bo);
    await club.does('retireMember', { member: await club.id('Ann'), isRetired: true });
    expect(bo.state.lobby.members.map(({ name }) => name)).toEqual(['Bo']);
    expect(await club.row('Ann')).toMatchObject({ isRetired: true, games: 1 });
    expect(club.view.club.arrivals).toEqual([]);
    expect(ann.fault).toBe('name-taken');
    await ann.do('leave', 'leave');
    await club.enter(ann);
    expect(club.view.club.arrivals).toMatchObject([{ doubt: 'retired' }]);
    await club.does('confirmMembers', ['Ann?']);
    expect(you(ann).name).toBe('Ann');
  });
});

test('a member cannot be retired in the middle of a game', async () => {
  const club = await school('Ann Bo');
  const [ann, bo] = await club.seat('Ann Bo');
  await club.sit(ann, bo);
  await ann.move('h8');
  expect(await club.teacher.refusal('retireMember', { member: await club.id('Ann'), isRetired: true })).toBe(
    'still-playing',
  );
});

describe('a shared computer', () => {
  async function shared() {
    const club = await school('Ann Bo Cy');
    const [computer, cy] = await club.seat('Ann Cy');
    const pick = async (name) => {
      await computer.do('pickName', name);
      await club.time.pass(1000);
    };
    await pick('Bo');
    await club.confirmAll();
    return { club, computer, cy, pick };
  }

  test('switches between its members with no more confirming, and each keeps their own games', async () => {
    const { club, computer, cy, pick } = await shared();
    await club.beat(computer, cy);
    await pick('Ann');
    expect(you(computer)).toMatchObject({ name: 'Ann', ofDevice: ['Ann', 'Bo'] });
    expect([(await club.row('Ann')).games, (await club.row('Bo')).games]).toEqual([0, 1]);
  });

  test('asks for a member’s password again once someone else has used it', async () => {
    const { club, computer, pick } = await shared();
    await club.does('resetPassword', { member: await club.id('Bo'), password: 'Bo’s own' });
    await pick('Bo');
    await club.enter(computer, { password: 'Bo’s own' });
    expect(you(computer).name).toBe('Bo');
    await pick('Ann');
    await pick('Bo');
    expect(computer.fault).toBe('password-needed');
  });

  test('lets nobody give one of its members a first password', async () => {
    const { club, computer } = await shared();
    expect(await computer.refusal('register', 'not Bo’s')).toBe('shared-device');
    expect((await club.row('Bo')).hasPassword).toBe(false);
  });

  test('enters the next member under their own name once the last has withdrawn', async () => {
    const { club, computer, cy, pick } = await shared();
    await club.openTournament();
    await club.does('pairRound');
    await cy.do('act', { kind: 'resign' });
    await computer.do('stand');
    await computer.do('takePart', false);
    await pick('Ann');
    await computer.do('takePart', true);
    await club.time.pass(500);
    expect(computer.state.lobby.participation).toMatchObject({ name: 'Ann', points: 0 });
  });

  test('shows each member their own place in a tournament that is over, as a new device does', async () => {
    const { club, computer, cy, pick } = await shared();
    await club.openTournament(1);
    await club.does('pairRound');
    await cy.do('act', { kind: 'resign' });
    await computer.do('stand');
    await pick('Ann');
    expect(computer.state.lobby.participation.status).toBe('outside');
    const [own] = await club.seat('Bo');
    expect(own.state.lobby.participation).toMatchObject({ status: 'finished', rank: 1 });
  });

  test('stays with its member through a tournament', async () => {
    const { club, computer, cy } = await shared();
    await club.openTournament();
    await club.does('pairRound');
    await cy.do('act', { kind: 'resign' });
    await computer.do('stand');
    expect(await computer.refusal('pickName', 'Ann')).toBe('in-tournament');
  });
});

test('a term’s table ranks those who played, and its events name the guests whom it leaves out', async () => {
  const club = await school('Idle Ann Bo');
  await club.onWood('Ann Bo Fay Gus');
  const rows = await club.table();
  expect(rows.map(({ rank }) => rank !== null)).toEqual([true, true, false]);
  expect((await club.teacher.ask('clubEvents', null))[0].guests.sort()).toEqual(['Fay', 'Gus']);
});

test('a restored club still requires passwords', async () => {
  const club = await school();
  await club.does('stopHall');
  await club.does('openHall', { name: 'Strict', maxUsers: 60, rooms: 12, registeredOnly: true });
  const backup = await club.does('backUp');
  await (await club.open()).does('restoreClub', backup);
  expect(club.view.config).toMatchObject({ name: 'Strict', registeredOnly: true });
});

test('with chat off, neither the lobby nor a table takes a line, also after a restart', async () => {
  const club = await school();
  await club.does('allowChat', false);
  await club.restart();
  const ann = await club.enter(await club.computer('Ann'));
  expect(ann.state.lobby.allowsChat).toBe(false);
  expect(await ann.refusal('sayInHall', 'hello')).toBe('chat-off');
  await club.sit(ann, await club.enter(await club.computer('Bo')));
  expect(await ann.refusal('act', { kind: 'talk', text: 'hello' })).toBe('chat-off');
  await club.does('allowChat', true);
  await ann.say('hello');
  expect(ann.chat).toEqual(['hello']);
});
