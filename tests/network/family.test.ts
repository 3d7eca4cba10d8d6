import { describe, expect } from 'vitest';
import { scanWindow, stateOn } from '../support/phone';
import { click, movesOn, placeIn, placeOf } from '../support/window';
import { BROWSERS, type PhoneBrowser } from './browsers';
import { canRun, openWindowOn, test } from './household';

/** A person with a phone, who goes by what its screen shows. */
class PhoneUser {
  constructor(readonly browser: PhoneBrowser) {}

  sees(words: string) {
    return expect.poll(() => this.browser.evaluate('document.body.innerText')).toContain(words);
  }

  /** The box of the first element that matches and has those words, once there is one. */
  private async boxOf(selector: string, words = '') {
    const found = `[...document.querySelectorAll('${selector}')].find((each) => each.innerText.includes('${words}'))`;
    const measure = `((each) => each && (each.scrollIntoView({ block: 'nearest' }), each.getBoundingClientRect().toJSON()))(${found})`;
    await expect.poll(() => this.browser.evaluate(measure), { message: `${selector} ${words}` }).toBeTruthy();
    return this.browser.evaluate(measure);
  }

  async tap(words: string) {
    const { x, y, width, height } = await this.boxOf('button:enabled', words);
    await this.browser.press(x + width / 2, y + height / 2);
  }

  /** Taps the button at the end of their row. */
  async tapBeside(name: string) {
    const { right, y, height } = await this.boxOf('.neighbours li', name);
    await this.browser.press(right - 30, y + height / 2);
  }

  async join(url: string, name: string) {
    await this.browser.open(url);
    await this.boxOf('form input');
    await this.browser.evaluate(`(window.thrown = [], addEventListener('error', ({ message }) => thrown.push(message)),
      Object.assign(document.querySelector('form input'), { value: '${name}' }).dispatchEvent(new Event('input')))`);
    await this.tap('Join');
    await this.sees('People here');
  }

  async steps(): Promise<string[]> {
    const steps = 'state.session.table.steps.map(({ text }) => text)';
    return this.browser.evaluate(
      `new Promise((give) => wuzi.onState((state) => state.session?.table && give(${steps})))`,
    );
  }

  /** Plays `move` once the opponent's last one has come. */
  async move(move: string, after?: string) {
    if (after) await expect.poll(() => this.steps()).toContain(after);
    await this.boxOf('.player.awaited.mine');
    const place = placeIn(await this.boxOf('canvas.board'), move);
    if (this.browser.hasTouch) await this.browser.press(...place);
    await this.browser.press(...place);
  }

  /** Plays at the edge, where the computer has not, and waits for its answer. */
  async moveAgainstComputer(move: string) {
    const { length } = await this.steps();
    await this.move(move);
    await expect.poll(() => this.steps()).toHaveLength(length + 2);
  }
}

describe.runIf(canRun)('a family with one laptop, whose phones are on a network of their own', () => {
  test.for(BROWSERS)(
    'has two play to five through a sleep and a restart, while a third plays the computer and the owner studies, in $name',
    { timeout: 240_000 },
    async ({ isInstalled, launch }, { sandbox, hosts, skip }) => {
      skip(!isInstalled);
      const dataDir = sandbox.folder();
      let laptop = await openWindowOn(hosts.laptop, dataDir);
      async function study(move, line) {
        await laptop.locator('canvas.board').waitFor();
        await laptop.mouse.click(...(await placeOf(laptop, move)));
        await expect.poll(() => movesOn(laptop)).toEqual(line.split(' '));
      }
      const connected = async () => (await stateOn(laptop)).phones.connected.map(({ name }) => name).sort();

      await click(laptop, 'Show the code');
      const url = await scanWindow(laptop);
      await click(laptop, 'Study');
      await study('h8', 'h8');
      const people = [];
      for (const name of ['Bo', 'Cy', 'Di']) {
        people.push(new PhoneUser(await launch(hosts.phone)));
        await people.at(-1).join(url, name);
        await people.at(-1).browser.evaluate(`wuzi.call('prefer', { wish: '${name === 'Cy' ? 'second' : 'first'}' })`);
      }
      const [bo, cy, di] = people;
      expect(await bo.browser.evaluate('isSecureContext')).toBe(false);

      await di.tap('Play level 1');
      await di.moveAgainstComputer('a1');
      await bo.tapBeside('Cy');
      await cy.tap('Accept');
      await bo.move('h8');
      await cy.move('a1', 'h8');
      await expect.poll(() => bo.steps()).toHaveLength(2);

      // Cy's phone referees. It sleeps until the laptop has given up its socket.
      cy.browser.signal('SIGSTOP');
      await bo.move('i8', 'a1');
      await bo.sees('Waiting for ');
      await di.moveAgainstComputer('o1');
      await study('i9', 'h8 i9');
      await expect.poll(connected).toEqual(['Bo', 'Di']);
      cy.browser.signal('SIGCONT');
      await cy.move('a2', 'i8');
      await bo.move('j8', 'a2');
      await expect.poll(() => cy.steps()).toHaveLength(5);

      await hosts.laptop.signalAll('SIGKILL');
      await cy.move('a3', 'j8');
      await bo.sees('The computer whose code you scanned is out of reach');
      await di.moveAgainstComputer('a15');
      laptop = await openWindowOn(hosts.laptop, dataDir);
      await click(laptop, 'Study');
      await study('c3', 'c3');
      await bo.move('k8', 'a3');
      await cy.move('a4', 'k8');
      await bo.move('l8', 'a4');
      await bo.sees('You win');
      await cy.sees('Five in a row');

      expect(await cy.steps()).toEqual('h8 a1 i8 a2 j8 a3 k8 a4 l8'.split(' '));
      await expect.poll(connected).toEqual(['Bo', 'Cy', 'Di']);
      expect((await stateOn(laptop)).session).toBeNull();
      for (const { browser } of people) expect(await browser.evaluate('thrown')).toEqual([]);
    },
  );
});
