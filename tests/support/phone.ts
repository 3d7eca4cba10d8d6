import jsQR from 'jsqr';
import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import type { FullState, WindowBridge } from '../../shared/features/all';
import { placeOf } from './window';

export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
  locale: 'en-GB',
};

/** A phone with storage of its own. What its pages throw is added to `errors`. */
export async function newPhone(browser: Browser, errors: string[], options = PHONE): Promise<BrowserContext> {
  const phone = await browser.newContext(options);
  phone.setDefaultTimeout(20_000);
  phone.on('weberror', (thrown) => errors.push(thrown.error().message));
  return phone;
}

export const tap = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole('button', { name, exact: true }).locator('visible=true').first().tap();

/** Opens the link in a new tab, and gives a nickname if there is one to give. */
export async function visit(phone: BrowserContext, url: string, nickname?: string): Promise<Page> {
  const page = await phone.newPage();
  await page.goto(url);
  if (!nickname) return page;
  await page.getByLabel('Your nickname').fill(nickname);
  await tap(page, 'Join');
  return page;
}

/** Taps a button in the row of someone in the list on Home. */
export const tapBeside = (page: Page, name: string, label: string): Promise<void> =>
  page.getByRole('listitem').filter({ hasText: name }).getByRole('button', { name: label }).tap();

/** Everything that the phone's screens are given. */
export const stateOn = (page: Page): Promise<FullState> =>
  page.evaluate(
    () => new Promise<FullState>((resolve) => (window as unknown as { wuzi: WindowBridge }).wuzi.onState(resolve)),
  );

export const stepsOn = async (page: Page): Promise<string[]> =>
  (await stateOn(page)).session?.table?.steps.map(({ text }) => text) ?? [];

export const touchPoint = async (page: Page, point: string): Promise<void> =>
  page.touchscreen.tap(...(await placeOf(page, point)));

/** Places a stone: one touch aims, and a second on the same point confirms. */
export async function touchMove(page: Page, move: string): Promise<void> {
  // A player is still shown as awaited while their last move is on its way, but the button then offers nothing.
  await page.locator('button.place', { hasNotText: /^(Place|落子)$/ }).waitFor();
  await touchPoint(page, move);
  await touchPoint(page, move);
}

/** Reads a QR code from a screenshot of the whole window. */
export async function scanWindow(page: Page): Promise<string | undefined> {
  await page.locator('.qr-code').last().scrollIntoViewIfNeeded();
  const png = (await page.screenshot()).toString('base64');
  const { width, height, greens } = await page.evaluate(async (base64) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))]));
    const { width, height } = picture;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context?.drawImage(picture, 0, 0);
    const pixels = context?.getImageData(0, 0, width, height).data ?? [];
    const halved = new Uint8Array(width * height);
    for (let at = 0; at < halved.length; at++) halved[at] = pixels[4 * at + 1] >> 1;
    return { width, height, greens: new TextDecoder().decode(halved) };
  }, png);
  // Plain loops, as a callback for each of some four million bytes takes seconds.
  const grey = new Uint8ClampedArray(4 * greens.length);
  for (let at = 0; at < grey.length; at++) grey[at] = 2 * greens.charCodeAt(at >> 2);
  return jsQR(grey, width, height)?.data;
}

/** Runs in the page, and leaves no room in its storage. */
export function fillStorage(): void {
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem(`${size}`, 'x'.repeat(size));
    } catch {
      // A smaller piece may still fit.
    }
  }
}
