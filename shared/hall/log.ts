import { type Text, text } from '../base/text';
import type { TableEvent } from '../table/event';
import type { Table } from '../table/table';
import { endingWords } from '../table/words';
import { makeEvent } from '../wire/deed';

const QUIET: TableEvent['kind'][] = ['tick', 'reveal'];
const ENDINGS: TableEvent['kind'][] = ['move', 'resign', 'flag', 'claim', 'leave', 'accept'];

/** A line of the organiser's log for an event as spectators hear it, so the log shows nothing hidden. */
export function logLine(room: number, event: TableEvent, table: Table): Text | null {
  if (QUIET.includes(event.kind)) return null;
  const { header, outcome, game } = table;
  const who = event.kind === 'talk' ? event.name : event.seat === null ? '' : header.players[event.seat].name;
  const what =
    event.kind === 'move' ? event.text : event.kind === 'talk' ? `“${event.text}”` : makeEvent(event, table)[0];
  const line = text(`Room ${room}, ${who}: ${what}`, `${room} 号房间，${who}：${what}`);
  const ended = outcome && ENDINGS.includes(event.kind) && (event.kind !== 'leave' || outcome.reason === 'left');
  if (!ended || table.superseded) return line;
  const { en, zh } = endingWords(game, outcome.reason);
  const winner = outcome.winner === null ? null : header.players[outcome.winner].name;
  return winner === null
    ? text(`${line.en}. A draw: ${en}`, `${line.zh}。和棋：${zh}`)
    : text(`${line.en}. ${winner} wins: ${en}`, `${line.zh}。${winner} 获胜：${zh}`);
}
