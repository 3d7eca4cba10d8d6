import path from 'node:path';
import axe from 'axe-core';
import { expect } from 'vitest';
import { hasElectron } from './window';

/* Checks a screen in several looks. A look is a language, a theme and a window size.
   With WUZI_SHOTS set to a folder, more looks are tried, and a screenshot of each is saved there. */

const SHOTS = process.env.WUZI_SHOTS;

const DEFAULT_LOOK = ['en', 'light', 1180, 780];
const LOOKS = [
  ['zh', 'dark', 800, 600],
  ...(SHOTS
    ? [
        ['en', 'dark', 1920, 1080],
        ['en', 'light', 800, 600],
        ['zh', 'light', 1180, 780],
      ]
    : []),
  DEFAULT_LOOK,
];

async function applyLook(page, [language, theme, width, height], owner) {
  await page.setViewportSize({ width, height });
  await owner.evaluate((changes) => wuzi.call('prefer', changes), { language, theme });
  // Only the desktop shell can reach the projector that it opened. A browser's tab has its look from its link.
  if (page !== owner && !hasElectron)
    await page.goto(page.url().replace(/language=.*/, `language=${language}&theme=${theme}`));
  await page.locator(`html[lang^=${language}][data-theme=${theme}]`).waitFor();
}

/** Runs in the page. Lists axe-core's serious violations, and the elements whose content overflows sideways. */
async function findFaults() {
  // A rule has one impact, so the lesser rules need not run.
  const lesser = window.axe._audit.rules.filter(({ impact }) => impact === 'minor' || impact === 'moderate');
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await window.axe.run({ rules, resultTypes: ['violations'], preload: false });
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  const boxes = document.querySelectorAll(
    'body, main, dialog, .card, .side-panel, .segments span, button:not(.clipped)',
  );
  return [
    ...serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    ...[...boxes]
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => `clipped: ${box.outerHTML.slice(0, 120)}`),
  ];
}

/** `owner` is the page whose preferences this one follows. */
export async function inspect(page, screen, owner = page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const look of LOOKS) {
    await applyLook(page, look, owner);
    const name = [screen, ...look.slice(0, 3)].join('-');
    if (SHOTS) await page.screenshot({ path: path.join(SHOTS, `${name}.png`) });
    expect.soft(await page.evaluate(findFaults), name).toEqual([]);
  }
}
