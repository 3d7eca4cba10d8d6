import { fractionOf, ok, type Result, refuse } from '../../../base';
import { hash } from '../../../base/hash';
import {
  type Common,
  derive,
  type FairMessage,
  type FairPlay,
  type Keyring,
  withoutTag,
  withTag,
} from '../../fair-play';
import type { Step } from '../../seat';
import { opposite, type Seat, TWO_SEATS } from '../../seat';
import { judgeFlip, makeFlip, parseFlip } from '../flip';
import { isTimeout, judgeMove } from '../play';
import type { JunqiState } from '../state';

/*
 * Flips that neither side can choose or foresee. Each side first commits to a chain of hashes: `chain NONCE HEAD`. A flip
 * carries the flipper's next link, the other side replies `link LINK`, and the hash of both draws the piece.
 * Every move has a tag, so that a host who has seen the link cannot move the flip elsewhere.
 */

const LINKS = 50;

interface Chain {
  nonce: string;
  /** The last link shown, at first the head. The next one hashes to it. */
  link: string;
  shown: number;
}

interface FlipLedger {
  chains: Partial<Record<Seat, Chain>>;
  /** As it was typed. */
  move: Step | null;
  /** Of the moves so far, those taken back included. */
  count: number;
}

type Flips = Common<JunqiState, FlipLedger>;

const CHAIN = /^chain ([0-9a-f]{32}) ([0-9a-f]{64})$/;
const LINK = /^(.+) ([0-9a-f]{64})$/;

const FALSE_LINK = refuse('false-link', 'That is not the next link of the chain.', '这不是哈希链的下一环。');

/** The head is link 0. */
function linkOf(keyring: Keyring, nonce: string, number: number): string {
  let link = derive(keyring.seedFrom(nonce), 'chain');
  for (let count = LINKS; count > number; count--) link = hash(link);
  return link;
}

function nextLink({ chains }: FlipLedger, keyring: Keyring): string {
  const chain = chains[keyring.seat];
  return chain ? linkOf(keyring, chain.nonce, chain.shown + 1) : '';
}

const tagged = ({ chains, count }: FlipLedger, keyring: Keyring, body: string): string =>
  withTag(keyring.seedFrom(chains[keyring.seat]?.nonce ?? ''), String(count), body);

function withLink(ledger: FlipLedger, seat: Seat, link: string): Result<FlipLedger> {
  const chain = ledger.chains[seat];
  if (!chain || hash(link) !== chain.link) return FALSE_LINK;
  return ok({ ...ledger, chains: { ...ledger.chains, [seat]: { ...chain, link, shown: chain.shown + 1 } } });
}

function owing({ ledger: { chains, move } }: Flips): Seat[] {
  const uncommitted = TWO_SEATS.filter((seat) => !chains[seat]);
  if (uncommitted.length > 0 || !move) return uncommitted;
  return chains[0]?.shown === chains[1]?.shown ? [] : [opposite(move.seat)];
}

function judge(state: JunqiState, move: string, lot = 0): Result<string> {
  const station = parseFlip(move);
  return station ? judgeFlip(state, station, () => lot) : judgeMove(state, move);
}

function receive(message: FairMessage<JunqiState, FlipLedger>): Result<FlipLedger> {
  const { kind, state, ledger, seat, text } = message;
  const body = kind === 'reply' || isTimeout(message) ? text : withoutTag(text);
  const [, typed = body, link = ''] = LINK.exec(body) ?? [];
  if (kind === 'reply') {
    if (!owing(message).includes(seat)) return FALSE_LINK;
    const chain = !ledger.chains[seat] && CHAIN.exec(text);
    if (!chain) return withLink(ledger, seat, link);
    return ok({ ...ledger, chains: { ...ledger.chains, [seat]: { nonce: chain[1], link: chain[2], shown: 0 } } });
  }
  const judged = isTimeout(message) ? ok(text) : judge(state, typed);
  if (!judged.ok) return judged;
  const station = parseFlip(typed);
  const begun = { ...ledger, count: ledger.count + 1, move: { seat, text: station ? makeFlip(station) : typed } };
  return station ? withLink(begun, seat, link) : ok(begun);
}

export const fairFlips: FairPlay<JunqiState, FlipLedger> = {
  start: () => ({ chains: {}, move: null, count: 0 }),
  receive,
  settle(common) {
    const { state, ledger } = common;
    const { move, chains } = ledger;
    if (!move || owing(common).length > 0) return null;
    const judged = judge(state, move.text, fractionOf(hash(`${chains[0]?.link} ${chains[1]?.link}`)));
    return { ledger: { ...ledger, move: null }, step: judged.ok ? { ...move, text: judged.value } : move };
  },
  underWay: ({ move }) => move,
  owing,
  seal({ state, ledger }, keyring, move) {
    const judged = judge(state, move);
    if (!judged.ok) return judged;
    return ok(tagged(ledger, keyring, parseFlip(move) ? `${move} ${nextLink(ledger, keyring)}` : move));
  },
  reply({ ledger }, keyring) {
    if (ledger.chains[keyring.seat]) return `link ${nextLink(ledger, keyring)}`;
    const nonce = keyring.nonce();
    return `chain ${nonce} ${linkOf(keyring, nonce, 0)}`;
  },
  isOwn(message, keyring) {
    const { kind, ledger, text } = message;
    if (kind === 'move') return isTimeout(message) || tagged(ledger, keyring, withoutTag(text)) === text;
    const chain = CHAIN.exec(text);
    return !chain || linkOf(keyring, chain[1], 0) === chain[2];
  },
};
