import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { settingsFor } from '../support/openings';
import { Club, place } from './club';
import { game, Scene } from './scene';

describe('a copy that does not list a game', () => {
  test.each([
    ['junqi', USUAL_JUNQI],
    ['opening:soosyrv8', settingsFor('soosyrv8')],
  ])('is not invited to it: %s', async (feature, settings) => {
    const scene = new Scene();
    const [old, ann] = [await scene.person('Old'), await scene.person('Ann', { game: settings })];
    old.lacks(feature);
    await ann.do('invite', { address: old.address });
    expect(ann.fault).toBe('needs-newer-there');
    expect(old.state.invitations).toEqual([]);
  });

  test('is told so when it comes to watch', async () => {
    const { scene, host } = await game(USUAL_JUNQI);
    const old = await scene.person('Old');
    old.lacks('junqi');
    await old.do('watch', { address: host.address });
    expect(old.fault).toBe('needs-newer');
  });

  test('is kept from that room of a hall, and can use another', async () => {
    const club = await new Club().open();
    await club.enter('Ann', { wanted: place(0, USUAL_JUNQI) });
    const old = await club.person('Old');
    old.lacks('junqi');
    await club.enter(old);
    expect(await old.refusal('go', place(1))).toBe('needs-newer');
    expect(await old.refusal('go', place(1, USUAL_GOMOKU, 2))).toBeNull();
  });
});

describe('a setting from a newer copy', () => {
  const NEWER = ['"opening":"free"', '"opening":"later"'] as const;

  test('in an invitation is answered with the need to update', async () => {
    const scene = new Scene();
    const [ann, newer] = [await scene.person('Ann'), await scene.person('New')];
    scene.rewrite(...NEWER, newer.host);
    await newer.do('invite', { address: ann.address });
    expect(newer.fault).toBe('needs-newer-there');
  });

  test('in a table is not taken for broken rules', async () => {
    const { scene, host } = await game();
    const cy = await scene.person('Cy');
    scene.rewrite(...NEWER, host.host);
    await cy.do('watch', { address: host.address });
    expect(cy.fault).toBe('needs-newer');
  });

  test('is refused by a hall, at its door and in its lobby', async () => {
    const club = await new Club().open();
    const newer = await club.person('New');
    club.rewrite(...NEWER, newer.host);
    expect((await club.enter(newer, { wanted: place(0) })).fault).toBe('needs-newer-there');
    await club.enter(newer);
    expect(await newer.refusal('go', place(0))).toBe('needs-newer-there');
  });
});
