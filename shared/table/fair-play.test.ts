import { describe, expect, test } from 'vitest';
import { realWorld } from '../../electron/machine/world';
import { must } from '../../tests/support/must';
import { pick, seeded } from '../base/random';
import { derive, withTag } from '../games/fair-play';
import { answer, ask, open } from '../games/junqi/fair/transfer';
import { legalMoves, symbolsOf } from '../games/junqi/junqi';
import { PRESETS, shuffleLayout } from '../games/junqi/layout';
import { fight, isMobile, KINDS } from '../games/junqi/piece';
import { USUAL_FLIP, USUAL_FOUR, USUAL_JUNQI } from '../games/junqi/settings';
import { deployMove } from '../games/junqi/setup';
import { seatsOf } from '../games/registry';
import { stateOf } from '../games/replay';
import { keysOf } from '../link/handshake';
import { applyEvent } from './apply';
import { commonOf, disclosureOf, keyringOf, unveiled } from './fair-play';
import { firstHeader } from './header';
import { historyOf, moveUnderWay, owingSeats, runningClock, startTable, turnOf } from './table';

const SALT = '5'.repeat(32);
const [BALANCED, SPEARHEAD] = PRESETS.map(({ layout }) => layout);

/** A table, and every seat's machine. `lie` may change a message before its seat sends it. */
class Players {
  lie = (_seat, message) => message;

  constructor(settings, seed = 1) {
    const random = seeded(seed);
    const token = (bytes) => Buffer.from(Array.from({ length: bytes }, () => random() * 256)).toString('hex');
    const world = { ...realWorld, random, token };
    const seats = seatsOf(settings);
    const header = firstHeader(world, {
      mode: 'direct',
      settings,
      players: seats.map((seat) => ({ id: String(seat).repeat(16), name: `P${seat}` })),
      wishes: seats.map((seat) => (seat === 0 ? 'first' : 'second')),
      keys: seats.map((seat) => Buffer.from(keysOf(world, `secret ${seat}`).publicKey).toString('hex')),
      host: 0,
    });
    this.keyrings = seats.map((seat) => keyringOf(world, `secret ${seat}`, header, seat));
    this.table = startTable(header);
  }

  get protocol() {
    return this.table.fair.protocol;
  }

  get common() {
    return commonOf(this.table, this.table.fair);
  }

  get steps() {
    return this.table.plies.map(({ step }) => step.text);
  }

  viewOf(seat) {
    return stateOf(this.table.game, historyOf(unveiled(this.table, this.keyrings[seat] ?? null)));
  }

  record(kind, seat, text) {
    this.table = must(applyEvent(this.table, { kind, seat, text, at: 0 }));
  }

  /** A message of the seat's own choosing, with the tag that its seed gives. */
  tagged(seat, body) {
    const { digest, armies } = this.table.fair.ledger;
    return withTag(this.keyrings[seat].seedFrom(armies[seat].nonce), digest, body);
  }

  send(kind, seat, honest) {
    const body = honest.replace(/ [0-9a-f]{32}$/, '');
    const told = this.lie(seat, body);
    this.record(kind, seat, told === body ? honest : this.tagged(seat, told));
  }

  reply() {
    const [seat] = owingSeats(this.table);
    this.send('reply', seat, this.protocol.reply(this.common, this.keyrings[seat]));
  }

  settle() {
    while (owingSeats(this.table).length > 0) this.reply();
    return this;
  }

  begin(move, seat = turnOf(this.table)) {
    this.send('move', seat, must(this.protocol.seal(this.common, this.keyrings[seat], move)));
  }

  play(...moves) {
    for (const move of moves) {
      this.begin(move);
      this.settle();
    }
    return this;
  }

  deploy(layouts) {
    for (const [seat, layout] of layouts.entries()) this.begin(deployMove(layout, SALT), seat);
    return this;
  }

