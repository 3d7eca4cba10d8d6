import { setTimeout as sleep } from 'node:timers/promises';
import { realWorld as world } from '../../electron/machine/world';
import { createPhoneApp } from '../../shared/features/phone';
import { NO_DISK } from '../../shared/store/store';
import type { Wish } from '../../shared/table/header';
import { must } from '../../tests/support/must';
import { phoneNet } from '../../tests/support/raw-phone';
import type { Sandbox } from '../../tests/support/terminal';
import { quietGame, until } from './parts';

/* A real `wuzi play --phones`, with the phones' own apps in this process. Time spent queueing here counts against it. */

const SECONDS = 20;

type PhoneApp = ReturnType<typeof createPhoneApp>;

export async function phoneOn(url: string, name: string, wish: Wish = 'either'): Promise<PhoneApp> {
  const unused = () => () => {};
  const machine = { world, net: phoneNet(url), disk: NO_DISK, locale: 'en', defaultName: name };
  const tab = { recall: () => null, remember() {} };
  const app = createPhoneApp({ ...machine, tab, engine: { move: unused, run: unused } }, { overrides: { wish } });
  must(await app.start());
  return app;
}

/** The first invites the second, who referees. */
async function pairOn(url: string, number: number): Promise<PhoneApp[]> {
  const [guest, host] = [
    await phoneOn(url, `Guest ${number}`, 'first'),
    await phoneOn(url, `Host ${number}`, 'second'),
  ];
  const listed = () => guest.state().neighbours.find(({ id }) => id === host.profile.id);
  await until('a listing', listed);
  must(await guest.call('invite', { node: listed()?.node ?? '' }));
  await until('an invitation', () => host.state().invitations.length > 0);
  must(await host.call('answer', { id: host.state().invitations[0].id, accept: true }));
  await until('a game', () => guest.session?.link === 'connected');
  return [guest, host];
}

/** A move a second. Gives the time from each being made to the opponent's app publishing it. */
async function play(pair: PhoneApp[], variant: number): Promise<number[]> {
  const start = performance.now() + Math.random() * 1000;
  const delays: number[] = [];
  for (const [index, text] of quietGame(SECONDS, variant).entries()) {
    await sleep(Math.max(0, start + index * 1000 - performance.now()));
    let stop = (): void => {};
    const shown = new Promise<void>((resolve) => {
      stop = pair[(index + 1) % 2].subscribe(({ session }) => session?.table?.steps.length === index + 1 && resolve());
    });
    const madeAt = performance.now();
    must(await pair[index % 2].call('act', { kind: 'move', text }));
    await shown;
    delays.push(performance.now() - madeAt);
    stop();
  }
  return delays;
}

/** The delays of the moves in this many games between phones on one computer. */
export async function carry(sandbox: Sandbox, games: number): Promise<number[]> {
  const computer = await sandbox.play(['--phones']);
  const url = String((await computer.reaches(({ join }) => join)).join);
  const pairs = await Promise.all(Array.from({ length: games }, (_, number) => pairOn(url, number)));
  await sleep(1000);
  const delays = await Promise.all(pairs.map(play));
  await Promise.all(pairs.flat().map((app) => app.stop('leave')));
  await computer.kill();
  return delays.flat();
}
