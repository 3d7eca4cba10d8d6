import { ok, type Problem, type Result, refuse } from '../base/result';
import type { Cancel } from '../base/world';
import { NO_TABLE } from '../client/table-client';
import { LEVELS } from '../games/bot';
import { gameId } from '../table/header';
import { type Table, turnOf } from '../table/table';
import { type EngineClient, UNFAIR_HELP } from './engine';
import type { SessionManager } from './session-manager';

const HINT_MS = 1000;

const NOT_YOUR_TURN = refuse('no-hint', 'A hint is for your own turn.', '轮到你时才能使用提示。');

const positionOf = ({ header, revision, outcome }: Table): string => `${gameId(header)} ${revision} ${!!outcome}`;

/** The engine's move for the player's own turn in a local game. It holds only for the position that it was asked in. */
export class Hints {
  private hint: { position: string; move: string; cancel: Cancel } | null = null;

  constructor(
    private readonly engine: EngineClient,
    private readonly sessions: SessionManager,
    private readonly listener: { changed(): void; refused(reason: Problem): void },
  ) {}

  get current(): string | 'thinking' | null {
    return this.hint?.move ?? null;
  }

  ask(): Result<null> {
    const { sessions, listener } = this;
    if (sessions.inNetworkGame) return UNFAIR_HELP;
    if (!sessions.current) return NO_TABLE;
    const { table, seat } = sessions.current.client;
    if (!table || seat === null || turnOf(table) !== seat) return NOT_YOUR_TURN;
    this.drop();
    const { settings, first } = table.header;
    const job = {
      settings,
      first,
      steps: table.plies.map(({ step }) => step),
      seat,
      bot: { level: LEVELS },
      ms: HINT_MS,
    };
    const hint = { position: positionOf(table), move: 'thinking', cancel: () => {} };
    this.hint = hint;
    hint.cancel = this.engine.move(job, (move) => {
      if (move.ok) {
        hint.move = move.value;
      } else {
        this.drop();
        listener.refused(move.problem);
      }
      listener.changed();
    });
    return ok(null);
  }

  dropIfStale(): void {
    const table = this.sessions.current?.client.table;
    if (this.hint && (!table || positionOf(table) !== this.hint.position)) this.drop();
  }

  private drop(): void {
    this.hint?.cancel();
    this.hint = null;
  }
}
