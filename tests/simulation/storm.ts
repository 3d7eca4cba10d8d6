import { expect } from 'vitest';
import { pick, type Random } from '../../shared/base/random';
import { RULES } from '../../shared/games/gomoku/board';
import { gomoku, openingUnderWay } from '../../shared/games/gomoku/gomoku';
import { OPENINGS, suitsRule } from '../../shared/games/gomoku/opening/steps';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { legalMoves } from '../../shared/games/junqi/junqi';
import { shuffleLayout } from '../../shared/games/junqi/layout';
import { deployMove } from '../../shared/games/junqi/setup';
import { type GameSettings, gameOf } from '../../shared/games/registry';
import { ReplayCache } from '../../shared/games/replay';
import type { Action } from '../../shared/table/event';
import { OFFERS } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { anyOpeningMove } from '../support/openings';
import type { Weather } from './lan';
import type { Person } from './person';
import type { Process } from './process';
import { agreed } from './scene';

/* Players who act at random, and a witness to all that their screens show. */

export const anyWeather = (random: Random): Weather => ({
  loss: random() * 0.3,
  duplication: random() * 0.3,
  delayMs: random() * 200,
});

export function anySettings(random: Random): GameSettings {
  const coin = (): boolean => random() < 0.5;
  if (random() < 0.15) return { game: 'junqi', board: coin() ? 'standard' : 'cross', open: coin(), timer: coin() };
  if (random() < 0.1) return { game: 'flip', timer: coin() };
  const clock = coin() ? null : { minutes: pick(random, [0.03, 5]), seconds: pick(random, [0, 1]) };
  const rule = pick(random, RULES);
  const openings = OPENINGS.filter((opening) => suitsRule(opening, rule));
  return { ...USUAL_GOMOKU, rule, opening: coin() ? 'free' : pick(random, openings), clock };
}

/** By seat, as the two know different things. */
const REPLAYS = [new ReplayCache(), new ReplayCache()];

/** In Gomoku each seat mostly fills a row of its own, so that games soon end. */
function anyMove(random: Random, { header: { settings, first }, steps, seat }: TableView): string {
  const replays = REPLAYS[seat ?? 0];
  if (settings.game !== 'gomoku') {
    const moves = legalMoves(replays.stateOf(gameOf(settings), { settings, first, steps }), seat ?? 0);
    return moves.length > 0 ? pick(random, moves) : deployMove(shuffleLayout(random), 'a'.repeat(32));
  }
  const state = replays.stateOf(gomoku, { settings, first, steps });
  if (openingUnderWay(state)) return anyOpeningMove(random, state);
  const row = random() < 0.85 ? 1 + (seat ?? 0) : 3 + Math.floor(random() * 13);
  const free = [...'abcdefghijklmno'].map((column) => column + row).find((to) => !state.position.moves.includes(to));
  return free ?? 'pass';
}

export function anyAct(random: Random, table: TableView): Action {
  const { offer, seat } = table;
  const roll = random();
  if (roll < 0.06) return { kind: 'talk', text: `第 ${random()} 句|%7C` };
  if (offer && roll < 0.7) {
    const answer = offer.from === seat ? 'withdraw' : pick(random, ['accept', 'accept', 'decline', 'offer'] as const);
    if (answer !== 'withdraw' || roll < 0.15) return { kind: answer, offer: offer.kind };
  }
  if (table.over) return { kind: 'offer', offer: 'rematch' };
  if (roll > (table.steps.length > 20 ? 0.9 : 0.995)) return { kind: 'resign' };
  if (roll > 0.96) return { kind: 'offer', offer: pick(random, ['undo', ...OFFERS] as const) };
  return { kind: 'move', text: seat !== null && table.awaited[seat] ? anyMove(random, table) : 'h8' };
}

/** Fails as soon as two screens, or one screen before and after a restart, contradict each other. */
export class Witness {
  /** By game: how it ended. */
  readonly outcomes = new Map<string, string>();
  private readonly positions = new Map<number, string>();
  private readonly said = new Set<string>();
  private revision = 0;

  constructor(private readonly people: Person[]) {
    for (const person of people) person.onState = () => this.see(person);
  }

  /** Whether all show the same, with nothing on its way. */
  get isSettled(): boolean {
    const { people } = this;
    if (!people.every((person) => person.isPlaying)) return false;
    return new Set(people.map((person) => JSON.stringify([agreed(person), person.chat]))).size === 1;
  }

  expectNothingLost(): void {
    for (const person of this.people) {
      expect(person.table.revision).toBeGreaterThanOrEqual(this.revision);
      expect(new Set(person.chat)).toEqual(this.said);
      expect(person.chat).toHaveLength(this.said.size);
      const { id, wins } = person.table;
      const winners = [...this.outcomes].flatMap(([game, outcome]) =>
        game.startsWith(id.slice(0, 16)) ? JSON.parse(outcome).winners : [],
      );
      expect(wins).toEqual([0, 1].map((seat) => winners.filter((winner) => winner === seat).length));
    }
  }

  private see(person: Person): void {
    if (['disagreement', 'record-changed', 'not-our-step'].includes(person.fault))
      throw new Error(`${person.name} disagrees with the referee`);
    if (person.notices.some((code) => code === 'damaged' || code === 'record-differs')) {
      throw new Error(`${person.name} has lost part of a record`);
    }
    if (!person.state.session?.table) return;
    const { id, revision, outcome, played } = agreed(person);
    if (person.table.audit === 'mismatch') throw new Error(`${person.name} doubts an honest referee`);
    this.revision = Math.max(this.revision, revision);
    for (const line of person.chat) this.said.add(line);
    same(this.positions, revision, `${id} ${played.filter((step) => typeof step === 'string')}`);
    if (outcome) same(this.outcomes, id, JSON.stringify(outcome));
  }
}

function same<Key>(seen: Map<Key, string>, key: Key, value: string): void {
  if ((seen.get(key) ?? value) !== value) throw new Error(`At ${key}: ${seen.get(key)}, but also ${value}`);
  seen.set(key, value);
}

/** Follows every chat line that the players' apps accept. The other requests are checked through the outboxes. */
export class FateWatcher {
  private readonly accepted = new Map<string, Process>();
  private readonly refused = new Set<string>();

  constructor(private readonly people: Person[]) {
    for (const person of people) {
      const { onState } = person;
      person.onState = (state) => {
        onState(state);
        for (const { text } of state.notices.flatMap(({ unsent }) => unsent)) this.refused.add(text);
      };
    }
  }

  async act(person: Person, action: Action): Promise<void> {
    const { machine } = person;
    const taken = await person.call('act', action);
    if (taken.ok && action.kind === 'talk') this.accepted.set(action.text, machine);
  }

  /** A line whose writer's app has died since may have gone with it. */
  expectOneFateEach(): void {
    for (const person of this.people) expect(person.app.sessions.current.client.outbox.waiting).toEqual([]);
    const { chat } = this.people[0];
    for (const [line, machine] of this.accepted) {
      const fates = chat.filter((said) => said === line).length + (this.refused.has(line) ? 1 : 0);
      expect(fates, line).toBeLessThanOrEqual(1);
      if (machine.alive) expect(fates, line).toBe(1);
    }
  }
}
