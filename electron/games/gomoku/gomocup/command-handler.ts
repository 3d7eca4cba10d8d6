import type { Random } from '../../../../shared/base/random';
import {
  type Color,
  EMPTY,
  MAX_SIZE,
  MIN_SIZE,
  otherColor,
  PASS,
  type Rule,
} from '../../../../shared/games/gomoku/board';
import { chooseMove } from '../../../../shared/games/gomoku/engine/player';
import { type GomokuState, gomoku, startFrom } from '../../../../shared/games/gomoku/gomoku';
import { choiceOf } from '../../../../shared/games/gomoku/opening/steps';
import { emptyLine, type Position, positionOf } from '../../../../shared/games/gomoku/position';
import type { HelperThreads } from '../helper-threads';
import { ManagerLimits } from './limits';
import { makeXy, parseXy, ruleOf } from './protocol';

const ABOUT = 'name="Wuzi", version="1.0", author="The Wuzi developers"';
const FULL_STRENGTH = 6;
/** Of the time for a move. An answer to `SWAP2BOARD` takes at most two searches. */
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
  /** null for one that cannot be played. `INFO` has no reply, so the error waits until a move is asked for. */
  private rule: Rule | null = 'freestyle';
  /** 0 until `START`. */
  private size = 0;
  private stones: ListedStone[] = [];
  /** A command that lists stones, until its `DONE`. */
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
    return this.answer(
      lines.map((each) => {
        const match = /^(.*),\s*([12])$/.exec(each);
        if (!match) throw new CommandError('each line of BOARD must be x,y,1 or x,y,2');
        return { move: this.parse(match[1]), own: match[2] === '1' };
      }),
    );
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
      level: FULL_STRENGTH,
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
