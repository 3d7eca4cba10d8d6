import { text } from '../../../shared/base/text';
import { type Color, USUAL_SIZE } from '../../../shared/games/gomoku/board';
import { gomoku } from '../../../shared/games/gomoku/gomoku';
import type { Line, Position } from '../../../shared/games/gomoku/position';
import type { Format, GameRecord } from '../../../shared/games/gomoku/records/record';
import { writeRecords } from '../../../shared/games/gomoku/records/write';
import type { GomokuSettings } from '../../../shared/games/gomoku/settings';
import { stateOf } from '../../../shared/games/registry';
import { opposite } from '../../../shared/games/seat';
import type { TableView } from '../../../shared/table/view';
import { copyText, saveFile } from '../../ui/files';
import { toast } from '../../ui/Toasts';
import { paint } from './paint';
import { sceneOf } from './scene';

const DIAGRAM_PIXELS_PER_LINE = 1200 / USUAL_SIZE;

export const lineOf = ({ size, rule, setup, first, moves }: Line): Line => ({ size, rule, setup, first, moves });

function localDay(date: number): string {
  const offsetMs = new Date(date).getTimezoneOffset() * 60_000;
  return new Date(date - offsetMs).toISOString().slice(0, 10);
}

export function recordOf({ header, steps, outcome }: TableView): GameRecord {
  const state = stateOf(gomoku, { settings: header.settings as GomokuSettings, first: header.first, steps });
  const winner = outcome?.winner ?? null;
  return {
    ...lineOf(state.position),
    players: { black: header.players[state.black].name, white: header.players[opposite(state.black)].name },
    winner: outcome && (winner === null ? 'draw' : (gomoku.sideOf(state, winner) as Color)),
    date: localDay(header.date),
    notes: [],
  };
}

function fileName({ date, players }: GameRecord, suffix: string): string {
  const stem = [date, players.black, players.white].filter(Boolean).join(' ');
  return `${stem.replace(/[\\/:*?"<>|]/g, '_') || 'game'}.${suffix}`;
}

/** A move string goes to the clipboard, and any other format to a file. */
export function exportRecord(record: GameRecord, format: Format): void {
  const written = writeRecords([record], format);
  if (!written.ok) toast(written.problem);
  else if (format === 'moves') void copyText(String(written.value).trim());
  else saveFile(fileName(record, format), written.value);
}

export function exportDiagram(record: GameRecord, position: Position): void {
  const side = Math.round(position.size * DIAGRAM_PIXELS_PER_LINE);
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const context = canvas.getContext('2d');
  if (context) paint(context, side, { ...sceneOf(position, true), forbidden: [] });
  canvas.toBlob((png) =>
    png ? saveFile(fileName(record, 'png'), png) : toast(text('The picture could not be made.', '无法生成图片。')),
  );
}
