import { type Random, shuffled } from '../../../base';
import { priorOdds } from './beliefs';
import { ARMY, NONE } from './geometry';
import type { Knowledge } from './knowledge';
import { bit, IN_AN_ARMY, KIND_COUNT, MINE, VERDICT } from './ranks';

/* Draws the hidden armies, among all that agree with what one side has seen, by a Markov chain that exchanges ranks. */

/** Exchanges tried for each hidden army: before the first sample, and between two. */
const FIRST_TRIES = 1500;
const LATER_TRIES = 150;
/** How much less likely the chain is to stay where one more fact is broken. It must pass through such states to mix. */
const BREACH_WEIGHT = 0.002;
/** After a lie no armies may fit, so the search for ones that do has an end. */
const MAX_REPAIRS = 200;

const ARMY_KINDS = [...IN_AN_ARMY].flatMap((count, kind) => Array<number>(count).fill(kind));

/** A fact about several hidden pieces, which no one piece's possible kinds can express. */
type Fact = (kinds: Uint8Array) => boolean;

export class Sampler {
  private readonly kinds: Uint8Array;
  private readonly masks: number[];
  private readonly hidden: number[];
  /** By piece. */
  private readonly facts: Fact[][];
  private readonly prior = priorOdds();

  constructor(
    knowledge: Knowledge,
    private readonly random: Random,
  ) {
    const { battle, side, fights, notAllMines } = knowledge;
    this.kinds = battle.kinds.slice();
    this.masks = Array.from(this.kinds, (_, piece) => battle.beliefs.maskOf(side, piece));
    this.hidden = [...Array(battle.sides).keys()].filter((each) => !battle.beliefs.sees(side, each));
    this.facts = this.masks.map(() => []);
    const isHidden = (piece: number): boolean => this.hidden.includes(Math.floor(piece / ARMY));
    const note = (pieces: number[], fact: Fact): void => {
      if (pieces.every(isHidden)) for (const piece of pieces) this.facts[piece].push(fact);
    };
    for (const { attacker, defender, verdict } of fights)
      note([attacker, defender], (kinds) => VERDICT[kinds[attacker] * KIND_COUNT + kinds[defender]] === verdict);
    for (const pieces of notAllMines) note(pieces, (kinds) => pieces.some((piece) => kinds[piece] < MINE));
    for (const each of this.hidden) this.deal(each);
    this.walk(FIRST_TRIES);
  }

  /** Every piece's kind. The next call changes the same array. */
  next(): Uint8Array {
    this.walk(LATER_TRIES);
    for (let repairs = 0; repairs < MAX_REPAIRS && !this.fits; repairs++) this.walk(LATER_TRIES);
    return this.kinds;
  }

  private get fits(): boolean {
    return this.facts.every((_, piece) => this.breachesOf(piece) === 0);
  }

  private breachesOf(piece: number): number {
    const facts = this.facts[piece];
    let count = 0;
    for (let index = 0; index < facts.length; index++) if (!facts[index](this.kinds)) count++;
    return count;
  }

  /** Gives each piece of a side a kind that it may be, by augmenting paths. */
  private deal(side: number): void {
    const holders: number[] = ARMY_KINDS.map(() => NONE);
    const order = shuffled(this.random, [...holders.keys()]);
    const assign = (piece: number, tried: Set<number>): boolean =>
      order.some((place) => {
        if (tried.has(place) || !(this.masks[piece] & bit(ARMY_KINDS[place]))) return false;
        tried.add(place);
        const isFree = holders[place] === NONE || assign(holders[place], tried);
        if (isFree) holders[place] = piece;
        return isFree;
      });
    const pieces = holders.map((_, post) => side * ARMY + post);
    for (const piece of pieces.filter((each) => !assign(each, new Set()))) holders[holders.indexOf(NONE)] = piece;
    for (const [place, piece] of holders.entries()) this.kinds[piece] = ARMY_KINDS[place];
  }

  private walk(tries: number): void {
    const { random } = this;
    for (const side of this.hidden) {
      const any = (): number => side * ARMY + Math.floor(random() * ARMY);
      for (let count = 0; count < tries; count++) {
        const [first, second] = [any(), any()];
        const third = count % 4 === 0 ? any() : second;
        if (first !== second && first !== third) this.tryRotation(first, second, third);
      }
    }
  }

  /** The first piece takes the second's kind, the second the third's, and the third the first's. The last two may be one. */
  private tryRotation(first: number, second: number, third: number): void {
    const { kinds, masks } = this;
    const [one, two, three] = [kinds[first], kinds[second], kinds[third]];
    const isPair = second === third;
    if (!(masks[first] & bit(two)) || !(masks[third] & bit(one)) || !(isPair || masks[second] & bit(three))) return;
    const weigh = (): number => this.weightOf(first) * this.weightOf(third) * (isPair ? 1 : this.weightOf(second));
    const before = weigh();
    kinds[first] = two;
    kinds[second] = three;
    kinds[third] = one;
    if (this.random() * before < weigh()) return;
    kinds[first] = one;
    kinds[third] = three;
    kinds[second] = two;
  }

  private weightOf(piece: number): number {
    const breaches = this.breachesOf(piece);
    return this.prior[(piece % ARMY) * KIND_COUNT + this.kinds[piece]] * (breaches ? BREACH_WEIGHT ** breaches : 1);
  }
}