  /** Ends the game if need be, has everyone disclose, and names those whom their own seed disproves. */
  liars() {
    while (!this.table.outcome) this.record('resign', turnOf(this.table));
    for (const keyring of this.keyrings) this.record('reply', keyring.seat, disclosureOf(this.table, keyring));
    const { messages, ledger } = this.table.fair;
    return [
      ...new Set(messages.filter((each) => !this.protocol.secrets.isHonest(each, ledger)).map(({ seat }) => seat)),
    ];
  }
}

test('a transfer gives the right verdict for all 120 pairs of ranks', () => {
  const secret = (name) => derive('a fight', name);
  for (const attacker of KINDS.filter(isMobile)) {
    const question = ask(secret(attacker), attacker);
    for (const defender of KINDS) {
      const answered = answer(secret(attacker + defender), defender, question);
      expect(open(secret(attacker), attacker, answered)).toBe(fight(attacker, defender));
    }
  }
}, 30_000);

describe('a blind game', () => {
  const games = [USUAL_JUNQI, { ...USUAL_JUNQI, board: 'cross' }, { ...USUAL_FOUR, armies: 'partner' }];

  test.each(games)(
    'has the steps and the views that a referee would give: %o',
    (settings) => {
      const random = seeded(7);
      const layouts = seatsOf(settings).map(() => shuffleLayout(random));
      const players = new Players(settings).deploy(layouts);
      const { game } = players.table;
      const setUps = layouts.map((layout, seat) => ({ seat, text: deployMove(layout, SALT) }));
      let referee = stateOf(game, { settings, first: 0, steps: setUps });
      const viewers = [...layouts.keys(), null];
      const told = viewers.map((viewer) =>
        setUps.map((step) => ({ ...step, text: game.conceal(referee, step, viewer) })),
      );
      while (!players.table.outcome && referee.moves.filter((move) => move.fight).length < 16) {
        const seat = game.turn(referee);
        const moves = legalMoves(referee, seat);
        const attacks = moves.filter((move) => referee.pieces[move.split('-')[1]]);
        const move = pick(random, attacks.length > 0 ? attacks : moves);
        const step = { seat, text: must(game.judge(referee, seat, move, random)) };
        referee = must(game.apply(referee, step));
        for (const steps of told) steps.push(step);
        expect(players.play(move).steps.at(-1)).toBe(step.text);
      }
      for (const [index, viewer] of viewers.entries()) {
        if (players.table.outcome) break;
        expect(symbolsOf(players.viewOf(viewer))).toEqual(
          symbolsOf(stateOf(game, { settings, first: 0, steps: told[index] })),
        );
      }
      expect(players.liars()).toEqual([]);
    },
    30_000,
  );

  test('takes one message for a plain move, and stops the clock while a fight is settled', () => {
    const players = new Players(USUAL_JUNQI).deploy([BALANCED, SPEARHEAD]).play('b7-b8');
    expect(players.table.fair.messages).toHaveLength(3);
    players.begin('a6-a7');
    expect(moveUnderWay(players.table)).toEqual({ seat: 1, text: 'a6-a7' });
    expect(runningClock(players.table)).toBeNull();
    expect(runningClock(players.settle().table)).toBe(0);
  });

  test('repeats a question and an answer, but not after another record', () => {
    const asked = (...moves) => {
      const players = new Players(USUAL_JUNQI).deploy([BALANCED, SPEARHEAD]).play(...moves);
      players.begin('a7-a6');
      players.reply();
      return players.table.fair.messages.slice(-2).map(({ text }) => text);
    };
    expect(asked()).toEqual(asked());
    expect(asked('c7-b8', 'c6-b5').filter((text) => asked().includes(text))).toEqual([]);
  });

  test('refuses our own move that only the rank forbids', () => {
    const players = new Players(USUAL_JUNQI).deploy([BALANCED, SPEARHEAD]);
    expect(players.protocol.seal(players.common, players.keyrings[0], 'b11-b10').problem.code).toBe('fixed');
  });

  test('lets a seat tell a message in its name that it did not send', () => {
    const players = new Players(USUAL_JUNQI).deploy([BALANCED, SPEARHEAD]).play('b7-b8');
    const message = players.table.fair.messages.at(-1);
    const forged = { ...message, text: message.text.replace('b7-b8', 'c7-b8') };
    expect([message, forged].map((each) => players.protocol.isOwn(each, players.keyrings[0]))).toEqual([true, false]);
  });

  test('shows no disclosed army before the end', () => {
    const players = new Players(USUAL_JUNQI).deploy([BALANCED, SPEARHEAD]);
    players.record('reply', 0, players.protocol.secrets.disclosure(players.table.fair.ledger, players.keyrings[0]));
    expect(symbolsOf(players.viewOf(1)).a7).toBe('S?');
    players.record('resign', 0);
    expect(symbolsOf(players.viewOf(1)).a7).toBe('S7');
  });
});

