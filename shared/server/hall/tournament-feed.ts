import { makeServerMessage } from '../../protocol/messages';
import type { Description } from '../tournament/describe';
import type { Boards } from './boards';
import type { HallContext } from './context';
import type { User } from './user';

const ROWS_IN_A_POST = 32;
const NO_PARTICIPATION = makeServerMessage({ verb: 'Tournament', participation: null })[1];

/** Publishes a tournament: its round and standings to the lobby, and to each user their own `Participation`. */
export class TournamentFeed {
  /** The state that was last published. It is on the disk. */
  shown: Description | null = null;
  private readonly told = new WeakMap<User, string>();
  /** How many slots of each kind have been used, and so must be emptied when there is less to show. */
  private readonly used = { boards: 0, pages: 0 };

  constructor(
    private readonly hall: HallContext,
    private readonly boards: Boards,
  ) {}

  publish(shown: Description | null): void {
    if (!shown && !this.shown) return;
    this.shown = shown;
    const { lobby, roster, changed } = this.hall;
    const standings = shown?.standings.map(({ standing }) => standing) ?? [];
    this.used.pages = Math.max(this.used.pages, Math.ceil(standings.length / ROWS_IN_A_POST));
    for (let slot = 0; slot < this.used.pages; slot++) {
      const rows = standings.slice(slot * ROWS_IN_A_POST, (slot + 1) * ROWS_IN_A_POST);
      lobby.post({ kind: 'standings', slot, rows });
    }
    this.postBoards();
    lobby.post({ kind: 'tournament', slot: 0, overview: shown?.overview ?? null });
    for (const user of roster.users) this.tell(user);
    changed();
  }

  postBoards(): void {
    const { shown, used, hall } = this;
    const boards = shown?.tournament.rounds.at(-1)?.boards.map((each) => shown.board(each, this.boards.gameOf(each)));
    used.boards = Math.max(used.boards, boards?.length ?? 0);
    for (let slot = 0; slot < used.boards; slot++)
      hall.lobby.post({ kind: 'board', slot, board: boards?.[slot] ?? null });
  }

  /** Sends the user their `Participation`, if it has changed. */
  tell(user: User): void {
    const message = makeServerMessage({ verb: 'Tournament', participation: this.shown?.participation(user) ?? null });
    if (message[1] === (this.told.get(user) ?? NO_PARTICIPATION)) return;
    this.told.set(user, message[1]);
    user.peer.sendEncoded(message);
  }
}
