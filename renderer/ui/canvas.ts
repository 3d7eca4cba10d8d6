import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Paints in device pixels, so that lines can be put exactly on them. */
export type Painter = (context: CanvasRenderingContext2D, width: number, height: number) => void;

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
    if (element && context) painter.current(context, element.width, element.height);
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

/** Where a pointer is, in the canvas's own pixels. */
export function pointerOn(canvas: HTMLCanvasElement, { clientX, clientY }: MouseEvent): [x: number, y: number] {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [((clientX - left) * canvas.width) / width, ((clientY - top) * canvas.height) / height];
}

/** For `touchmove`. Chromium takes a quick slide for a fling even where nothing scrolls, and spends the next tap on stopping it. */
export const preventFling = (event: TouchEvent): void => event.preventDefault();

const MAX_CACHED_IMAGES = 24;
const images = new Map<string, HTMLCanvasElement>();

/** Paints an image once for each `key` and size. The least recently used is evicted first. */
export function cachedImage(key: string, width: number, height: number, paint: Painter): HTMLCanvasElement {
  const name = `${key} ${width} ${height}`;
  const known = images.get(name);
  const canvas = known ?? Object.assign(document.createElement('canvas'), { width, height });
  const context = !known && canvas.getContext('2d');
  if (context) paint(context, width, height);
  images.delete(name);
  images.set(name, canvas);
  const [oldest] = images.keys();
  if (images.size > MAX_CACHED_IMAGES) images.delete(oldest);
  return canvas;
}

export const FONT = 'Inter, system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';

export const ARROWS: Record<string, readonly [dx: number, dy: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** An element also blurs when its window goes behind another, and should then keep its keyboard cursor. */
export const leavesElement = ({ target }: FocusEvent): boolean => document.activeElement !== target;

/** Adds a box with round corners to a path. An old browser has no `roundRect`. */
export function addRoundedBox(
  path: CanvasPath,
  left: number,
  top: number,
  width: number,
  height: number,
  radius: number,
): void {
  const [right, bottom] = [left + width, top + height];
  path.moveTo(left + radius, top);
  path.arcTo(right, top, right, bottom, radius);
  path.arcTo(right, bottom, left, bottom, radius);
  path.arcTo(left, bottom, left, top, radius);
  path.arcTo(left, top, right, top, radius);
  path.closePath();
}