describe('a lie is caught at the end, and only its teller is named', () => {
  const swapDigit = (index) => (message) =>
    message.replace(/[012]{10}$/, (table) => [...table].with(index, String((Number(table[index]) + 1) % 3)).join(''));
  const NO_POINT = 'f'.repeat(64);

  // South's Division on a7 attacks North's Marshal on a6.
  test.each([
    ['asking with another rank', 0, /^a7-a6/, () => `a7-a6 ${ask(derive('other', ''), '9')}`],
    ['asking with no point of the group', 0, /^a7-a6/, () => `a7-a6 ${NO_POINT}`],
    ['a false verdict in the table', 1, /^answer/, swapDigit(2)],
    ['a false verdict for a rank that did not attack', 1, /^answer/, swapDigit(5)],
    ['answering with no point of the group', 1, /^answer/, (message) => message.replace(/\w{64}/, NO_POINT)],
    ['announcing another verdict', 0, /^verdict/, () => 'verdict win'],
    ['showing a flag though the marshal lives', 0, /^declare/, () => 'declare d12 -'],
  ])('%s', (_lie, liar, when, instead) => {
    const players = new Players(USUAL_JUNQI).deploy([BALANCED, SPEARHEAD]);
    players.lie = (seat, message) => (seat === liar && when.test(message) ? instead(message) : message);
    expect(players.play('a7-a6').liars()).toEqual([liar]);
  });

  test.each([
    ['hiding the flag when the marshal falls', 'declare - -'],
    ['showing the other headquarters', 'declare d12 -'],
  ])('%s', (_lie, instead) => {
    const players = new Players(USUAL_JUNQI).deploy([
      '93548 1.2.6 B4.17 6.3.B 5M137 MFM22'.replaceAll(' ', ''),
      SPEARHEAD,
    ]);
    players.lie = (seat, message) => (seat === 0 && message.startsWith('declare') ? instead : message);
    expect(players.play('a7-a6').liars()).toEqual([0]);
  });

  test.each([
    ['moving a mine', 'b11-b10'],
    ['turning a corner with another piece than an engineer', 'b7-a6'],
  ])('%s', (_lie, move) => {
    const players = new Players(USUAL_JUNQI).deploy([BALANCED, SPEARHEAD]).play('a7-b8', 'a6-b5');
    players.record('move', 0, players.tagged(0, move));
    expect(players.liars()).toEqual([0]);
  });

  test('denying that the flag is taken, and the honest side is not stopped by it', () => {
    const players = new Players(USUAL_JUNQI).deploy([SPEARHEAD, BALANCED]);
    // South's Marshal is put before the headquarters that holds North's flag.
    players.table = { ...players.table, state: withPieceMoved(players.table.state, 'e7', 'd2') };
    players.lie = (seat, message) => (seat === 1 && message.endsWith(' flag') ? 'declare - -' : message);
    expect(players.play('d2-d1').table.outcome).toBeNull();
    expect(players.liars()).toEqual([1]);
  });

  test('an army that the rules do not allow', () => {
    const players = new Players(USUAL_JUNQI);
    players.begin(deployMove(BALANCED, SALT), 0);
    const honest = must(players.protocol.seal(players.common, players.keyrings[1], deployMove(SPEARHEAD, SALT)));
    players.record('move', 1, honest.replace(/\w{92}$/, '0'.repeat(92)));
    players.record('resign', 0);
    players.record('reply', 1, `seed ${players.keyrings[1].seedFrom(honest.split(' ')[1])}`);
    const { messages, ledger } = players.table.fair;
    expect(players.protocol.secrets.isHonest(messages[1], ledger)).toBe(false);
  });

  test('a seed that is not the one committed to is refused', () => {
    const players = new Players(USUAL_JUNQI).deploy([BALANCED, SPEARHEAD]);
    const event = { kind: 'reply', seat: 1, text: `seed ${'0'.repeat(64)}`, at: 0 };
    expect(applyEvent(players.table, event).problem.code).toBe('unexpected');
  });
});

