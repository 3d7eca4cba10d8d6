import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { evening } from './evening';
import { play } from './scene';

const FOUR = 'Ann Bob Cy Di';
const JOURNAL = 'tournaments/1.journal';

describe('a tournament’s journal that is cut', () => {
  async function inRoundTwo() {
    const club = await evening(`${FOUR} Eva`);
    await club.round();
    await club.finishRound();
    const pairs = await club.round();
    for (const pair of pairs) await play('h8 h9', ...pair);
    return { club, pairs, lines: club.machine.hallDisk.read(JOURNAL).split(/(?<=\n)/) };
  }

  test('anywhere before the last pairing is reported, and the event and its games go on', async () => {
    for (let kept = 0; kept < (await inRoundTwo()).lines.length; kept++) {
      const { club, pairs, lines } = await inRoundTwo();
      const [points, boards] = [club.points, club.pairs];
      club.machine.hallDisk.files.set(JOURNAL, lines.slice(0, kept).join(''));
      await club.open();
      await club.time.pass(6000);
      expect(club.log.join('\n')).toMatch(/lacks its end/);
      expect(club.points).toEqual(points);
      expect(club.pairs).toEqual(boards);
      await play('h10', ...pairs[0]);
      await club.finishRound();
      expect(club.view).toMatchObject({ round: 2, stage: 'between' });
    }
  });

  test('keeps a correction that the game has', async () => {
    const club = await evening('Ann Bob');
    await club.round();
    await club.finishRound();
    const before = club.machine.hallDisk.read(JOURNAL);
    await club.does(club.director.enterResult(1, 1, 'second'));
    club.machine.hallDisk.files.set(JOURNAL, before);
    await club.open();
    expect(club.view.history[0].boards[0].result).toBe('second');
    expect(club.log.join('\n')).toMatch(/lacks its end/);
  });

  test('is not suspected after pairing again, or in the next tournament', async () => {
    const club = await evening(FOUR);
    await club.round();
    await club.does(club.director.pairAgain());
    await club.finishRound();
    await club.open();
    await club.does(club.director.finish('end'));
    await club.does(club.director.open({ system: 'round-robin', settings: USUAL_GOMOKU }));
    await club.open();
    expect(club.log.join('\n')).not.toMatch(/lacks its end/);
    expect(club.view).toMatchObject({ number: 2, round: 0 });
  });

  test('keeps a player on the device that they have moved to', async () => {
    const club = await evening('Ann Bob');
    const [[opener, other]] = await club.round();
    const device = await club.enter('Phone');
    const before = club.machine.hallDisk.read(JOURNAL);
    await club.does(club.director.entries.handSeat(opener.name, 'Phone'));
    club.machine.hallDisk.files.set(JOURNAL, before);
    await club.open();
    await club.time.pass(6000);
    await play('h8', device, other);
    expect(other.moves).toEqual(['h8']);
    expect(club.log.join('\n')).toMatch(/lacks its end/);
  });

  test('is restored whole, though the index is lost too', async () => {
    const club = await evening('A B C D E F G H I J K L');
    const before = club.machine.hallDisk.read(JOURNAL);
    for (const _round of [1, 2, 3]) {
      await club.round();
      await club.finishRound();
    }
    const { points } = club;
    club.machine.hallDisk.files.set(JOURNAL, before);
    club.machine.hallDisk.files.delete('index.jsonl');
    await club.open();
    expect(club.points).toEqual(points);
  });
});

describe('wooden boards', () => {
  const pairings = ({ view }) => view.history.map(({ boards }) => boards.map(({ room, names }) => [room, ...names]));

  test('come back with their round after a cut, so that their results can be entered', async () => {
    const club = await evening(FOUR);
    await club.does(club.director.entries.add('Wood'));
    await club.does(club.director.entries.add('Oak'));
    const before = club.machine.hallDisk.read(JOURNAL);
    await club.round();
    const paired = pairings(club);
    club.machine.hallDisk.files.set(JOURNAL, before);
    await club.open();
    expect(pairings(club)).toEqual(paired);
    expect(club.director.enterResult(1, 3, 'draw').ok).toBe(true);
  });

  test('lose only the one result that is damaged', async () => {
    const club = await evening('Ann');
    for (const name of ['B', 'C', 'D']) await club.does(club.director.entries.add(name));
    for (const round of [1, 2]) {
      await club.round();
      for (const room of [1, 2]) await club.does(club.director.enterResult(round, room, 'first'));
    }
    const { files } = club.machine.hallDisk;
    files.set(JOURNAL, files.get(JOURNAL).replace('"result":"first"', '"result":"fir#t"'));
    for (const _start of [1, 2]) {
      await club.open();
      const results = club.view.history.flatMap(({ boards }) => boards.map(({ result }) => result));
      expect(results).toEqual([null, 'first', 'first', 'first']);
    }
  });
});
