import { type Codec, ok, type Result, type Text, text } from '../../base';
import type { Outcome } from '../game';
import type { Step } from '../seat';
import { QUIET_LIMITS, TIMEOUT_LIMIT } from './endings';
import { badRecord, brokenJgs, type JgsFile, type JgsPlayer, type JgsRecord, parseJgs } from './jgs';
import { fourJunqi, junqi, OUT, startJunqi } from './junqi';
import type { Side } from './piece';
import { judgeMove, makeMove, parseReport, TIMEOUT } from './play';
import { type FourSettings, type JunqiSettings, USUAL_FOUR, USUAL_JUNQI } from './settings';
import { deployMove } from './setup';
import { type JunqiState, seatOf, sidesOf, teamOf } from './state';

/* Plays a QQ replay through the rules, so that a damaged one is refused and not shown as some other game. */

export interface JgsGame {
  settings: JunqiSettings | FourSettings;
  /** By seat. South has seat 0, and the first turn. */
  players: JgsPlayer[];
  /** Every move in the file. */
  moves: string[];
  /** As the referee would hold them. They stop where Wuzi's rules end a game for two, which can be before QQ's do. */
  steps: Step[];
  /** How many of the last moves the steps therefore lack. */
  movesLeftOut: number;
  /** As the file has it. null if the game was broken off. */
  outcome: Outcome | null;
}

type RecordOf<Kind> = Extract<JgsRecord, { kind: Kind }>;

const SALT = '0'.repeat(32);

const AFTER_THE_END = text('Play goes on after the game has ended.', '棋局结束后仍在走棋。');
const OUT_OF_TURN = text('Time runs out for a player whose turn it is not.', '超时的一方并没有轮到走棋。');
const FALSE_OUT = text('Who is out does not agree with the position.', '出局的情况与局面不符。');
const NO_END = brokenJgs('no-end', text('Its records stop before the game’s end.', '记录在棋局结束前就中断了。'));

/** Takes the records in order. Each method gives the fault in its record, or null. */
class Playback {
  readonly settings: JgsGame['settings'];
  readonly steps: Step[] = [];
  readonly moves: string[] = [];
  movesLeftOut = 0;
  outcome: Outcome | null = null;
  /** The end record has been read. */
  isClosed = false;
  private readonly rules: typeof junqi | typeof fourJunqi;
  private state: JunqiState;
  /** Wuzi's rules have ended the game at some step, so later ones cannot be kept. */
  private isPastRules = false;
  /** Those that the file has said are out. */
  private readonly out = new Set<Side>();

  constructor(players: JgsPlayer[]) {
    const isForFour = players.length === 4;
    this.settings = isForFour ? USUAL_FOUR : { ...USUAL_JUNQI, board: 'cross' };
    this.rules = isForFour ? fourJunqi : junqi;
    this.state = startJunqi(this.settings, 0);
    for (const { side, layout } of players) this.apply(side, deployMove(layout, SALT));
  }

  take(record: JgsRecord): Text | null {
    const isOver = this.isClosed || this.outcome !== null;
    if (record.kind === 'end') return this.isClosed ? null : this.end(record);
    if (record.kind === 'move') return isOver ? AFTER_THE_END : this.move(record);
    if (isOver || record.kind === 'leave-table') return null;
    return record.kind === 'out' ? this.putOut(record) : this.timeout(record.side);
  }

  /** In a game for two, QQ waits for a side that cannot move, and allows as many quiet moves as for four. */
  private get position(): JunqiState {
    const { state } = this;
    const mayGoOn =
      state.game === 'junqi' &&
      state.quiet < QUIET_LIMITS.junqi4 &&
      ['no-move', 'immobile', 'quiet'].includes(state.ending?.reason ?? '');
    return mayGoOn ? { ...state, ending: null } : state;
  }

  private apply(side: Side, stepText: string): Text | null {
    const step = { seat: seatOf(this.state, side), text: stepText };
    const after = this.rules.apply(this.position, step);
    if (!after.ok) return after.problem;
    this.isPastRules ||= this.state.ending !== null;
    if (!this.isPastRules) this.steps.push(step);
    this.state = after.value;
    return null;
  }

  private move({ from, to, verdict }: RecordOf<'move'>): Text | null {
    const { position } = this;
    if (position.ending) return AFTER_THE_END;
    const move = makeMove(from, to);
    const judged = judgeMove(position, move);
    if (!judged.ok) return text(`${move} is not a legal move.`, `${move} 不是合法的着法。`);
    if (parseReport(judged.value)?.verdict !== verdict)
      return text(`The result of ${move} does not agree with the layouts.`, `${move} 的交战结果与布局不符。`);
    const fault = this.apply(position.toMove, judged.value);
    this.moves.push(move);
    if (this.isPastRules) this.movesLeftOut++;
    return fault;
  }

  private timeout(side: Side): Text | null {
    return side === this.state.toMove ? this.apply(side, TIMEOUT) : OUT_OF_TURN;
  }

  private putOut({ side, reason }: RecordOf<'out'>): Text | null {
    if (this.out.has(side)) return null;
    const fault = this.carryOut(side, reason);
    if (fault) return fault;
    this.out.add(side);
    const team = teamOf(this.state, side);
    if (!team.every((each) => this.out.has(each))) return null;
    const winners = sidesOf(this.state).filter((each) => !team.includes(each));
    this.outcome = { winners: winners.map((each) => seatOf(this.state, each)), reason };
    return null;
  }

  /** A fifth timeout is written only as going out. A flag that is taken, or being shut in, follows from the last move. */
  private carryOut(side: Side, reason: string): Text | null {
    if (reason === 'timeouts')
      return this.timeout(side) ?? (this.state.timeouts[side] === TIMEOUT_LIMIT ? null : FALSE_OUT);
    const { game, out, ending } = this.state;
    const givesUp = reason === 'resign' || reason === 'left';
    if (game === 'junqi4' && givesUp) return out[side] || ending ? null : this.apply(side, `${OUT} ${reason}`);
    const hasLost = game === 'junqi4' ? side in out : ending !== null && ending.winner !== side;
    return givesUp || hasLost ? null : FALSE_OUT;
  }

  private end({ isDraw }: RecordOf<'end'>): Text | null {
    const { ending, game } = this.state;
    this.isClosed = true;
    const hasWinner = Boolean(ending?.winner) && (game === 'junqi4' || ending?.reason === 'flag');
    if (hasWinner && !this.outcome) return FALSE_OUT;
    if (isDraw) this.outcome ??= { winners: [], reason: ending && !ending.winner ? ending.reason : 'agreed' };
    return null;
  }
}

function play({ players, records }: JgsFile): Result<JgsGame> {
  const playback = new Playback(players);
  for (const [index, record] of records.entries()) {
    const fault = playback.take(record);
    if (fault) return badRecord(index, fault);
  }
  const { settings, moves, steps, movesLeftOut, outcome, isClosed } = playback;
  return isClosed ? ok({ settings, players, moves, steps, movesLeftOut, outcome }) : NO_END;
}

export function readJgs(bytes: Uint8Array, codec: Codec): Result<JgsGame> {
  const file = parseJgs(bytes, codec);
  return file.ok ? play(file.value) : file;
}