function withPieceMoved(state, from, to) {
  const { [from]: piece, ...others } = state.pieces;
  return { ...state, pieces: { ...others, [to]: piece } };
}

describe('a seat that drops out in the middle of a fight for four', () => {
  function midFight() {
    const players = new Players(USUAL_FOUR).deploy([BALANCED, SPEARHEAD, BALANCED, SPEARHEAD]);
    players.begin('k12-l11');
    players.reply();
    return players;
  }

  test.each([
    ['attacker', 0, 1],
    ['defender', 1, 0],
  ])('makes the move void if it is the %s', (_party, seat, turn) => {
    const players = midFight();
    players.record('resign', seat);
    expect(players.table.state.moves).toEqual([]);
    expect([owingSeats(players.table), turnOf(players.table)]).toEqual([[], turn]);
    expect(players.liars()).toEqual([]);
  });

  test('changes nothing about it otherwise', () => {
    const players = midFight();
    players.record('resign', 3);
    expect(players.settle().steps.slice(-2)).toEqual(['out resign', 'k12-l11 win']);
    expect(players.liars()).toEqual([]);
  });
});

describe('a flip', () => {
  const allFlips = (players) => players.play(...players.table.state.faceDown.map((station) => `flip ${station}`));

  test('waits for both chains, and fifty of them turn up both whole armies', () => {
    const players = new Players(USUAL_FLIP);
    expect(owingSeats(players.table)).toEqual([0, 1]);
    const turnedUp = Object.values(symbolsOf(allFlips(players.settle()).table.state)).sort();
    expect(turnedUp).toEqual([...'NS'].flatMap((side) => [...'1112223334455667789BBFMMM'].map((kind) => side + kind)));
  });

  test.each([0, 1])('depends on the chain of seat %i', (seat) => {
    const [one, other] = [new Players(USUAL_FLIP), new Players(USUAL_FLIP)];
    other.keyrings[seat] = { ...other.keyrings[seat], seedFrom: (nonce) => derive('another secret', nonce) };
    expect(allFlips(other.settle()).steps).not.toEqual(allFlips(one.settle()).steps);
  });

  test('cannot be steered by another link, or by naming the piece', () => {
    const players = new Players(USUAL_FLIP).settle();
    const refusal = (kind, seat, text) => applyEvent(players.table, { kind, seat, text, at: 0 }).problem?.code;
    expect(refusal('move', 0, `flip a7 ${'0'.repeat(64)} ${SALT}`)).toBe('false-link');
    expect(refusal('move', 0, `flip a7 S9 ${SALT}`)).toBe('false-link');
    players.begin('flip a7');
    expect(refusal('reply', 1, `link ${'0'.repeat(64)}`)).toBe('false-link');
    expect(refusal('move', 0, 'timeout')).toBe('pending');
  });
});
