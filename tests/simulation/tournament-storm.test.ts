import { expect, test } from 'vitest';
import { pick } from '../../shared/base/random';
import { scoreOf } from '../../shared/protocol/tournament';
import { Evening, part } from './evening';
import { CALM } from './lan';
import { timed } from './scene';

const SEEDS = Array.from({ length: 4 * Number(process.env.WUZI_STORM ?? 1) }, (_, index) => index + 1);
const STEPS = 120;

/** What may happen at any moment of an evening, each as often as it is listed. A refusal is as good as anything. */
function happenings(club: Evening) {
  const { random, people } = club;
  const someone = () => pick(random, people);
  const round = () => club.director.pairRound();
  const move = () => {
    const text = pick(random, [...'acegikmo']) + pick(random, [1, 3, 5, 7, 9, 11, 13]);
    return someone().call('act', { kind: 'move', text });
  };
  const resign = () => someone().call('act', { kind: 'resign' });
  const kill = async () => {
    club.machine.fuse = 1 + Math.floor(random() * 20);
    round();
    await club.time.pass(200);
    club.machine.kill();
    if (random() < 0.5) club.machine.hallDisk.losePower();
    await club.open();
  };
  const restart = async () => {
    const person = await someone().start();
    await person.call('enterHall', { at: { address: club.server.ip } });
  };
  const lock = () => {
    const { host } = someone();
    host.plugged = false;
    club.time.after(random() * 25_000, () => {
      host.plugged = true;
    });
  };
  return [
    ...[move, move, move, move, resign, resign, resign, round, round, round, kill, restart, lock],
    () => someone().call('stand'),
    () => someone().call('takePart', random() < 0.7),
    () => club.director.pairAgain(),
    () => club.director.enterResult(club.view.round, pick(random, [1, 2, 3]), pick(random, ['first', 'draw', 'none'])),
    () => people.length < 8 && club.arrive(`Late ${people.length}`),
  ];
}

test.each(SEEDS)('after an evening of mishaps on a bad network everyone agrees, from seed %i', async (seed) => {
  const club = await new Evening(seed).open({ rooms: 2 });
  for (const name of ['Ann', 'Bob', 'Cy', 'Di', 'Eva', 'Fei']) await club.arrive(name);
  await club.does(club.director.open({ system: 'swiss', rounds: 7, settings: timed(3) }));
  club.machine.syncMs = 20;
  club.weather = { loss: 0.1, duplication: 0.05, delayMs: 30 };
  for (let step = 0; step < STEPS; step++) {
    await pick(club.random, happenings(club))();
    await club.time.pass(club.random() ** 3 * 2000);
  }
  club.weather = CALM;
  await club.time.pass(35_000);

  const { players, history } = club.view;
  for (const person of club.people) {
    const { status, points, room, seat } = part(person);
    expect(points).toBe(players.find(({ name }) => name === person.name)?.points ?? 0);
    const board = history.at(-1).boards.find((each) => each.room === room);
    if (status === 'playing') expect(person.table).toMatchObject({ id: board.gameId, seat, over: false });
    else expect(person.state.session.table?.seat == null || person.table.over).toBe(true);
    expect(person.notices).toEqual([]);
  }
  const events = club.machine.hallDisk.read('tournaments/1.journal');
  for (const [index, { boards }] of history.entries()) {
    for (const { room, gameId, result } of boards) {
      const wasEntered = new RegExp(`"round":${index + 1},"room":${room},"result":"\\w+","by":"(?!game)`).test(events);
      if (wasEntered) continue;
      const { outcome } = club.running.hall.archive.open(gameId).table;
      expect(result && scoreOf(result, outcome.winners[0])).toBe(outcome && 1);
    }
  }
});
