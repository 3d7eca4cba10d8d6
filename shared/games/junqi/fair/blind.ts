import { defer, ok, type Result, refuse } from '../../../base';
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
import type { Seat } from '../../seat';
import { facing, type Kind, VERDICTS } from '../piece';
import { checkMove, isTimeout, maySkip, parseReport, TIMEOUT } from '../play';
import { applySetup, blindStep, isDeploy } from '../setup';
import { isSetUp, type JunqiState, seatOf, sideOf } from '../state';
import { type OpenArmy, openArmy, parseArmy, readArmy, type SealedArmy, sealArmy, withRanks } from './armies';
import { afterDropOut, type Exchange, makeDeclaration, possibleDeclarations, stageOf } from './exchange';
import { answer, ask, open, prepareFights } from './transfer';

/*
 * Blind fights: each army is held by the machine that plays it, and by no referee.
 *
 * Every message but `army` and `seed` follows from its seat's seed and the record before it, and ends in a tag that
 * does too. So a crash repeats it, its seat can tell a forgery, and once the seed is disclosed anyone can check it.
 */

interface BlindLedger {
  /** The hash of the record so far. */
  digest: string;
  armies: Partial<Record<Seat, SealedArmy>>;
  exchange: Exchange | null;
}

type Blind = Common<JunqiState, BlindLedger>;
type BlindMessage = FairMessage<JunqiState, BlindLedger>;

const MOVE = /^(\S+)(?: ([0-9a-f]{64}))?$/;
const ANSWER = /^answer ([0-9a-f]{64}) ([012]{10})$/;
const SEED = /^seed ([0-9a-f]{64})$/;

const UNEXPECTED = refuse('unexpected', 'The game does not wait for that message.', '对局并没有在等这条消息。');
const NO_ARMY = refuse('no-army', 'This Wuzi cannot open your army.', '这个 Wuzi 打不开你的布阵。');

const tagged = ({ seed }: OpenArmy, { digest }: BlindLedger, body: string): string => withTag(seed, digest, body);

function begin(message: BlindMessage): Result<BlindLedger> {
  const { ledger, state, seat, text } = message;
  const opened = (move: string, question?: string): BlindLedger => ({
    ...ledger,
    exchange: { move: { seat, text: move }, digest: ledger.digest, question, declared: {} },
  });
  if (!isSetUp(state)) {
    const army = parseArmy(text);
    return army ? ok({ ...opened(blindStep(null)), armies: { ...ledger.armies, [seat]: army } }) : UNEXPECTED;
  }
  if (isTimeout(message) || (withoutTag(text) === TIMEOUT && maySkip(state))) return ok(opened(TIMEOUT));
  const [, move = '', question] = MOVE.exec(withoutTag(text)) ?? [];
  const checked = checkMove(state, move);
  if (!checked.ok) return checked;
  const isAttack = checked.value.to in state.pieces;
  return isAttack === (question !== undefined) ? ok(opened(move, question)) : UNEXPECTED;
}

function goOn({ state, seat, text }: BlindMessage, exchange: Exchange): Exchange | null {
  const stage = stageOf(state, exchange);
  const body = withoutTag(text);
  if (!stage.due || stage.seat !== seat) return null;
  if (stage.due === 'answer') {
    const match = ANSWER.exec(body);
    return match && { ...exchange, answer: { evaluation: match[1], table: match[2] } };
  }
  if (stage.due === 'verdict') {
    const verdict = VERDICTS.find((each) => body === `verdict ${each}`);
    return verdict ? { ...exchange, verdict } : null;
  }
  const side = sideOf(state, seat);
  const declaration = possibleDeclarations(state, exchange, side).find((each) => makeDeclaration(each) === body);
  return declaration ? { ...exchange, declared: { ...exchange.declared, [side]: declaration } } : null;
}

/** A seed may come at any time, from someone who is leaving, and so is no part of the digest. */
function takeSeed(ledger: BlindLedger, seat: Seat, seed: string): Result<BlindLedger> {
  const army = ledger.armies[seat];
  if (!army || army.seed || hash(seed) !== army.commitment) return UNEXPECTED;
  return ok({ ...ledger, armies: { ...ledger.armies, [seat]: { ...army, seed } } });
}

function receive(message: BlindMessage): Result<BlindLedger> {
  const { kind, ledger, seat, text } = message;
  const seed = kind === 'reply' && SEED.exec(text);
  if (seed) return takeSeed(ledger, seat, seed[1]);
  const digest = hash(`${ledger.digest} ${seat} ${text}`);
  if (kind === 'move') {
    const begun = begin(message);
    return begun.ok ? ok({ ...begun.value, digest }) : begun;
  }
  const exchange = ledger.exchange && goOn(message, ledger.exchange);
  return exchange ? ok({ ...ledger, exchange, digest }) : UNEXPECTED;
}

const askingSecret = ({ seed }: OpenArmy, digest: string, move: string): string =>
  derive(seed, `ask ${digest} ${move}`);

const kindOn = (state: JunqiState, army: OpenArmy, station: string): Kind =>
  withRanks(state, army).pieces[station].kind as Kind;

