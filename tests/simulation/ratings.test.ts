import { describe, expect, test } from 'vitest';
import { USUAL_FLIP } from '../../shared/games/junqi/settings';
import { SETTLING_GAMES } from '../../shared/protocol/club';
import { school, WEEK_MS } from './school';

describe('ratings', () => {
  test('are for each game apart', async () => {
    const club = await school('Ann Bo');
    const [ann, bo] = await club.seat('Ann Bo');
    await club.beat(ann, bo);
    await club.sit(ann, bo, USUAL_FLIP);
    await ann.do('act', { kind: 'resign' });
    await bo.do('stand');
    await club.time.pass(500);
    expect(bo.state.lobby.members[0].ratings).toEqual({
      gomoku: { rating: 1662, games: 1 },
      flip: { rating: 1338, games: 1 },
    });
  });

  test('stand beside a user’s name once they have settled', async () => {
    const club = await school('Ann Bo');
    const [ann, bo] = await club.seat('Ann Bo');
    const shown = () => bo.state.lobby.users.find(({ name }) => name === 'Ann').rating;
    for (let played = 0; played < SETTLING_GAMES; played++) {
      expect(shown()).toBe('new');
      await club.beat(ann, bo);
      await club.time.pass(500);
    }
    await bo.do('stand');
    await club.time.pass(500);
    expect(shown()).toBe((await club.row('Ann')).rating);
  });

  async function onWood() {
    const club = await school('Ann Bo');
    await club.openTournament(1);
    for (const name of ['ann', 'Bo']) await club.does('addPlayer', name);
    await club.does('pairRound');
    const [opener] = club.view.tournament.history[0].boards[0].names;
    return { club, opener, enter: (more) => club.does('enterResult', { event: 1, round: 1, room: 1, ...more }) };
  }

  test('count a wooden board, unless its loser never came', async () => {
    const { club, opener, enter } = await onWood();
    await enter({ result: 'first' });
    expect(await club.row(opener)).toMatchObject({ rating: 1662, points: 1 });
    await enter({ result: 'first', unplayed: true });
    expect(await club.row(opener)).toMatchObject({ rating: 1500, points: 1 });
  });

  test('follow a correction to a past event, which stays after a restart', async () => {
    const { club, opener, enter } = await onWood();
    await enter({ result: 'first' });
    await club.does('closeTournament');
    await club.openTournament();
    await enter({ result: 'second' });
    expect(await club.row(opener)).toMatchObject({ rating: 1338, points: 0 });
    await club.restart();
    expect(await club.row(opener)).toMatchObject({ rating: 1338, points: 0 });
  });

  test('are made again from the journals if the events’ summaries are lost', async () => {
    const { club, opener, enter } = await onWood();
    await enter({ result: 'first' });
    await club.openTournament();
    expect(club.files.delete('events/1.json')).toBe(true);
    await club.restart();
    expect(await club.row(opener)).toMatchObject({ rating: 1662, points: 1 });
  });

  test('bring a newcomer who beats everyone above them within five games', async () => {
    const club = await school('Ann Bo New');
    const [ann, bo, newcomer] = await club.seat('Ann Bo New');
    for (let game = 0; game < 8; game++) await club.beat(...(game % 4 ? [ann, bo] : [bo, ann]));
    for (let game = 0; game < 5; game++) await club.beat(newcomer, game % 2 ? ann : bo);
    const row = await club.row('New');
    expect(row.isNew).toBe(false);
    expect(row.rating).toBeGreaterThan((await club.row('Ann')).rating + 200);
  });

  test('stand in a past term’s table as they were at its end', async () => {
    const club = await school('Ann Bo');
    const [ann, bo] = await club.seat('Ann Bo');
    const start = (name) => club.does('saveTerm', { term: { name, from: club.teacher.machine.world.date() } });
    await start('Autumn');
    await club.beat(ann, bo);
    club.teacher.machine.skewMs += WEEK_MS;
    await start('Spring');
    await club.beat(bo, ann);
    expect(await club.row('Ann', 0)).toMatchObject({ rating: 1662, games: 1, change: 162 });
    expect((await club.row('Ann', 1)).trend[0]).toBe(1662);
  });

  test('are on a member’s own page, which a guest cannot ask for', async () => {
    const club = await school('Ann Bo');
    const [ann, bo] = await club.seat('Ann Bo');
    const guest = await club.enter(await club.computer('Gus'));
    await club.beat(ann, bo);
    for (const person of [ann, guest]) await person.do('career', { game: 'gomoku', offset: 0 });
    expect(ann.state.lobby.career).toMatchObject({
      trend: [1500, 1662],
      played: [{ opponent: 'Bo', score: 1, change: 162 }],
    });
    expect(guest.state.lobby.career).toBeNull();
  });
});
