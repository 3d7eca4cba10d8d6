import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { HALL_PORT } from '../../shared/link/address';
import { Club, organising } from './club';
import { Evening, evening, part } from './evening';
import { FIVE, play, Scene, timed } from './scene';

const FOUR = 'Ann Bob Cy Di';
const allGames = (club) => club.running.games(0).games;
const ladder = (club) => club.ladder.map(({ rating, games }) => [rating, games]);

/** Two registered players, of whom the opener has won round 1 of 3 on the board. */
async function won() {
  const club = await new Evening().open();
  for (const name of ['Ann', 'Bob']) await club.arrive(name, { password: `${name}’s password` });
  await club.does(club.director.open({ system: 'swiss', rounds: 3, settings: USUAL_GOMOKU }));
  const [[winner, loser]] = await club.round();
  await play(FIVE, winner, loser);
  await club.time.pass(500);
  return { club, winner, loser, correct: (result) => club.does(club.director.enterResult(1, 1, result)) };
}

describe('a corrected result', () => {
  test.each([
    ['second', { winners: [1], reason: 'award' }, 'lost', 'won'],
    ['draw', { winners: [], reason: 'award' }, 'drawn', 'drawn'],
    ['none', { winners: [], reason: 'forfeit' }, 'lost', 'lost'],
  ])('%s is on both result cards, in both Histories and in All games', async (result, outcome, first, second) => {
    const { club, winner, loser, correct } = await won();
    await correct(result);
    expect(winner.table.outcome).toEqual(outcome);
    expect(loser.table.outcome).toEqual(outcome);
    expect(await winner.results()).toEqual([first]);
    expect(await loser.results()).toEqual([second]);
    expect(allGames(club)).toMatchObject([{ result: first }]);
  });

  test('reaches a player in the lobby, and one who has stayed at the deserted table', async () => {
    const { winner, loser, correct } = await won();
    await winner.do('stand');
    await correct('second');
    expect(await winner.results()).toEqual(['lost']);
    expect(loser.table.outcome.winners).toEqual([1]);
    expect(await loser.results()).toEqual(['won']);
  });

  test('reaches a player who was away, after a restart and in the next tournament', async () => {
    const { club, winner, correct } = await won();
    await winner.quit('leave');
    await correct('second');
    await club.does(club.director.finish('end'));
    await club.does(club.director.open({ system: 'round-robin', settings: USUAL_GOMOKU }));
    await club.open();
    await club.enter(await winner.start());
    expect(await winner.results()).toEqual(['lost']);
  });

  test('changes the card of a player who came back to a game that was over', async () => {
    const club = await evening('Ann Bob');
    const [[sleeper, other]] = await club.round();
    sleeper.machine.sleep(70_000, true);
    await club.time.pass(65_000);
    await other.do('act', { kind: 'claim' });
    await other.do('stand');
    await club.time.pass(10_000);
    expect(sleeper.table.outcome).toEqual({ winners: [1], reason: 'claim' });
    await club.does(club.director.enterResult(1, 1, 'draw'));
    expect(sleeper.table.outcome).toEqual({ winners: [], reason: 'award' });
  });

  test('of an earlier round leaves the present game alone', async () => {
    const club = await evening(FOUR);
    const [[winner]] = await club.round();
    await club.finishRound();
    await club.round();
    await club.does(club.director.enterResult(1, 1, 'second'));
    expect(winner.table.over).toBe(false);
    expect(await winner.results()).toEqual(['lost']);
  });

  test('is rated in place of the first, once, also across a restart', async () => {
    const { club, winner, loser, correct } = await won();
    const ranking = () => club.ladder.map(({ name, rating, games }) => `${name} ${rating} ${games}`);
    expect(ranking()).toEqual([`${winner.name} 1662 1`, `${loser.name} 1338 1`]);
    await club.open();
    for (const result of ['draw', 'second']) await correct(result);
    expect(ranking()).toEqual([`${loser.name} 1662 1`, `${winner.name} 1338 1`]);
    await club.open();
    expect(ranking()).toEqual([`${loser.name} 1662 1`, `${winner.name} 1338 1`]);
  });

  test('that is the game’s own changes nothing', async () => {
    const { club, winner, correct } = await won();
    await correct('first');
    expect(winner.table.outcome.reason).toBe('five');
    expect(ladder(club)[0]).toEqual([1662, 1]);
  });

  test('is finished at the next start, whenever the hall is killed', async () => {
    for (let fuse = 1; fuse < 14; fuse++) {
      const { club, winner, correct } = await won();
      club.machine.fuse = fuse;
      await correct('second');
      await club.open();
      await club.time.pass(6000);
      const isCorrected = club.view.history[0].boards[0].result === 'second';
      expect(await winner.results()).toEqual([isCorrected ? 'lost' : 'won']);
      expect(club.ladder[isCorrected ? 1 : 0]).toEqual({
        name: winner.name,
        rating: isCorrected ? 1338 : 1662,
        games: 1,
      });
    }
  });
});

