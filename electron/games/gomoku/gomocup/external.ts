import { clip, ok, type Result, refuse, type Text, text } from '../../../../shared/base';
import { COLORS, PASS } from '../../../../shared/games/gomoku/board';
import { type GomokuState, gomoku } from '../../../../shared/games/gomoku/gomoku';
import { lineAfter, type Position, place, stonesOf } from '../../../../shared/games/gomoku/position';
import { EngineProcess } from './engine-process';
import { isXy, makeXy, parseXy, RULE_BITS } from './protocol';

/** How long an engine may take to start, and by how much it may overrun its time for a move. */
const GRACE_MS = 10_000;
/** The protocol's `time_left` for a match with no limit. */
const UNLIMITED_MS = 2 ** 31 - 1;
const MEMORY_BYTES = 350 * 2 ** 20;

const SUGGEST = /^SUGGEST\s+/i;

const OFF_BOARD = text('It is off the board.', '该点不在棋盘上。');

const keyOf = (position: Position, count?: number): string => JSON.stringify(lineAfter(position, count));

/** Any Gomocup engine on this computer, as an opponent. It is started at the first move, and again after a failure. */
export class ExternalEngine {
  private process: EngineProcess | null = null;
  /** The position after the engine's last move. Its process is used again only for a reply to that position. */
  private positionKey: string | null = null;

  constructor(
    private readonly path: string,
    private readonly graceMs = GRACE_MS,
  ) {}

  async move(state: GomokuState, ms: number): Promise<Result<string>> {
    const { position } = state;
    const last = position.moves.at(-1) ?? PASS;
    const follows = last !== PASS && this.positionKey === keyOf(position, position.moves.length - 1);
    const running = follows && this.process?.alive ? this.process : null;
    this.positionKey = null;

    // Engines differ on whether BOARD clears the board, and many lack RESTART and TAKEBACK. A new process needs none.
    const engine = running ?? this.restart();
    if (!running) {
      const started = await engine.ask([`START ${position.size}`], (line) => /^OK\b/i.test(line), this.graceMs);
      if (!started.ok) return started;
    }
    const lines = running
      ? [...clock(ms), `TURN ${makeXy(position.size, last)}`]
      : [...gameInfo(position), ...clock(ms), ...board(position)];
    const reply = await this.askForMove(engine, lines, ms);
    if (!reply.ok) return reply;

    const move = parseXy(position.size, reply.value);
    if (move === null) return illegal(engine, clip(reply.value, 20), OFF_BOARD);
    const applied = gomoku.apply(state, { seat: gomoku.turn(state) ?? state.black, text: move });
    if (!applied.ok) return illegal(engine, move, applied.problem);
    if (engine === this.process) this.positionKey = keyOf(place(position, move));
    return ok(move);
  }

  close(): void {
    this.process?.close();
    this.process = null;
  }

  /** An engine may answer `SUGGEST x,y`. It is then sent `PLAY x,y`, and its answer to that is its move. */
  private async askForMove(engine: EngineProcess, lines: string[], ms: number): Promise<Result<string>> {
    const reply = await engine.ask(lines, (line) => isXy(line.replace(SUGGEST, '')), ms + this.graceMs);
    if (!reply.ok || !SUGGEST.test(reply.value)) return reply;
    return engine.ask([reply.value.replace(SUGGEST, 'PLAY ')], isXy, this.graceMs);
  }

  private restart(): EngineProcess {
    this.close();
    this.process = new EngineProcess(this.path);
    return this.process;
  }
}

function illegal(engine: EngineProcess, move: string, why: Text): Result<string> {
  engine.close();
  return refuse(
    'engine-illegal',
    `${engine.name} played ${move}, which is not allowed. ${why.en}`,
    `${engine.name} 下了 ${move}，这步棋不合规则。${why.zh}`,
  );
}

const gameInfo = ({ rule }: Position): string[] => [
  `INFO rule ${RULE_BITS[rule]}`,
  `INFO max_memory ${MEMORY_BYTES}`,
  `INFO timeout_match ${UNLIMITED_MS}`,
];

const clock = (ms: number): string[] => [`INFO timeout_turn ${Math.round(ms)}`, `INFO time_left ${UNLIMITED_MS}`];

/** Lists stones as a game would have placed them, Black first: many engines take colours from the order. */
function board(position: Position): string[] {
  const stones = COLORS.flatMap((color) => {
    const owner = color === position.toMove ? 1 : 2;
    return stonesOf(position, color).map((move, round) => ({ round, line: `${makeXy(position.size, move)},${owner}` }));
  });
  const lines = stones.sort((a, b) => a.round - b.round).map(({ line }) => line);
  return lines.length === 0 ? ['BEGIN'] : ['BOARD', ...lines, 'DONE'];
}
