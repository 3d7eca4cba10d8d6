import type { Page } from 'playwright-core';
import { boxOf, type GridName, gridFor } from '../../renderer/games/junqi/grid';
import { legalMoves } from '../../shared/games/junqi/junqi';
import type { Side } from '../../shared/games/junqi/piece';
import type { JunqiState } from '../../shared/games/junqi/state';
import { gameOf } from '../../shared/games/registry';
import { stateOf } from '../../shared/games/replay';
import { stateOn } from './phone';

/** A page that shows a Junqi board, with one side at the bottom. */
export class JunqiScreen {
  constructor(
    readonly page: Page,
    private readonly grid: GridName,
    private readonly bottom: Side,
  ) {}

  async placeOf(station: string): Promise<[x: number, y: number]> {
    const board = await this.page.locator('canvas.board').boundingBox();
    if (!board) throw new Error('There is no board on the screen');
    const { x, y } = boxOf(gridFor(this.grid, this.bottom, board.width, board.height), station);
    return [board.x + x, board.y + y];
  }

  async click(...stations: string[]): Promise<void> {
    for (const station of stations) await this.page.mouse.click(...(await this.placeOf(station)));
  }

  async tap(...stations: string[]): Promise<void> {
    for (const station of stations) await this.page.touchscreen.tap(...(await this.placeOf(station)));
  }

  async drag(from: string, to: string): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(...(await this.placeOf(from)));
    await mouse.down();
    await mouse.move(...(await this.placeOf(to)), { steps: 3 });
    await mouse.up();
  }

  async press(keys: string): Promise<void> {
    await this.page.locator('canvas.board').focus();
    for (const key of keys.split(' ')) await this.page.keyboard.press(key);
  }

  /** How many different faces the pieces on these stations show, going by the board's pixels. */
  async countFaces(stations: string[]): Promise<number> {
    const canvas = this.page.locator('canvas.board');
    const [width, height] = await canvas.evaluate((board: HTMLCanvasElement) => [board.width, board.height]);
    const boxes = stations.map((station) => boxOf(gridFor(this.grid, this.bottom, width, height), station));
    const pictures = await canvas.evaluate(
      (board: HTMLCanvasElement, wanted) =>
        wanted.map(({ x, y }) => {
          const pixels = board.getContext('2d')?.getImageData(x - 16, y - 10, 32, 20).data ?? [];
          return Array.from(
            pixels.filter((_, index) => index % 4 === 1),
            (green) => Number(green > 200),
          ).join('');
        }),
      boxes,
    );
    return new Set(pictures).size;
  }
}

/** The position as a page's player knows it, and their legal moves. */
export async function positionOn(page: Page): Promise<{ state: JunqiState; legal: string[] }> {
  const table = (await stateOn(page)).session?.table;
  if (!table) throw new Error('There is no table on the screen');
  const { settings, first } = table.header;
  const state = stateOf(gameOf(settings), { settings, first, steps: table.steps }) as JunqiState;
  return { state, legal: table.seat === null ? [] : legalMoves(state, table.seat) };
}
