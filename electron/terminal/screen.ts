import { type Text, text } from '../../shared/base/text';
import type { AppState } from '../../shared/bridge';
import { titleOf } from '../../shared/games';
import { clockFace, isYou, noticeWords, outcomeWords } from '../../shared/session/narration';
import type { SessionView } from '../../shared/session/session';
import { SEATS } from '../../shared/table/seat';
import type { TableView } from '../../shared/table/view';
import { OFFER_WORDS } from '../../shared/table/words';
import { print } from '../cli/output';
import { positionIn } from './report';

const PATIENCE_MS = 4000;

function waitingWords({ session, network, lobby, invitations }: AppState): Text {
  const [invitation] = invitations;
  if (invitation) {
    const { en, zh } = titleOf(invitation.settings);
    return text(`${invitation.name} invites you to ${en}. yes or no?`, `${invitation.name} 邀请你下${zh}。yes 或 no？`);
  }
  if (lobby) return text(`In the hall ${lobby.name}, waiting for a game.`, `已进入大厅 ${lobby.name}，等待对局。`);
  const calling = session?.calling;
  if (!calling) {
    const addresses = network.addresses.map((host) => `${host}:${network.port}`).join(', ');
    return text(`Waiting for an invitation at ${addresses}`, `正在 ${addresses} 等待邀请`);
  }
  const [address] = calling.addresses;
  if (calling.answered) return text(`Waiting for ${address} to accept…`, `等待 ${address} 接受…`);
  if (calling.ms < PATIENCE_MS) return text(`Calling ${address}…`, `正在呼叫 ${address}…`);
  return text(
    `No answer from ${address} yet. Check the address, the port and the firewall.`,
    `${address} 还没有回应。请检查地址、端口和防火墙。`,
  );
}

function statusWords({ link }: SessionView, table: TableView): Text {
  const { rules, side } = positionIn(table);
  const ending = outcomeWords(table, (seat) => rules.sides[side(seat)]);
  const { offer, turn, seat } = table;
  if (link === 'reconnecting') return text('Reconnecting…', '正在重新连接…');
  if (offer && offer.from !== seat && seat !== null) {
    const { en, zh } = OFFER_WORDS[offer.kind];
    return text(`They ask for: ${en}. yes or no?`, `对方请求${zh}。yes 或 no？`);
  }
  if (ending)
    return text(`${ending.headline.en}: ${ending.reason.en}.`, `${ending.headline.zh}：${ending.reason.zh}。`);
  if (table.over) return text('The game was left unfinished.', '对局未完成。');
  if (turn === null) {
    return seat !== null && table.awaited[seat]
      ? text('Type ready to begin.', '输入 ready 开始。')
      : text('Setting up…', '布阵中…');
  }
  const { en, zh } = rules.sides[side(turn)];
  return isYou(table, turn) ? text(`Your move (${en}).`, `轮到你（${zh}）。`) : text(`${en} to move.`, `轮到${zh}。`);
}

/** Prints for a person: each thing once, as it changes. */
export class Screen {
  private board = '';
  private status = '';
  private chatOrder = 0;

  show(state: AppState): void {
    const { session, language } = state;
    const table = session?.table;
    if (session && table) {
      this.showChat(state, session, table);
      this.showBoard(state, table);
    }
    const status = (session && table ? statusWords(session, table) : waitingWords(state))[language];
    if (status !== this.status && !session?.fault) print(status);
    this.status = status;
  }

  private showChat({ language }: AppState, { chat }: SessionView, table: TableView): void {
    for (const entry of chat.filter(({ order }) => order > this.chatOrder)) {
      const line = entry.kind === 'talk' ? `<${entry.name}> ${entry.text}` : noticeWords(table, entry)?.[language];
      if (line) print(line);
    }
    this.chatOrder = chat.at(-1)?.order ?? 0;
  }

  private showBoard({ language }: AppState, table: TableView): void {
    const { rules, plain, state, side } = positionIn(table);
    const rows = plain.draw(state, table.seat);
    if (rows.join() === this.board) return;
    [this.board, this.status] = [rows.join(), ''];
    const players = SEATS.map((seat) =>
      [
        `${rules.sides[side(seat)][language]}:`,
        table.header.players[seat].name,
        table.clocks && clockFace(table.clocks[seat]),
      ]
        .filter(Boolean)
        .join(' '),
    );
    for (const row of ['', ...rows, players.join('   ')]) print(row);
  }
}