test('removing a user in mid-game leaves the ladder as it is', async () => {
  const club = await new Club().open();
  const [ann, bob] = await club.pair(USUAL_GOMOKU, 'a password');
  await play('h8 h9', ann, bob);
  club.running.hall.remove('Bob');
  await club.time.pass(500);
  expect(ann.table.outcome.winners).toEqual([0]);
  await club.open();
  expect(ladder(club)).toEqual([
    [1500, 0],
    [1500, 0],
  ]);
});

describe('the organiser', () => {
  test('cannot pair again over a resignation', async () => {
    const club = await evening(FOUR);
    const [[opener]] = await club.round();
    await opener.do('act', { kind: 'resign' });
    expect(club.view.mayPairAgain).toBe(false);
    expect(club.director.pairAgain().problem.code).toBe('round-begun');
  });

  test('pairs again without someone who has gone, and nobody keeps a win for that', async () => {
    const club = await evening(FOUR);
    await club.named('Ann').quit('leave');
    await club.round();
    const opponent = club.people.find((person) => part(person)?.opponent === 'Ann');
    await club.does(club.director.entries.withdraw('Ann'));
    await club.does(club.director.pairAgain());
    expect(await opponent.results()).toEqual([]);
    expect(allGames(club)).toEqual([]);
  });

  test('annuls a win by withdrawal for a player who slept through the new pairing', async () => {
    const club = await evening(FOUR);
    await club.named('Ann').quit('leave');
    await club.round();
    const opponent = club.people.find((person) => part(person)?.opponent === 'Ann');
    await club.does(club.director.entries.withdraw('Ann'));
    opponent.machine.sleep(30_000, true);
    await club.does(club.director.pairAgain());
    await club.time.pass(40_000);
    expect(await opponent.results()).toEqual([]);
  });

  test('changes the settings before round 1, and whoever withdrew stays out', async () => {
    const club = await evening(FOUR);
    await club.named('Ann').do('takePart', false);
    await club.does(club.director.entries.withdraw('Bob'));
    await club.does(club.director.open({ system: 'swiss', rounds: 2, settings: timed(5) }));
    expect(Object.keys(club.points)).toEqual(['Cy', 'Di']);
    expect(club.view).toMatchObject({ number: 1, rounds: 2, settings: timed(5) });
  });

  test('changes the clock, and nothing else, for the next round', async () => {
    const club = await evening(FOUR);
    const [[opener]] = await club.round();
    await club.does(club.director.setClock({ ...timed(3), rule: 'renju' }));
    expect(opener.table.header.settings).toEqual(USUAL_GOMOKU);
    await club.finishRound();
    await club.open();
    await club.time.pass(6000);
    await club.round();
    expect(opener.table.header.settings).toEqual(timed(3));
  });

  test('abandons a round: results stand, and the others are told why their game ends', async () => {
    const club = await evening(FOUR);
    const [[winner, loser], playing] = await club.round();
    await loser.do('act', { kind: 'resign' });
    await play('h8 h9', ...playing);
    await club.does(club.director.finish('abandon'));
    expect(part(winner)).toMatchObject({ status: 'finished', points: 1, rank: 1 });
    expect(playing[0].notices).toEqual(['abandoned']);
    expect(await playing[0].results()).toEqual(['unfinished']);
    await club.open();
    expect(club.log.join('\n')).not.toMatch(/lacks its end/);
    expect(club.director.open({ system: 'round-robin', settings: USUAL_GOMOKU }).ok).toBe(true);
  });

  test('abandons a tournament that has no result, and it is gone', async () => {
    const club = await evening(FOUR);
    const [[opener]] = await club.round();
    await club.does(club.director.finish('abandon'));
    expect(club.view).toBeNull();
    expect(opener.state.session.table).toBeNull();
    expect(opener.notices).toEqual(['abandoned']);
  });

  test('has both lose, and they are told so at their table', async () => {
    const club = await evening(FOUR);
    const [pair] = await club.round();
    expect(allGames(club)).toEqual([]);
    await play('h8', ...pair);
    expect(allGames(club)).toMatchObject([{ state: 'playing' }]);
    await club.does(club.director.enterResult(1, 1, 'none'));
    for (const player of pair) expect(player.table.outcome).toEqual({ winners: [], reason: 'forfeit' });
    expect(allGames(club)).toMatchObject([{ state: 'both-lose' }]);
  });

  test('gives a no-show’s game, and it counts as unplayed', async () => {
    const club = await evening('Ann Bob');
    await club.named('Ann').quit('leave');
    await club.round();
    await club.does(club.director.enterResult(1, 1, part(club.named('Bob')).seat === 0 ? 'first' : 'second'));
    expect(club.view.players[0]).toMatchObject({ name: 'Bob', points: 1, buchholz: 1 });
  });

  test('has an announcement outlast a restart', async () => {
    const club = await evening('Ann Bob');
    await club.does(club.running.hall.chat.announce('Tea at four'));
    await club.open();
    expect((await club.arrive('Cy')).state.lobby.announcement.text).toBe('Tea at four');
  });
});

