import { describe, expect, test } from 'vitest';
import { Journal } from '../../shared/store/journal';
import { Club } from './club';
import { HEADER, HOSTING, storeOn } from './samples';

const HALL_HEADER = { ...HEADER, mode: 'hall', host: null } as const;
const GAME = { first: 0, moves: 0, over: false, sketch: '', sides: ['black', 'white'] };

/** Ann in the lobby of a hall that has sent her these messages. */
async function toldByHall(...messages: string[][]) {
  const club = await new Club().open();
  const ann = await club.enter('Ann');
  for (const message of messages) club.running.hall.roster.users[0].peer.sendEncoded(message);
  await club.time.pass(300);
  return ann;
}

function roomPost(game: object): string[] {
  const post = { kind: 'room', slot: 1, settings: HEADER.settings, seats: [null, null], spectators: 0, game };
  return ['Posts', JSON.stringify([post])];
}

describe('a seat that a game for two lacks', () => {
  test('makes a spectator of whoever is given it', async () => {
    const ann = await toldByHall(['Table', JSON.stringify(HALL_HEADER), '5'], ['Live', '0']);
    expect(ann.table.seat).toBeNull();
    expect(ann.app.archive.summaries).toEqual([]);
  });

  test('is not in a room’s usual post, which is shown', async () => {
    const ann = await toldByHall(roomPost(GAME));
    expect(ann.state.lobby.rooms[0].game).toEqual(GAME);
  });

  test.each([
    { first: 2 },
    { turn: 2 },
    { winner: 2 },
    { running: 2 },
    { clocks: [1, 2, 3] },
    { sides: ['a', 'b', 'c'] },
  ])('keeps a room’s post with %j off the screen', async (wrong) => {
    const ann = await toldByHall(roomPost({ ...GAME, ...wrong }));
    expect(ann.state.lobby.rooms[0].game).toBeNull();
  });

  test('leaves a journal that has an event of it untouched', () => {
    const { store, reported } = storeOn();
    const journal = Journal.create(store, HEADER, HOSTING);
    journal.append({ kind: 'resign', seat: 2, at: 0 });
    expect(Journal.read(store, journal.id)).toBeNull();
    expect(reported).toEqual(['newer']);
  });

  test('keeps a hall’s journal that has a key for it from being opened', () => {
    const { store, reported } = storeOn();
    const room = { number: 1, keys: ['a', 'b', 'c'] };
    const { id } = Journal.create(store, HALL_HEADER, { role: 'hall', seat: null, status: 'open', room });
    expect(Journal.read(store, id)).toBeNull();
    expect(reported).toEqual(['newer']);
  });
});
