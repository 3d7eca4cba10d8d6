import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { caller } from './caller';
import { Club, place } from './club';
import type { Lan } from './lan';
import { game, Scene } from './scene';

/** Rewrites what one host sends, so that it passes for a copy of another age. */
function disguise(lan: Lan, ip: string, from: RegExp | string, to: string): void {
  lan.tap = (sent) => (sent.from.host === ip ? { ...sent, bytes: Buffer.from(sent.text.replace(from, to)) } : sent);
}

const verbsTo = (sent, ip) =>
  sent.filter(({ to, text }) => to.host === ip && text.startsWith('Seq')).map(({ text }) => text.split('|')[3]);

describe('a copy that does not list a game', () => {
  test('is not invited to it', async () => {
    const scene = new Scene();
    const [old, ann] = [await scene.person('Old'), await scene.person('Ann', { game: USUAL_JUNQI })];
    disguise(scene, old.host.ip, ',junqi,', ',');
    await ann.do('invite', { address: old.address });
    expect(ann.fault).toBe('needs-newer-there');
    expect(old.state.invitations).toEqual([]);
  });

  test('is told so when it comes to watch', async () => {
    const { scene, host } = await game(USUAL_JUNQI);
    const old = await scene.person('Old');
    disguise(scene, old.host.ip, ',junqi,', ',');
    await old.do('watch', { address: host.address });
    expect(old.fault).toBe('needs-newer');
  });

  test('is kept from that room of a hall, and can use another', async () => {
    const club = await new Club().open();
    await club.enter('Ann', { wanted: place(0, USUAL_JUNQI) });
    const old = await club.person('Old');
    disguise(club, old.host.ip, ',junqi,', ',');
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
    disguise(scene, newer.host.ip, ...NEWER);
    await newer.do('invite', { address: ann.address });
    expect(newer.fault).toBe('needs-newer-there');
  });

  test('in a table is not taken for broken rules', async () => {
    const { scene, host } = await game();
    const cy = await scene.person('Cy');
    disguise(scene, host.host.ip, ...NEWER);
    await cy.do('watch', { address: host.address });
    expect(cy.fault).toBe('needs-newer');
  });

  test('is refused by a hall, at its door and in its lobby', async () => {
    const club = await new Club().open();
    const newer = await club.person('New');
    disguise(club, newer.host.ip, ...NEWER);
    expect((await club.enter(newer, { wanted: place(0) })).fault).toBe('needs-newer-there');
    await club.enter(newer);
    expect(await newer.refusal('go', place(0))).toBe('needs-newer-there');
  });
});

describe('a copy of the first release', () => {
  test('is sent only the verbs that it knows by a hall', async () => {
    const club = await new Club().open({ rooms: 2 });
    const { link, heard } = await caller(club, 'Old');
    link.send(['Say', 'hello']);
    await club.time.pass(1000);
    expect([...new Set(heard.map(([verb]) => verb))]).toEqual(['Entered', 'Place', 'Post']);
  });

  test.each([0, 1])('and by the other player, when it is at seat %i', async (seat) => {
    const scene = new Scene();
    const players = [await scene.person('Hana'), await scene.person('Gus')];
    scene.asFirstRelease(players[seat]);
    const sent = scene.record();
    await scene.meet(players[0], players[1]);
    for (const player of players) await player.do('prefer', { name: `${player.name} 2` });
    expect(verbsTo(sent, players[seat].host.ip)).toEqual(seat === 0 ? ['Invite'] : ['Welcome', 'Table', 'Live']);
  });
});