describe('someone who was added by name', () => {
  test('takes their place on arriving, if it has not been paired', async () => {
    const club = await evening('Ann');
    await club.does(club.director.entries.add('Bob'));
    const bob = await club.arrive('Bob');
    await club.round();
    expect(part(bob).status).toBe('playing');
  });

  test('is told to ask the organiser if it has, who gives it with one step', async () => {
    const club = await evening('Ann Cy Di');
    await club.does(club.director.entries.add('Bob'));
    await club.round();
    const bob = await club.arrive('Bob');
    expect(part(bob).status).toBe('namesake');
    expect(club.view.outsiders).toEqual([{ name: 'Bob', tooOld: false, onWood: true }]);
    await club.does(club.director.entries.add('Bob'));
    expect(part(bob)).toMatchObject({ name: 'Bob', status: 'wooden' });
  });
});

test('no clock runs in the lobby while the hall is down', async () => {
  const club = await evening('Ann Bob', timed(5));
  await club.round();
  const cy = await club.arrive('Cy');
  const shown = () => cy.app.state().lobby.tournament.boards[0].game;
  club.machine.kill();
  await club.time.pass(5000);
  const { clocks, running } = shown();
  await club.time.pass(20_000);
  expect(running).toBeUndefined();
  expect(shown().clocks).toEqual(clocks);
});

test('a player whose withdrawal has ended a round robin cannot begin it again', async () => {
  const club = await new Evening().open();
  const people = [];
  for (const name of ['Ann', 'Bob', 'Cy']) people.push(await club.arrive(name));
  await club.does(club.director.open({ system: 'round-robin', rounds: 3, settings: USUAL_GOMOKU }));
  const [pair] = await club.round();
  await play(FIVE, ...pair);
  const resting = people.find((person) => !pair.includes(person));
  await resting.do('takePart', false);
  expect(club.director.view().stage).toBe('finished');
  expect(await resting.refusal('takePart', true)).toBe('no-tournament');
  expect(club.director.view().stage).toBe('finished');
});

describe('a hall in a window', () => {
  test('opens again on the port that it had, though the usual one is free by then', async () => {
    const scene = new Scene();
    const ann = await scene.person('Ann');
    const other = ann.host.open(HALL_PORT, { receive() {}, error() {} }, false);
    await ann.do('openHall');
    const { localAddress } = ann.state.organiser;
    await ann.do('stopHall');
    await other.value.close();
    await ann.do('openHall');
    expect(ann.state.organiser.localAddress).toBe(localAddress);
  });

  test('moves to another port, keeps it, and its players follow', async () => {
    const { scene, ann, bob } = await organising();
    const before = ann.state.organiser.localAddress;
    await ann.do('moveHall');
    const after = ann.state.organiser.localAddress;
    expect(after).not.toBe(before);
    await scene.together(ann, bob);
    expect(bob.moves).toEqual(['h8', 'h9']);
    await ann.start();
    expect(ann.state.organiser.localAddress).toBe(after);
  });

  test('puts its organiser back in their game', async () => {
    const { scene, ann, bob } = await organising();
    await ann.do('stopHall');
    await ann.do('openHall');
    await scene.together(ann, bob);
    expect(ann.moves).toEqual(['h8', 'h9']);
  });

  test('is not stopped while the disk refuses its games', async () => {
    const { ann, bob } = await organising();
    ann.machine.hallDisk.failure = 'EROFS';
    await play('h10', ann, bob);
    expect(ann.notices).toEqual(['unsaved']);
    expect(await ann.refusal('stopHall')).toBe('left-unsaved');
    ann.machine.hallDisk.failure = null;
    expect(await ann.refusal('stopHall')).toBeNull();
  });

  test('is stopped all the same at the second asking', async () => {
    const { ann, bob } = await organising();
    ann.machine.hallDisk.failure = 'EROFS';
    await play('h10', ann, bob);
    for (const _asking of [1, 2]) await ann.call('stopHall');
    expect(ann.state.organiser).toBeNull();
  });
});
