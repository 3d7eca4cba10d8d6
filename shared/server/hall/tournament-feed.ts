import { makeServerMessage } from '../../protocol/messages';
import type { Description } from '../tournament/describe';
import type { Boards } from './boards';
import type { LobbyFeed } from './lobby-feed';
import type { Member } from './member';

const ROWS_IN_A_POST = 32;
const NOTHING_TOLD = makeServerMessage({ verb: 'Tournament', participation: null })[1];

/** Tells the hall of its tournament: the round and the standings in the lobby, and each user their own part. */
export class TournamentFeed {
  private readonly told = new WeakMap<Member, string>();
  /** How many slots of each kind have been used, and so must be emptied when there is less to show. */
  private readonly used = { boards: 0, pages: 0 };

  constructor(
    private readonly lobby: LobbyFeed,
    private readonly boards: Boards,
  ) {}

  post(shown: Description | null): void {
    const rows = shown?.standings.map(({ standing }) => standing) ?? [];
    this.used.pages = Math.max(this.used.pages, Math.ceil(rows.length / ROWS_IN_A_POST));
    for (let slot = 0; slot < this.used.pages; slot++) {
      this.lobby.post({
        kind: 'standings',
        slot,
        rows: rows.slice(slot * ROWS_IN_A_POST, (slot + 1) * ROWS_IN_A_POST),
      });
    }
    this.postBoards(shown);
    this.lobby.post({ kind: 'tournament', slot: 0, overview: shown?.overview ?? null });
  }

  postBoards(shown: Description | null): void {
    const paired = shown?.tournament.rounds.at(-1)?.boards ?? [];
    const boards = paired.map((board) => shown?.board(board, this.boards.gameOf(board)));
    this.used.boards = Math.max(this.used.boards, boards.length);
    for (let slot = 0; slot < this.used.boards; slot++)
      this.lobby.post({ kind: 'board', slot, board: boards[slot] ?? null });
  }

  /** Sends nothing if they know it already. */
  tell(member: Member, shown: Description | null): void {
    const message = makeServerMessage({ verb: 'Tournament', participation: shown?.participation(member) ?? null });
    if (message[1] === (this.told.get(member) ?? NOTHING_TOLD)) return;
    this.told.set(member, message[1]);
    member.peer.sendEncoded(message);
  }
}
