import { type Browser, chromium, type Response } from 'playwright-core';
import { EXTRAS_PATH, PLAIN_LENGTH_HEADER } from '../../shared/link/page-paths';
import { newPhone, visit } from '../../tests/support/phone';
import { findBrowser } from '../../tests/support/shells';
import type { Sandbox } from '../../tests/support/terminal';
import { QUIET_BROWSER } from '../../tests/support/window';
import { type Figure, median, percentile } from './figure';
import { load } from './hall';
import { answerTimes, explanationTimes } from './phone-engine';
import { carry } from './switch';

const LOADS = 7;
const SLOWDOWN = 4;
const ROOMS = 30;

/** Logs the end of the first frame in which it is the player's move. */
const PROBE = `new MutationObserver((_, observer) => {
  if (!document.querySelector('.player.awaited.mine')) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => console.info(performance.now())));
}).observe(document, { subtree: true, childList: true, attributes: true })`;

/** From opening the link to a painted board that awaits a move, on a phone that has given its nickname before. */
async function scan(sandbox: Sandbox, browser: Browser, slowdown: number) {
  const host = await sandbox.play(['--phones', '--color', 'white']);
  const url = String((await host.reaches(({ join }) => join)).join);
  const phone = await newPhone(browser, []);
  const profile = { format: 1, id: '1'.repeat(16), secret: '2'.repeat(32), preferences: { name: 'Bo' } };
  await phone.addInitScript(`localStorage.setItem('settings.json', '${JSON.stringify(profile)}'); ${PROBE}`);
  const page = await visit(phone, 'about:blank');
  await (await phone.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  const playable = page.waitForEvent('console', (message) => message.type() === 'info');
  const responses: Response[] = [];
  page.on('response', (response) => responses.push(response));
  await page.goto(url);
  const ms = Number((await playable).text());
  const firstPage = responses.filter((response) => !response.url().endsWith(EXTRAS_PATH));
  const total = (header: string): number =>
    firstPage.reduce((sum, response) => sum + Number(response.headers()[header.toLowerCase()] ?? 0), 0);
  const sizes = { sent: total('Content-Length'), plain: total(PLAIN_LENGTH_HEADER) };
  await Promise.all([phone.close(), host.kill()]);
  return { ms, ...sizes };
}

export async function measure(sandbox: Sandbox): Promise<Figure[]> {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER });
  const [slowed, usual]: Awaited<ReturnType<typeof scan>>[][] = [[], []];
  while (slowed.length < LOADS) {
    usual.push(await scan(sandbox, browser, 1));
    slowed.push(await scan(sandbox, browser, SLOWDOWN));
  }
  const [answers, slowedAnswers] = [
    await answerTimes(sandbox, browser, 1),
    await answerTimes(sandbox, browser, SLOWDOWN),
  ];
  const [explanations, slowedExplanations] = [
    await explanationTimes(sandbox, browser, 1),
    await explanationTimes(sandbox, browser, SLOWDOWN),
  ];
  await browser.close();
  const [few, many] = [await carry(sandbox, ROOMS / 10), await carry(sandbox, ROOMS)];
  const phones = await load(sandbox, { rooms: ROOMS, seating: [0, 1], asPhones: true });
  const computers = await load(sandbox, { rooms: ROOMS, seating: [0, 1] });
  return [
    {
      name: 'A phone’s first page, compressed',
      unit: 'KB',
      value: usual[0].sent / 1000,
      baseline: { name: 'uncompressed', value: usual[0].plain / 1000 },
      aim: { most: 200 },
    },
    {
      name: 'Link to playable, CPU slowed four times',
      unit: 'ms',
      value: median(slowed.map(({ ms }) => ms)),
      baseline: { name: 'not slowed', value: median(usual.map(({ ms }) => ms)) },
      aim: { most: 1000 },
    },
    {
      name: 'Level 5 answers on that phone, slowest of all games',
      unit: 'ms',
      value: Math.max(...slowedAnswers),
      baseline: { name: 'not slowed', value: Math.max(...answers) },
      aim: { most: 1000 },
    },
    {
      name: 'The board goes back to the losing move on that phone, slowest',
      unit: 'ms',
      value: Math.max(...slowedExplanations),
      baseline: { name: 'not slowed', value: Math.max(...explanations) },
      aim: { most: 2000 },
    },
    {
      name: '30 games between 60 phones: move to opponent, p99',
      unit: 'ms',
      value: percentile(many, 99),
      baseline: { name: 'three games', value: percentile(few, 99) },
      aim: { most: 50 },
    },
    {
      name: 'Hall of 60 phones: move to opponent, p99',
      unit: 'ms',
      value: percentile(phones.delays, 99),
      baseline: { name: 'the same over UDP', value: percentile(computers.delays, 99) },
      aim: { most: 50 },
    },
  ];
}
