import { type Text, text } from '../../shared/base/text';
import type { OrganiserView } from '../../shared/features/organiser/view';
import { resultWords, roundWords } from '../../shared/protocol/tournament-words';
import type { PlayerRow, TournamentView } from '../../shared/server/hall/director';

/* What `wuzi hall` prints when it is asked. Names come last in a line, as their widths cannot be known. */

const NO_NOTE = text('', '');
const COLUMN = 9;

const noted = (line: string, note: Text): Text => text(line + note.en, line + note.zh);

export function userLines({ users, projectors, config: { maxUsers } }: OrganiserView): Text[] {
  const lines = users.map(({ name, address, room }) => {
    const place = room === null ? text('lobby', '大厅') : text(`room ${room}`, `${room} 号房间`);
    return text(`  ${name}  ${address ?? 'away'}  ${place.en}`, `  ${name}  ${address ?? '已离线'}  ${place.zh}`);
  });
  const screens = projectors.map(({ address }) => text(`A projector at ${address}`, `投影：${address}`));
  return [text(`${users.length} of ${maxUsers} users`, `用户 ${users.length} / ${maxUsers}`), ...lines, ...screens];
}

export function boardLines(view: TournamentView | null): Text[] | null {
  if (!view) return null;
  const boards = (view.history.at(-1)?.boards ?? []).map(({ room, names, result, wooden }) => {
    const line = `${String(room).padStart(4)}  ${result ? resultWords(result) : ' – '}  ${names.join(' – ')}`;
    return noted(line, wooden ? text(' (wooden board)', '（实体棋盘）') : NO_NOTE);
  });
  return [roundWords(view), ...boards, ...view.byes.map((name) => text(`  ${name} has a bye`, `  ${name} 轮空`))];
}

function noteOn({ withdrawn, wooden, user }: PlayerRow): Text {
  if (withdrawn) return text(' (withdrawn)', '（已退赛）');
  if (wooden) return text(' (wooden board)', '（实体棋盘）');
  return user === null ? text(' (away)', '（已离线）') : NO_NOTE;
}

export function standingsLines(view: TournamentView | null): Text[] | null {
  if (!view) return null;
  const heading = text(
    '     Rank   Points Buchholz      S–B     Wins  Name',
    '     名次     积分   对手分     小分     胜局  姓名',
  );
  const rows = view.players.map((row) => {
    const figures = [row.rank, row.points, row.buchholz, row.sonnebornBerger, row.wins];
    return noted(`${figures.map((figure) => String(figure).padStart(COLUMN)).join('')}  ${row.name}`, noteOn(row));
  });
  return [roundWords(view), heading, ...rows];
}
