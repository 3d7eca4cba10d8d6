import papaparse from 'papaparse';
import { expect, test } from 'vitest';
import { school, WEEK_MS, you } from './school';

const SCALE = 400 / Math.LN10;
const TAU = 0.5;

/** One game by Glickman's description of Glicko-2, with the volatility found by bisection. */
function glicko({ mu, phi, sigma }, opponent, score) {
  const g = 1 / Math.sqrt(1 + (3 * opponent.phi ** 2) / Math.PI ** 2);
  const expected = 1 / (1 + Math.exp(-g * (mu - opponent.mu)));
  const variance = 1 / (g * g * expected * (1 - expected));
  const delta = variance * g * (score - expected);
  const f = (x) =>
    (Math.exp(x) * (delta ** 2 - phi ** 2 - variance - Math.exp(x))) / (2 * (phi ** 2 + variance + Math.exp(x)) ** 2) -
    (x - Math.log(sigma ** 2)) / TAU ** 2;
  let [low, high] = [-20, 0];
  for (let step = 0; step < 60; step++) {
    if (f((low + high) / 2) > 0) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  const volatility = Math.exp(low / 2);
  const deviation = 1 / Math.sqrt(1 / (phi ** 2 + volatility ** 2) + 1 / variance);
  return { mu: mu + deviation ** 2 * g * (score - expected), phi: deviation, sigma: volatility };
}

/** The table from a teacher's notebook: each game as two pupils and the first one's score, and each bye. */
function count(pupils, games, byes) {
  const rows = new Map(pupils.map((pupil) => [pupil, { points: 0, games: 0, mu: 0, phi: 350 / SCALE, sigma: 0.06 }]));
  for (const pupil of byes) rows.get(pupil).points++;
  for (const { players, score, isFriendly } of games) {
    const [one, other] = players.map((pupil) => rows.get(pupil));
    const after = [glicko(one, other, score), glicko(other, one, 1 - score)];
    for (const [seat, row] of [one, other].entries()) {
      Object.assign(row, after[seat], { games: row.games + 1 });
      if (!isFriendly) row.points += seat === 0 ? score : 1 - score;
    }
  }
  const table = [...rows].map(([{ name }, { points, games, mu }]) => [
    name,
    { points, games, rating: Math.round(1500 + SCALE * mu) },
  ]);
  return Object.fromEntries(table);
}

const RESULTS = { 1: 'first', 0.5: 'draw', 0: 'second' };

test('a term of 20 members and 8 evenings ends with the table that a count on paper gives', {
  timeout: 120_000,
}, async () => {
  const club = await school();
  const pupils = Array.from({ length: 20 }, (_, index) => ({
    name: `Pupil ${index + 1}`,
    has: index < 8 ? 'phone' : index < 18 ? 'computer' : null,
    device: null,
  }));
  const phones = pupils.filter(({ has }) => has === 'phone');
  const [games, byes] = [[], []];
  const named = (name) => pupils.find((pupil) => pupil.name === name);
  await club.does(
    'addMembers',
    `No.\tName\n\n${pupils.map(({ name }, index) => `${index + 1}\t${name}`).join('\n')}\n21\tPupil 3`,
  );
  await club.does('saveTerm', { term: { name: 'Autumn', from: club.teacher.machine.world.date() } });

  async function comeIn(pupil) {
    pupil.device ??= await club[pupil.has](pupil.name);
    await club.enter(pupil.device);
  }

  function losePhone(pupil) {
    pupil.device.machine.kill();
    pupil.device = null;
  }

  async function playBoard({ room, names, wooden }, round) {
    const players = names.map(named);
    const score = [0, 0.5, 1, 1][Math.floor(4 * club.random())];
    const event = club.view.tournament.number;
    const [opener, other] = players.map(({ device }) => device);
    games.push({ players, score, event, round, room });
    if (wooden) return club.teacher.do('enterResult', { event, round, room, result: RESULTS[score] });
    await opener.move('h8');
    await other.move('h9');
    if (score !== 0.5) return (score ? other : opener).do('act', { kind: 'resign' });
    await opener.offer('draw');
    await other.offer('draw', 'accept');
  }

  const mishaps = {
    // A phone is lost, and its pupil comes with another.
    2: () => losePhone(pupils[0]),
    3: async () => {
      await club.does('renameMember', { member: await club.id('Pupil 10'), name: 'Tenzin' });
      pupils[9].name = 'Tenzin';
    },
    // The hall's address changes, so every phone starts afresh.
    4: async () => {
      club.teacher.host.adapters[0].address = '192.168.1.250';
      await club.restart();
      for (const pupil of phones) losePhone(pupil);
    },
    // A result of the second evening turns out to have been wrong.
    5: async () => {
      const game = games.find(({ event, score }) => event === 2 && score === 1);
      game.score = 0;
      await club.does('enterResult', { event: 2, round: game.round, room: game.room, result: 'second' });
    },
    7: async () => {
      const backup = await club.does('backUp');
      await club.teacher.quit('leave');
      await club.open();
      await club.does('restoreClub', backup);
      for (const pupil of phones) losePhone(pupil);
    },
  };

  const confirmed = [];
  for (let evening = 1; evening <= 8; evening++) {
    club.teacher.machine.skewMs += WEEK_MS;
    await mishaps[evening]?.();
    const present = pupils.filter((_, index) => index !== evening + 8);
    const onDevices = present.filter(({ has }) => has);
    for (const pupil of onDevices) await comeIn(pupil);
    confirmed.push(club.view.club.arrivals.length);
    if (confirmed.at(-1) > 0) await club.confirmAll();
    expect(onDevices.map(({ device }) => you(device).name)).toEqual(onDevices.map(({ name }) => name));

    const friends = [onDevices[evening], onDevices[evening + 5]];
    await club.beat(...friends.map(({ device }) => device));
    games.push({ players: friends, score: 1, isFriendly: true });

    await club.openTournament(2);
    for (const { name } of present.filter(({ has }) => !has)) await club.does('addPlayer', name);
    for (const round of [1, 2]) {
      await club.does('pairRound');
      const { boards, byes: resting } = club.view.tournament.history.at(-1);
      byes.push(...resting.map(named));
      for (const [index, board] of boards.entries()) {
        if (evening === 6 && round === 1 && index === 4) await club.restart();
        await playBoard(board, round);
      }
      await club.time.pass(300);
    }
    for (const { device } of onDevices) await device.do('leave', 'leave');
  }

  expect(confirmed).toEqual([17, 2, 0, 8, 0, 0, 8, 0]);
  expect(await club.teacher.ask('clubEvents', 0)).toHaveLength(8);
  const { data } = papaparse.parse((await club.teacher.ask('exportTable', { term: 0, game: 'gomoku' })).trim(), {
    header: true,
    dynamicTyping: true,
  });
  const table = Object.fromEntries(data.map(({ name, points, games, rating }) => [name, { points, games, rating }]));
  expect(table).toEqual(count(pupils, games, byes));
  expect(data.map(({ points }) => points)).toEqual(data.map(({ points }) => points).sort((a, b) => b - a));
});
