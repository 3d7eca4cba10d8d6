import { addRoundedBox } from '../../ui/canvas';
import type { Box, Pixel } from './grid';

/** Outlines on a square of 24, for the canvas and for SVG. */
export const GLYPHS = {
  B: 'M10 7a8 8 0 1 0 .01 0zM13 7.5l3-3 3.5 3.5-3 3zM19 3l1-3 1 3 3 1-3 1-1 2-1-2-2-1z',
  M: 'M1 21v-3h22v3zM3.5 17a8.5 8.5 0 0 1 17 0zM10.7 3h2.6v5h-2.6zM2 7.5l2-1.7 3 3.7-2 1.7zM22 7.5l-2-1.7-3 3.7 2 1.7z',
  F: 'M4 1h2.4v22H4zM7.4 2H23l-4.5 6 4.5 6H7.4z',
  star: 'M12 1l2.9 7.9 8.4.3-6.6 5.2 2.3 8.1-7-4.7-7 4.7 2.3-8.1L.7 9.2l8.4-.3z',
  tent: 'M12 2l12 18h-8.5L12 12.5 8.5 20H0z',
  cross: 'M5 2l7 7 7-7 3 3-7 7 7 7-3 3-7-7-7 7-3-3 7-7-7-7z',
};

export function paintGlyph(
  context: CanvasRenderingContext2D,
  name: keyof typeof GLYPHS,
  [x, y]: Pixel,
  size: number,
): void {
  context.save();
  context.translate(x - size / 2, y - size / 2);
  context.scale(size / 24, size / 24);
  context.fill(new Path2D(GLYPHS[name]));
  context.restore();
}

/** Begins the path of a box with round corners, `grown` on every side. */
export function roundedRect(
  context: CanvasRenderingContext2D,
  { x, y, width, height }: Box,
  grown = 0,
): CanvasRenderingContext2D {
  const radius = Math.max(0, Math.min(width, height) * 0.17 + grown);
  context.beginPath();
  addRoundedBox(context, x - width / 2 - grown, y - height / 2 - grown, width + 2 * grown, height + 2 * grown, radius);
  return context;
}

export function oval(
  context: CanvasRenderingContext2D,
  [x, y]: Pixel,
  across: number,
  down = across,
): CanvasRenderingContext2D {
  context.beginPath();
  context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  return context;
}

export function polyline(context: CanvasRenderingContext2D, pixels: Pixel[]): CanvasRenderingContext2D {
  context.beginPath();
  for (const [x, y] of pixels) context.lineTo(x, y);
  return context;
}

export function fill(context: CanvasRenderingContext2D, color: string | CanvasGradient): CanvasRenderingContext2D {
  context.fillStyle = color;
  context.fill();
  return context;
}

export function stroke(
  context: CanvasRenderingContext2D,
  color: string,
  width: number,
  dashes: number[] = [],
): CanvasRenderingContext2D {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.setLineDash(dashes);
  context.stroke();
  context.setLineDash([]);
  return context;
}
