import { ok, type Problem, problem, type Result, type World } from '../base';
import type { Keyring } from '../games/fair-play';
import type { Viewer } from '../games/seat';
import { commonOf, disclosureOf, keyringOf, unveiled } from '../table/fair-play';
import type { Header } from '../table/header';
import { owingSeats, type Table } from '../table/table';

export const RECORD_CHANGED = problem(
  'record-changed',
  'The host’s record drops or changes a step that this Wuzi has saved. Going on could give your secrets away, so the game has stopped.',
  '主机的记录删改了这个 Wuzi 已保存的步骤。继续下去可能泄露你的秘密，因此对局已停止。',
);

const NOT_OUR_STEP = problem(
  'not-our-step',
  'The record has a step in your name that this Wuzi did not make, so the game has stopped.',
  '记录里有一步以你的名义走出，却不是这个 Wuzi 发出的，因此对局已停止。',
);

/** One viewer's own part at a table whose referee holds no secrets. At any other table it changes nothing. */
export class FairPlayClient {
  /** `checked` is how many of that game's messages have been searched for forgeries. */
  private seated: { header: Header; keyring: Keyring; checked: number } | null = null;
  private readonly shown = new WeakMap<Table, Table>();

  constructor(
    private readonly world: World,
    private readonly profile: { secret: string },
  ) {}

  unveil(table: Table, viewer: Viewer): Table {
    if (!table.fair) return table;
    const shown = this.shown.get(table) ?? unveiled(table, this.seatedAt(table, viewer)?.keyring ?? null);
    this.shown.set(table, shown);
    return shown;
  }

  /** The game's state with this seat's own secrets. */
  ownState(table: Table, viewer: Viewer): unknown {
    const { fair } = table;
    const seated = this.seatedAt(table, viewer);
    return (fair && seated && fair.protocol.secrets?.ownState(commonOf(table, fair), seated.keyring)) ?? table.state;
  }

  /** A typed move as it goes to the referee. */
  seal(table: Table, viewer: Viewer, move: string): Result<string> {
    const { fair } = table;
    const seated = this.seatedAt(table, viewer);
    return fair && seated ? fair.protocol.seal(commonOf(table, fair), seated.keyring, move) : ok(move);
  }

  /** Looks through the messages that are new for one that only claims to be ours. */
  findForgery(table: Table, viewer: Viewer): Problem | null {
    const { fair } = table;
    const seated = this.seatedAt(table, viewer);
    if (!fair || !seated) return null;
    const own = fair.messages.slice(seated.checked).filter(({ seat }) => seat === viewer);
    seated.checked = fair.messages.length;
    return own.every((message) => fair.protocol.isOwn(message, seated.keyring)) ? null : NOT_OUR_STEP;
  }

  /** The reply that the game waits for, or after its end, the disclosure of our secret. */
  reply(table: Table, viewer: Viewer): string | null {
    const { fair } = table;
    const keyring = this.seatedAt(table, viewer)?.keyring;
    if (!fair || !keyring) return null;
    const isOwed = owingSeats(table).includes(keyring.seat);
    return isOwed ? fair.protocol.reply(commonOf(table, fair), keyring) : disclosureOf(table, keyring);
  }

  /** A record that is told again has a new header, and so is checked again from its start. */
  private seatedAt({ header, fair }: Table, viewer: Viewer): FairPlayClient['seated'] {
    if (!fair || viewer === null) return null;
    if (this.seated?.header !== header || this.seated.keyring.seat !== viewer)
      this.seated = { header, keyring: keyringOf(this.world, this.profile.secret, header, viewer), checked: 0 };
    return this.seated;
  }
}
