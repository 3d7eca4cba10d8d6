import { ok, type Result } from '../base/result';
import type { World } from '../base/world';
import { makeClientMessage } from '../protocol/messages';
import { checkChat, TOO_FAST } from '../table/ruling';
import { type Connection, NOT_CONNECTED } from './connection';

const MAX_WAITING = 100;

/** Our lines of a hall's chat, until the hall confirms or refuses each by its receipt. */
export class LobbyOutbox {
  private readonly byReceipt = new Map<string, string>();

  constructor(
    private readonly world: World,
    private readonly connection: Connection,
  ) {}

  get waiting(): string[] {
    return [...this.byReceipt.values()];
  }

  say(typed: string): Result<null> {
    const { connection } = this;
    const line = checkChat(typed);
    if (!line.ok) return line;
    if (connection.isOver) return NOT_CONNECTED;
    if (this.byReceipt.size >= MAX_WAITING) return TOO_FAST;
    const receipt = this.world.token(8);
    this.byReceipt.set(receipt, line.value);
    const isAdmitted = connection.isConnected || connection.state.phase === 'silent';
    if (isAdmitted) connection.send(makeClientMessage({ verb: 'Say', text: line.value, receipt }));
    return ok(null);
  }

  /** Sends every waiting line on a new link. The hall knows those that it has already posted. */
  resend(): void {
    const { send } = this.connection;
    for (const [receipt, text] of this.byReceipt) send(makeClientMessage({ verb: 'Say', text, receipt }));
  }

  takeAll(): string[] {
    const { waiting } = this;
    this.byReceipt.clear();
    return waiting;
  }

  /** Takes out the line that the hall has answered. */
  take(receipt: string | undefined): string | undefined {
    const text = this.byReceipt.get(receipt ?? '');
    this.byReceipt.delete(receipt ?? '');
    return text;
  }
}
