import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

export type Pixel = [x: number, y: number];

/** A rectangle; `x` and `y` are its centre. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const FONT = 'Inter, system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';

export interface TextStyle {
  size: number;
  weight: number;
  color: string;
  maxWidth?: number;
  baseline?: CanvasTextBaseline;
}

const fontOf = ({ size, weight }: TextStyle): string => `${weight} ${size}px ${FONT}`;

/** Draws on a canvas. A shape begins a new path, which `fill` and `stroke` then paint. */
export class Pen {
  constructor(readonly context: CanvasRenderingContext2D) {}

  disc([x, y]: Pixel, radius: number): this {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  oval([x, y]: Pixel, across: number, down = across): this {
    this.context.beginPath();
    this.context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
    return this;
  }

  line(...pixels: Pixel[]): this {
    this.context.beginPath();
    for (const [x, y] of pixels) this.context.lineTo(x, y);
    return this;
  }

  polygon(...corners: Pixel[]): this {
    this.line(...corners).context.closePath();
    return this;
  }

  /** A box with round corners, `grown` on every side. Old browsers lack `roundRect`. */
  box({ x, y, width, height }: Box, grown = 0, radius = Math.max(0, Math.min(width, height) * 0.17 + grown)): this {
    const { context } = this;
    const [left, top] = [x - width / 2 - grown, y - height / 2 - grown];
    const [right, bottom] = [x + width / 2 + grown, y + height / 2 + grown];
    context.beginPath();
    context.moveTo(left + radius, top);
    context.arcTo(right, top, right, bottom, radius);
    context.arcTo(right, bottom, left, bottom, radius);
    context.arcTo(left, bottom, left, top, radius);
    context.arcTo(left, top, right, top, radius);
    context.closePath();
    return this;
  }

  fill(color: string | CanvasGradient, rule: CanvasFillRule = 'nonzero'): this {
    this.context.fillStyle = color;
    this.context.fill(rule);
    return this;
  }

  stroke(strokeStyle: string, lineWidth: number, dashes: number[] = []): this {
    Object.assign(this.context, { strokeStyle, lineWidth }).setLineDash(dashes);
    this.context.stroke();
    return this;
  }

  /** Fills the path, and then outlines it. */
  paint(fill: string, outline: string, lineWidth: number, dashes?: number[]): void {
    this.fill(fill).stroke(outline, lineWidth, dashes);
  }

  /** Writes text that is centred on `x`. */
  write(words: string, [x, y]: Pixel, style: TextStyle): void {
    const { color, maxWidth, baseline = 'middle' } = style;
    Object.assign(this.context, { font: fontOf(style), fillStyle: color, textAlign: 'center', textBaseline: baseline });
    this.context.fillText(words, x, y, maxWidth);
  }

  widthOf(words: string, style: TextStyle): number {
    return Object.assign(this.context, { font: fontOf(style) }).measureText(words).width;
  }

  gradient(from: Pixel, to: Pixel, first: string, last: string): CanvasGradient {
    const gradient = this.context.createLinearGradient(...from, ...to);
    gradient.addColorStop(0, first);
    gradient.addColorStop(1, last);
    return gradient;
  }

  /** Covers the canvas with a gradient from its top left corner to its bottom right. */
  backdrop(first: string, last: string): void {
    const { width, height } = this.context.canvas;
    this.context.fillStyle = this.gradient([0, 0], [width, height], first, last);
    this.context.fillRect(0, 0, width, height);
  }
}

/** Paints in device pixels, so that lines can be put exactly on them. */
type Painter = (pen: Pen, width: number, height: number) => void;

/**
 * A canvas whose pixels match device pixels at any size, zoom or display scale. It is painted only when its size or
 * one of `inputs` changes.
 */
export function useCanvas(paint: Painter, inputs: unknown[]): RefObject<HTMLCanvasElement | null> {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef(paint);
  const sized = useRef(false);
  painter.current = paint;

  function repaint(): void {
    const element = canvas.current;
    const context = sized.current && element?.getContext('2d');
    if (element && context) painter.current(new Pen(context), element.width, element.height);
  }

  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize }]) => {
      const [width, height] = [contentRect.width, contentRect.height].map((length) => length * devicePixelRatio);
      // Safari has no exact size, and an emulated display scale gives a wrong one.
      const exact = devicePixelContentBoxSize?.[0];
      const trusted = exact && Math.abs(exact.inlineSize - width) < 2;
      element.width = trusted ? exact.inlineSize : Math.round(width);
      element.height = trusted ? exact.blockSize : Math.round(height);
      sized.current = element.width > 0 && element.height > 0;
      repaint();
    });
    const hasDevicePixels = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    observer.observe(element, { box: hasDevicePixels ? 'device-pixel-content-box' : 'content-box' });
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(repaint, inputs);
  return canvas;
}

/** Where a pointer is, and the canvas's size, in its own pixels. One that has not been painted has no size yet. */
export function pointerOn(canvas: HTMLCanvasElement, { clientX, clientY }: MouseEvent) {
  const box = canvas.getBoundingClientRect();
  const { width, height } = canvas.hasAttribute('width') ? canvas : box;
  const pixel: Pixel = [((clientX - box.left) * width) / box.width, ((clientY - box.top) * height) / box.height];
  return { pixel, width, height };
}

/** A `touchmove` handler. Without it Chromium takes a quick slide for a fling, and ignores the next tap. */
export const preventFling = (event: TouchEvent): void => event.preventDefault();

export function paintedCanvas(width: number, height: number, paint: Painter): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  if (context) paint(new Pen(context), width, height);
  return canvas;
}

const MAX_CACHED_IMAGES = 24;
const images = new Map<string, HTMLCanvasElement>();

/** Paints an image once for each `key` and size. The least recently used is evicted first. */
export function cachedImage(key: string, width: number, height: number, paint: Painter): HTMLCanvasElement {
  const name = `${key} ${width} ${height}`;
  const canvas = images.get(name) ?? paintedCanvas(width, height, paint);
  images.delete(name);
  images.set(name, canvas);
  const [oldest] = images.keys();
  if (images.size > MAX_CACHED_IMAGES) images.delete(oldest);
  return canvas;
}

export const ARROWS: Record<string, readonly [dx: number, dy: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Whether a blur moved the focus within the page. A blur is also fired when the window goes to the background. */
export const leavesElement = ({ target }: FocusEvent): boolean => document.activeElement !== target;
