import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { analysisKey, USUAL_QUESTION } from '../../shared/games/gomoku/engine/assessment';
import { emptyLine } from '../../shared/games/gomoku/position';
import { closeWindows, openWindow } from '../../tests/support/window';
import { type Figure, median } from './figure';

/* A real window steps through a game and back, each time while the search of the position before is running. */

const GAME = 'h8 i9 i8 g8 j8 k8 j9 h7 j7 j10 j6 j5 k10 l11 i7 k5 i6 h5 g9 f10'.split(' ');
const PAUSE_MS = 250;
const AIM = { most: 200 };

/** `timeStep` runs from the page's call until the page has the first figures for that position. */
const PROBE = `{
  let onFigures = () => {};
  wuzi.onAnalysis(({ kind, position }) => kind === 'figures' && onFigures(position));
  globalThis.timeStep = (line, key) => new Promise((resolve) => {
    const began = performance.now();
    onFigures = (position) => position === key && resolve(performance.now() - began);
    wuzi.call('analyse', { line });
  });
  globalThis.timeCall = async () => {
    const began = performance.now();
    await wuzi.call('analyse', null);
    return performance.now() - began;
  };
}`;

function step(page: Page, plies: number): Promise<number> {
  const line = { ...emptyLine(15, 'freestyle'), moves: GAME.slice(0, plies) };
  return page.evaluate(`timeStep(...${JSON.stringify([line, analysisKey(line, USUAL_QUESTION)])})`);
}

async function stepThrough(): Promise<Figure[]> {
  const { page } = await openWindow();
  await page.evaluate(PROBE);
  const calls: number[] = [];
  for (const _ of GAME) calls.push(await page.evaluate('timeCall()'));
  const baseline = { name: 'a call that does nothing', value: median(calls) };

  const first = await step(page, 0);
  const forward = GAME.map((_, index) => index + 1);
  const steps: number[] = [];
  for (const plies of [...forward, ...forward.toReversed().map((count) => count - 1)]) {
    await sleep(PAUSE_MS);
    steps.push(await step(page, plies));
  }
  return [
    { name: 'A step to the first figures, median', unit: 'ms', value: median(steps), baseline, aim: AIM },
    { name: 'The slowest of 40 steps', unit: 'ms', value: Math.max(...steps), baseline, aim: AIM },
    { name: 'Turning analysis on, with no thread yet', unit: 'ms', value: first, baseline },
  ];
}

export async function measure(): Promise<Figure[]> {
  if (process.env.WUZI_TEST_ELECTRON) return stepThrough().finally(closeWindows);
  console.error('Electron cannot be had, or has no display, so analysis is not measured.');
  return [];
}
