import { text } from '../../shared/base/text';
import type { StudyView } from '../../shared/features/study/view';
import { USUAL_SIZE } from '../../shared/games/gomoku/board';
import type { Format } from '../../shared/games/gomoku/records/record';
import { writeRecords } from '../../shared/games/gomoku/records/write';
import { ask } from '../app/bridge';
import { paint } from '../games/gomoku/paint';
import { copyText, saveFile } from '../ui/files';
import { toast } from '../ui/Toasts';
import { NO_OVERLAY, studyScene } from './StudyBoard';

const DIAGRAM_PIXELS_PER_LINE = 1200 / USUAL_SIZE;

function fileName({ title, heading }: StudyView, suffix: string): string {
  const stem = [heading.date, title.replace(/(\.[a-z]{2,3})+$/i, '')].filter(Boolean).join(' ');
  return `${stem || 'study'}.${suffix}`;
}

/** The line up to the move on show. A move string goes to the clipboard, and any other format to a file. */
export async function shareLine(view: StudyView, format: Format): Promise<void> {
  const shared = await ask('shareStudy');
  if (!shared.ok) return;
  const { record, sgf } = shared.value;
  if (format === 'sgf') return saveFile(fileName(view, format), sgf);
  const written = writeRecords([record], format);
  if (!written.ok) toast(written.problem);
  else if (format === 'moves') await copyText(String(written.value).trim());
  else saveFile(fileName(view, format), written.value);
}

/** It comes a piece at a time, so that a library holds up neither the page nor a game. */
export async function shareTree(view: StudyView, isWanted: () => boolean): Promise<void> {
  const pieces: Blob[] = [];
  while (isWanted()) {
    const piece = await ask('exportStudy', pieces.length);
    if (!piece.ok) return;
    if (piece.value === null) return saveFile(fileName(view, 'sgf'), new Blob(pieces));
    pieces.push(new Blob([piece.value]));
  }
}

export function shareDiagram(view: StudyView): void {
  const { line, annotation, orientation } = view;
  const side = Math.round(line.size * DIAGRAM_PIXELS_PER_LINE);
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const context = canvas.getContext('2d');
  const scene = studyScene(line, true, { ...NO_OVERLAY, ...annotation }, orientation);
  if (context) paint(context, side, { ...scene, forbidden: [] });
  canvas.toBlob((png) =>
    png ? saveFile(fileName(view, 'png'), png) : toast(text('The picture could not be made.', '无法生成图片。')),
  );
}
