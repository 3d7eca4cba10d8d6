import type { Readable, Writable } from 'node:stream';
import { version } from '../../../../package.json';
import type { Random } from '../../../../shared/base';
import { LEVELS } from '../../../../shared/games/bot';
import type { Color, Rule } from '../../../../shared/games/gomoku/board';
import { EMPTY, MAX_SIZE, MIN_SIZE, otherColor, PASS } from '../../../../shared/games/gomoku/board';
import { chooseMove } from '../../../../shared/games/gomoku/engine/player';
import { type GomokuState, gomoku, startFrom } from '../../../../shared/games/gomoku/gomoku';
import { choiceOf } from '../../../../shared/games/gomoku/opening/steps';
import { emptyLine, type Position, positionOf } from '../../../../shared/games/gomoku/position';
import type { HelperThreads } from '../helper-threads';
import { lineSplitter, makeXy, parseXy, ruleOf } from './protocol';

const MB = 2 ** 20;
/** What the process needs before any table: the runtime, compiled code and patterns. */
const PROCESS_BYTES = 80 * MB;
/** A further thread has its own heap, code and patterns. It needs most under Renju. */
const HELPER_BYTES = 40 * MB;
const MIN_TABLE_BYTES = MB / 4;
/** The table gets this much before any helper starts, as helpers work only through it. */
const SHARED_TABLE_BYTES = 16 * MB;

const USUAL_TURN_MS = 5000;
/** A move takes at most this share of what is left of the match. */
const MATCH_SHARE = 1 / 14;
/** Time that a move leaves unused, for the pipe's delay, garbage collection and a busy machine. */
const SPARE_MS = 12;
const SPARE_SHARE = 0.04;

/** The time and memory allowed by the manager, which is the program that runs the match. */
export class ManagerLimits {
  private turnMs = USUAL_TURN_MS;
  private matchMs = Infinity;
  private leftMs = Infinity;
  private memoryBytes = Infinity;

  /** Takes an `INFO` line. For the match and for memory, 0 means no limit. */
  set(key: string, value: number): void {
    if (key === 'timeout_turn') this.turnMs = value;
    if (key === 'timeout_match') this.matchMs = this.leftMs = value || Infinity;
    if (key === 'time_left') this.leftMs = value;
    if (key === 'max_memory') this.memoryBytes = value || Infinity;
  }

  newGame(): void {
    this.leftMs = this.matchMs;
  }

  /** Keeps the match clock for a manager that doesn't send `time_left`. */
  spend(ms: number): void {
    this.leftMs -= ms;
  }

  get moveMs(): number {
    return Math.max(0, Math.min(this.turnMs, this.leftMs * MATCH_SHARE) * (1 - SPARE_SHARE) - SPARE_MS);
  }

  /** How many threads beyond the first fit in the memory. */
  get maxHelpers(): number {
    return Math.max(0, Math.floor((this.memoryBytes - PROCESS_BYTES - SHARED_TABLE_BYTES) / HELPER_BYTES));
  }

  tableBytesBeside(helpers: number): number {
    return Math.max(MIN_TABLE_BYTES, this.memoryBytes - PROCESS_BYTES - helpers * HELPER_BYTES);
  }
}

const ABOUT = `name="Wuzi", version="${version}", author="The Wuzi developers"`;
/** Each search's share of the time for a move in an answer to `SWAP2BOARD`, which takes at most two. */
const SWAP2_SHARE = 0.45;
const MAX_LISTED_STONES = 2 * MAX_SIZE * MAX_SIZE;

interface ListedStone {
  move: string;
  own: boolean;
}

/** A command that cannot be carried out. It leaves the game as it was. */
class CommandError extends Error {}

function played(state: GomokuState, move: string): GomokuState {
  const next = gomoku.apply(state, { seat: gomoku.turn(state) ?? 0, text: move });
  if (!next.ok) throw new CommandError('each stone must be on an empty point');
  return next.value;
}

/** Reads `15`, `15,15`, or Yixin-Board's `15 15`. */
function squareSize(words: string[]): number {
  const [width, ...others] = words.join(' ').split(/[ ,]+/).map(Number);
  if (others.some((height) => height !== width)) throw new CommandError('the board must be square');
  return width;
}

/** The engine's end of the Gomocup protocol, a line at a time. */
export class GomocupCommandHandler {
  private readonly limits = new ManagerLimits();
  /** null for a rule that is not supported. `INFO` has no reply, so the error waits until a move is asked for. */
  private rule: Rule | null = 'freestyle';
  /** 0 until `START`. */
  private size = 0;
  private stones: ListedStone[] = [];
  /** The `BOARD` or `SWAP2BOARD` command whose lines are being read, until its `DONE`. */
  private listing: { command: string; lines: string[] } | null = null;

  constructor(
    private readonly send: (line: string) => void,
    private readonly now: () => number,
    private readonly random: Random,
    private readonly helpers?: HelperThreads,
  ) {}

  handleLine(line: string): void {
    const began = this.now();
    try {
      const [command, ...words] = line.split(/\s+/);
      const reply = this.listing ? this.list(this.listing, line) : this.runCommand(command.toUpperCase(), words);
      if (reply !== null) this.send(reply);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      this.send(`ERROR ${error.message}`);
    }
    this.limits.spend(this.now() - began);
  }

