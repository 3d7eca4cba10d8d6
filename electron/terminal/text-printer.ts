import type { SessionView } from '../../shared/app/session-view';
import { type Language, type Text, text } from '../../shared/base/text';
import type { LobbyView } from '../../shared/client/lobby';
import { adjournRisk, clockFace, noticeWords, unsentWords } from '../../shared/client/narration';
import type { FullState } from '../../shared/features/all';
import { seatsOf, titleOf } from '../../shared/games/registry';
import type { Neighbour } from '../../shared/protocol/listing';
import type { Participation } from '../../shared/protocol/tournament';
import { participationWords, pointsWords, roundWords } from '../../shared/protocol/tournament-words';
import type { LeaveMode } from '../../shared/table/event';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { SEAT_KEPT } from '../../shared/table/words';
import { preparedSetUp } from './commands';
import { joinLines } from './join';
import type { Printer } from './printer';
import { heldUp, neighbourFacts, positionIn } from './report';
import { statusWords } from './status';

const ADJOURNED = text('The game is saved. Run the same command to go on.', '对局已保存。再次运行同一命令即可继续。');

const NOT_PRIVATE = text('A game with the classic program is not private.', '与经典程序的对局不加密。');

function standingWords(participation: Participation): Text {
  const [round, status] = [roundWords(participation), participationWords(participation)];
  const points = pointsWords(participation.points);
  const score = participation.name === null ? text('', '') : text(` Your points: ${points}.`, `你的积分：${points}。`);
  return text(`${round.en}.${score.en} ${status.en}`, `${round.zh}。${score.zh}${status.zh}`);
}

function neighbourWords(neighbour: Neighbour): Text {
  const { name, address, kind, busy } = neighbourFacts(neighbour);
  const player = busy ? text('playing', '对局中') : text('free', '空闲');
  const { en, zh } = kind === 'hall' ? text('a hall', '大厅') : player;
  return text(`Nearby: ${name} at ${address} (${en})`, `附近：${name}，${address}（${zh}）`);
}

/** The table's state, or for a player who has yet to set up, a preview of the set-up that they would confirm. */
function stateToDraw(appState: FullState, table: TableView): unknown {
  const { rules, textView, state } = positionIn(table);
  const { seat, turn, awaited } = table;
  const mustSetUp = seat !== null && turn === null && awaited[seat];
  if (!mustSetUp || !textView.setUpMove) return state;
  const preview = rules.apply(state, { seat, text: textView.setUpMove(preparedSetUp(appState)) });
  return preview.ok ? preview.value : state;
}

/** Prints for a person: each thing once, as it changes. */
export class TextPrinter implements Printer {
  private match = '';
  private board = '';
  private joinUrl: string | undefined;
  private status = '';
  private participation = '';
  private announcedAt: number | undefined;
  private chatOrder = 0;
  private heldUp: number[] = [];
  private nearby: string[] = [];

  constructor(private readonly print: (line: string) => void) {}

  show(state: FullState): void {
    const { session, language } = state;
    const table = session?.table;
    this.showJoinLink(state);
    if (session && table) {
      if (table.header.match !== this.match) this.showTitle(language, table);
      this.showChat(language, session, table);
      this.showBoard(state, table);
      this.showHeldUp(language, session);
    }
    const status = statusWords(state)[language];
    const hasStatus = !session?.fault || session.keyQuestion !== null;
    if (status !== this.status && hasStatus) this.print(status);
    this.status = hasStatus ? status : '';
    if (state.lobby) this.showHall(language, state.lobby);
    if (!session) this.showNeighbours(state);
  }

  error(words: string): void {
    this.print(`! ${words}`);
  }

  help(lines: string[]): void {
    lines.forEach(this.print);
  }

  showExit({ session, language }: FullState, how: LeaveMode): void {
    const table = session?.table;
    if (!table || how !== 'adjourn') return;
    const { classic, local, inRoom } = MODE_RULES[table.header.mode];
    const canResume = table.seat !== null && !table.over && !classic;
    if (!canResume) return;
    if (!local) this.print(adjournRisk(table, session.link)[language]);
    this.print(ADJOURNED[language]);
    if (inRoom) this.print(SEAT_KEPT[language]);
  }

  private showTitle(language: Language, { header }: TableView): void {
    const { en, zh } = titleOf(header.settings);
    this.print(text(`${en}. Type help for the moves and commands.`, `${zh}。输入 help 查看着法和命令。`)[language]);
    if (MODE_RULES[header.mode].classic) this.print(NOT_PRIVATE[language]);
    this.match = header.match;
    this.board = '';
    this.chatOrder = 0;
  }

  private showHall(language: Language, { participation, announcement }: LobbyView): void {
    const line = participation ? standingWords(participation)[language] : '';
    if (line && line !== this.participation) this.print(line);
    this.participation = line || this.participation;
    if (!announcement || announcement.date === this.announcedAt) return;
    this.announcedAt = announcement.date;
    this.print(text(`Announcement: ${announcement.text}`, `公告：${announcement.text}`)[language]);
  }

  private showJoinLink({ phones, language }: FullState): void {
    const url = phones.links.at(0)?.url;
    if (url !== this.joinUrl) for (const line of joinLines(phones, language)) this.print(line);
    this.joinUrl = url;
  }

  private showNeighbours({ neighbours, language }: FullState): void {
    const nearby = neighbours.map((neighbour) => neighbourWords(neighbour)[language]);
    for (const line of nearby) if (!this.nearby.includes(line)) this.print(line);
    this.nearby = nearby;
  }

  private showHeldUp(language: Language, session: SessionView): void {
    const requests = heldUp(session);
    for (const { id, action } of requests) if (!this.heldUp.includes(id)) this.print(unsentWords(action)[language]);
    this.heldUp = requests.map(({ id }) => id);
  }

  private showChat(language: Language, { chat }: SessionView, table: TableView): void {
    for (const entry of chat.filter(({ order }) => order > this.chatOrder)) {
      const line = entry.kind === 'talk' ? `<${entry.name}> ${entry.text}` : noticeWords(table, entry)?.[language];
      if (line) this.print(line);
    }
    this.chatOrder = chat.at(-1)?.order ?? 0;
  }

  private showBoard(appState: FullState, table: TableView): void {
    const { language } = appState;
    const { rules, textView, state, side } = positionIn(table);
    const rows = textView.draw(stateToDraw(appState, table), table.seat);
    const moves = rules.moves(state);
    const board = [table.id, side(0), moves.length, ...rows].join();
    if (board === this.board) return;
    this.board = board;
    // The status is printed again below each new board.
    this.status = '';
    const players = seatsOf(table.header.settings).map((seat) => {
      const clock = table.clocks ? ` ${clockFace(table.clocks[seat])}` : '';
      return `${rules.sides[side(seat)][language]}: ${table.header.players[seat].name}${clock}`;
    });
    const last = moves.slice(-1).map((move) => `${text('Last move', '上一步')[language]}: ${move}`);
    for (const row of ['', ...rows, [...players, ...last].join('   ')]) this.print(row);
  }
}