function moveMessage({ state, ledger }: Blind, army: OpenArmy, move: string): Result<string> {
  const known = withRanks(state, army);
  if (move === TIMEOUT && maySkip(known)) return ok(tagged(army, ledger, move));
  const checked = checkMove(known, move);
  if (!checked.ok) return checked;
  const { from, to } = checked.value;
  if (!state.pieces[to]) return ok(tagged(army, ledger, move));
  return ok(tagged(army, ledger, `${move} ${ask(askingSecret(army, ledger.digest, move), kindOn(state, army, from))}`));
}

function replyBody(state: JunqiState, exchange: Exchange, army: OpenArmy): string {
  const { move, digest, question } = exchange;
  const report = parseReport(move.text);
  if (report && question && !exchange.answer) {
    const secret = derive(army.seed, `answer ${digest} ${move.text} ${question}`);
    const { evaluation, table } = answer(secret, kindOn(state, army, report.to), question);
    return `answer ${evaluation} ${table}`;
  }
  if (report && exchange.answer && !exchange.verdict)
    return `verdict ${open(askingSecret(army, digest, move.text), kindOn(state, army, report.from), exchange.answer)}`;
  return makeDeclaration(possibleDeclarations(withRanks(state, army), exchange, sideOf(state, army.seat))[0]);
}

const replyMessage = ({ state, ledger }: Blind, army: OpenArmy | null): string =>
  ledger.exchange && army ? tagged(army, ledger, replyBody(state, ledger.exchange, army)) : '';

const ownArmy = ({ armies }: BlindLedger, keyring: Keyring): OpenArmy | null =>
  readArmy(armies[keyring.seat], keyring.seat, keyring);

const disclosedArmy = ({ armies }: BlindLedger, seat: Seat): OpenArmy | null =>
  openArmy(armies[seat], seat, armies[seat]?.seed);

function seal(common: Blind, keyring: Keyring, move: string): Result<string> {
  const { state, ledger } = common;
  if (isSetUp(state)) {
    const army = ownArmy(ledger, keyring);
    return army ? moveMessage(common, army, move) : NO_ARMY;
  }
  const side = sideOf(state, keyring.seat);
  const deployed = applySetup(state, side, isDeploy(move) ? move : '');
  if (!deployed.ok) return deployed;
  defer(prepareFights);
  const partner = state.sight === 'partner' ? seatOf(state, facing(side)) : null;
  return ok(sealArmy(keyring, deployed.value.armies[side]?.secret?.layout ?? '', partner));
}

function isOwn(message: BlindMessage, keyring: Keyring): boolean {
  const { ledger, text } = message;
  if (isTimeout(message) || SEED.test(text)) return true;
  const sealed = parseArmy(text);
  if (sealed) return readArmy(sealed, keyring.seat, keyring) !== null;
  const army = ownArmy(ledger, keyring);
  return army !== null && tagged(army, ledger, withoutTag(text)) === text;
}

function isHonest(message: BlindMessage, ledger: BlindLedger): boolean {
  const { kind, seat, text } = message;
  const army = disclosedArmy(ledger, seat);
  if (!army) return false;
  if (isTimeout(message) || SEED.test(text) || parseArmy(text)) return true;
  if (kind === 'reply') return replyMessage(message, army) === text;
  const expected = moveMessage(message, army, text.split(' ')[0]);
  return expected.ok && expected.value === text;
}

export const blindFights: FairPlay<JunqiState, BlindLedger> = {
  start: (terms) => ({ digest: hash(terms), armies: {}, exchange: null }),
  receive,
  interrupt: ({ state, ledger }) => ({
    ...ledger,
    digest: hash(`${ledger.digest} ${Object.keys(state.out)}`),
    exchange: ledger.exchange && afterDropOut(state, ledger.exchange),
  }),
  settle({ state, ledger }) {
    const stage = ledger.exchange && stageOf(state, ledger.exchange);
    return stage?.due === null ? { ledger: { ...ledger, exchange: null }, step: stage.step } : null;
  },
  underWay: ({ exchange }) => exchange?.move ?? null,
  owing({ state, ledger: { exchange } }) {
    const stage = exchange && stageOf(state, exchange);
    return stage?.due ? [stage.seat] : [];
  },
  seal,
  reply: (common, keyring) => replyMessage(common, ownArmy(common.ledger, keyring)),
  isOwn,
  secrets: {
    ownState({ state, ledger }, keyring) {
      const army = ownArmy(ledger, keyring);
      return army ? withRanks(state, army) : state;
    },
    unveil(ledger, { seat, text }, keyring, isOver) {
      if (text !== blindStep(null)) return text;
      const army = (isOver && disclosedArmy(ledger, seat)) || (keyring && readArmy(ledger.armies[seat], seat, keyring));
      return blindStep(army?.layout ?? null);
    },
    disclosure(ledger, keyring) {
      const army = ledger.armies[keyring.seat]?.seed ? null : ownArmy(ledger, keyring);
      return army && `seed ${army.seed}`;
    },
    isDisclosure: (text) => SEED.test(text),
    isDisclosed: ({ armies }, seat) => armies[seat]?.seed !== undefined,
    isHonest,
  },
};