  private runCommand(command: string, words: string[]): string | null {
    const argument = words.join('');
    switch (command) {
      case 'ABOUT':
        return ABOUT;
      case 'INFO':
        if (/^-?\d+$/.test(words[1] ?? '')) this.setInfo(words[0].toLowerCase(), Number(words[1]));
        return null;
      case 'START':
      case 'RECTSTART':
        return this.start(squareSize(words));
      case 'RESTART':
        return this.start(this.startedSize());
      case 'BEGIN':
        return this.answer([]);
      case 'TURN':
        return this.answer([...this.stones, { move: this.parse(argument), own: false }]);
      case 'TAKEBACK':
        return this.takeBack(this.parse(argument));
      case 'BOARD':
      case 'SWAP2BOARD':
        this.listing = { command, lines: [] };
        return null;
      default:
        return 'UNKNOWN command';
    }
  }

  private setInfo(key: string, value: number): void {
    if (key === 'rule') this.rule = ruleOf(value);
    else this.limits.set(key, value);
  }

  private start(size: number): string {
    if (!Number.isInteger(size) || size < MIN_SIZE || size > MAX_SIZE) {
      throw new CommandError(`the size must be from ${MIN_SIZE} to ${MAX_SIZE}`);
    }
    this.size = size;
    this.stones = [];
    this.limits.newGame();
    return 'OK';
  }

  private takeBack(move: string): string {
    const index = this.stones.findLastIndex((stone) => stone.move === move);
    if (index < 0) throw new CommandError('there is no stone on that point');
    this.stones.splice(index, 1);
    return 'OK';
  }

  private list({ command, lines }: { command: string; lines: string[] }, line: string): string | null {
    if (line.toUpperCase() !== 'DONE') {
      if (lines.length < MAX_LISTED_STONES) lines.push(line);
      return null;
    }
    this.listing = null;
    if (command === 'SWAP2BOARD') return this.swap2(lines.map((each) => this.parse(each)));
    const stones = lines.map((each) => {
      const match = /^(.*),\s*([12])$/.exec(each);
      if (!match) throw new CommandError('each line of BOARD must be x,y,1 or x,y,2');
      return { move: this.parse(match[1]), own: match[2] === '1' };
    });
    return this.answer(stones);
  }

  private answer(stones: ListedStone[], share = 1): string {
    const move = this.choose(startFrom(this.position(stones), 'free', 0), share);
    this.stones = [...stones, { move, own: true }];
    return makeXy(this.size, move);
  }

  /** Answers with the stones that it places, or `SWAP` to take Black, or White's move to take White. */
  private swap2(moves: string[]): string {
    if (![0, 3, 5].includes(moves.length)) throw new CommandError('SWAP2BOARD takes 0, 3 or 5 stones');
    let state = moves.reduce(played, startFrom(this.position([]), 'swap2', 0));
    const heldAs = (color: Color): ListedStone[] =>
      state.position.moves.map((move, index) => ({ move, own: index % 2 === (color === 'black' ? 0 : 1) }));
    const seat = gomoku.turn(state);
    while (gomoku.turn(state) === seat && state.stage !== 'play') {
      const move = this.choose(state, SWAP2_SHARE);
      if (move === choiceOf('white')) return this.answer(heldAs('white'), SWAP2_SHARE);
      state = played(state, move);
    }
    // If the opponent plays next, it plays White.
    this.stones = heldAs('black');
    const placed = state.position.moves.slice(moves.length);
    return placed.length > 0 ? placed.map((move) => makeXy(this.size, move)).join(' ') : 'SWAP';
  }

  /** Uses this share of the time for a move. */
  private choose(state: GomokuState, share: number): string {
    const { now, random, limits, helpers } = this;
    const helping = helpers?.limitTo(limits.maxHelpers) ?? 0;
    return chooseMove(state, {
      level: LEVELS,
      ms: share * limits.moveMs,
      now,
      random,
      tableBytes: limits.tableBytesBeside(helping),
      helpers,
      report: ({ depth, score, nodes }) => this.send(`MESSAGE depth ${depth} score ${score} nodes ${nodes}`),
    });
  }

  /** The engine is to move. Whoever has the first stone is Black: under Renju, managers list stones in order. */
  private position(stones: ListedStone[]): Position {
    if (!this.rule) throw new CommandError('the rule must be 0 (freestyle), 1 (exactly five) or 4 (Renju)');
    const points = stones.map(({ move }) => move).filter((move) => move !== PASS);
    if (new Set(points).size < points.length) throw new CommandError('that point is taken');
    const own: Color = stones[0]?.own === false ? 'white' : 'black';
    const line = emptyLine(this.startedSize(), this.rule);
    for (const stone of stones) line.setup[stone.own ? own : otherColor(own)].push(stone.move);
    const position = positionOf({ ...line, first: own });
    if (!position.cells.includes(EMPTY)) throw new CommandError('the board is full');
    // The engine looks first near the latest moves.
    return { ...position, moves: stones.map(({ move }) => move) };
  }

  private parse(words: string): string {
    const move = parseXy(this.startedSize(), words);
    if (move === null) throw new CommandError('that is not a point on the board, written x,y');
    return move;
  }

  private startedSize(): number {
    if (this.size === 0) throw new CommandError('START must come first');
    return this.size;
  }
}

/** Plays as a Gomocup engine until `END`, the end of the input, or the manager stops listening. */
export async function serveGomocup(input: Readable, output: Writable, helpers?: HelperThreads): Promise<void> {
  const send = (line: string): unknown => output.write(`${line}\r\n`);
  const handler = new GomocupCommandHandler(send, () => performance.now(), Math.random, helpers);
  const split = lineSplitter();
  // A broken pipe shows below, as an output that is no longer writable.
  output.on('error', () => {});
  for await (const piece of input.setEncoding('utf8')) {
    for (const line of split(piece)) {
      if (line.toUpperCase() === 'END' || !output.writable) return;
      handler.handleLine(line);
    }
  }
}
