import type { SessionView } from '../../shared/app/session-view';
import { type Language, type Text, text } from '../../shared/base';
import type { LobbyView } from '../../shared/client/lobby';
import { adjournRisk, clockFace, noticeWords, unsentWords } from '../../shared/client/narration';
import type { FullState } from '../../shared/features/all';
import type { PreparedSetUp } from '../../shared/games/game';
import { seatsOf, titleOf } from '../../shared/games/registry';
import type { Neighbour } from '../../shared/protocol/listing';
import type { Participation } from '../../shared/protocol/tournament';
import { participationWords, pointsWords, roundWords } from '../../shared/protocol/tournament-words';
import type { LeaveMode } from '../../shared/table/event';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { SEAT_KEPT } from '../../shared/table/words';
import { realWorld } from '../machine/world';
import { joinLines } from './join';
import { neighbourFacts, type Printer, positionIn, unsentRequests } from './printer';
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

export const preparedSetUp = ({ preferences }: FullState): PreparedSetUp => ({
  saved: preferences.setUp ?? undefined,
  salt: realWorld.token(16),
});

/** The table's state, or for a player who has yet to set up, a preview of the set-up that they would confirm. */
function stateToDraw(appState: FullState, table: TableView): unknown {
  const { rules, setUpMove, state } = positionIn(table);
  const { seat, turn, awaited } = table;
  const mustSetUp = seat !== null && turn === null && awaited[seat];
  if (!mustSetUp || !setUpMove) return state;
  const preview = rules.apply(state, { seat, text: setUpMove(preparedSetUp(appState)) });
  return preview.ok ? preview.value : state;
}

type Topic = 'join' | 'title' | 'board' | 'status' | 'standing' | 'announcement' | 'automated';

/** Prints for a person: each thing once, as it changes. */
export class TextPrinter implements Printer {
  /** For each topic, a key that identifies what was last printed about it. */
  private readonly shown = new Map<Topic, unknown>();
  private chatOrder = 0;
  private unsentIds: number[] = [];
  private nearby: string[] = [];

  constructor(private readonly print: (line: string) => void) {}

  show(state: FullState): void {
    const { session, phones, language } = state;
    const table = session?.table;
    if (this.isNew('join', phones.links.at(0)?.url)) joinLines(phones, language).forEach(this.print);
    if (session && table) {
      if (this.isNew('title', table.header.match)) this.showTitle(language, table);
      this.showAutomated(language, table);
      this.showChat(language, session, table);
      this.showBoard(state, table);
      this.showUnsent(language, session);
    }
    const hasStatus = !session?.fault || session.keyQuestion !== null;
    const status = hasStatus ? statusWords(state)[language] : '';
    if (this.isNew('status', status) && hasStatus) this.print(status);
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

  /** Whether `key` differs from the topic's last one, which it replaces. */
  private isNew(topic: Topic, key: unknown): boolean {
    const lastKey = this.shown.get(topic);
    this.shown.set(topic, key);
    return key !== lastKey;
  }

  private showTitle(language: Language, { header }: TableView): void {
    const { en, zh } = titleOf(header.settings);
    this.print(text(`${en}. Type help for the moves and commands.`, `${zh}。输入 help 查看着法和命令。`)[language]);
    if (MODE_RULES[header.mode].classic) this.print(NOT_PRIVATE[language]);
    this.chatOrder = 0;
  }

  private showAutomated(language: Language, { id, header, automated }: TableView): void {
    const names = header.players.flatMap(({ name }, seat) => (automated[seat] ? name : [])).join(', ');
    const words = text(`The computer plays here: ${names}.`, `本局有电脑代下：${names}。`);
    if (this.isNew('automated', `${id} ${names}`) && names) this.print(words[language]);
  }

  private showHall(language: Language, { participation, announcement }: LobbyView): void {
    const line = participation ? standingWords(participation)[language] : '';
    if (line && this.isNew('standing', line)) this.print(line);
    if (!announcement || !this.isNew('announcement', announcement.date)) return;
    this.print(text(`Announcement: ${announcement.text}`, `公告：${announcement.text}`)[language]);
  }

  private showNeighbours({ neighbours, language }: FullState): void {
    const nearby = neighbours.map((neighbour) => neighbourWords(neighbour)[language]);
    for (const line of nearby) if (!this.nearby.includes(line)) this.print(line);
    this.nearby = nearby;
  }

  private showUnsent(language: Language, session: SessionView): void {
    const requests = unsentRequests(session);
    for (const { id, action } of requests) if (!this.unsentIds.includes(id)) this.print(unsentWords(action)[language]);
    this.unsentIds = requests.map(({ id }) => id);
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
    if (!this.isNew('board', [table.header.match, table.id, side(0), moves.length, ...rows].join())) return;
    // The status is printed again below each new board.
    this.shown.delete('status');
    const players = seatsOf(table.header.settings).map((seat) => {
      const clock = table.clocks ? ` ${clockFace(table.clocks[seat])}` : '';
      return `${rules.sides[side(seat)][language]}: ${table.header.players[seat].name}${clock}`;
    });
    const last = moves.slice(-1).map((move) => `${text('Last move', '上一步')[language]}: ${move}`);
    for (const row of ['', ...rows, [...players, ...last].join('   ')]) this.print(row);
  }
}
