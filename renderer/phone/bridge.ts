import { App } from '../../shared/app/app';
import { type Bridge, type CallName, type Command, dispatch, type Handlers } from '../../shared/app/bridge';
import { playHandlers } from '../../shared/app/handlers';
import { problem } from '../../shared/base/result';
import { parseValue } from '../../shared/base/schema';
import { ScannedLink } from '../../shared/link/web-socket';
import { HostSocket } from './host-socket';
import { joinWhenReady } from './join';
import { linkOptions } from './link';
import { NOT_ON_A_PHONE, PhoneNet, phoneMachine } from './machine';
import { TabLock } from './tab';
import { browserWorld } from './world';

/* On a phone the app runs in the page, so the bridge is a function call. It must be in place before any screen loads. */

const COMPUTER_ONLY: CallName[] = ['playComputer', 'playClassic', 'hint'];

const TURNED_OFF = problem(
  'phones-off',
  'The host has turned phones off. Your game is saved, and goes on when they turn them on again.',
  '对方已关闭手机加入。对局已保存，重新开启后即可继续。',
);

let onCommand = (_command: Command): void => {};

const lock = new TabLock(() => {
  socket.close();
  onCommand({ kind: 'stopped' });
});
const socket = new HostSocket({ receive: (bytes) => lock.isHeld() && net.deliver(bytes), changed: followSocket });
const net = new PhoneNet((bytes) => socket.send(bytes));
const app = new App(phoneMachine(browserWorld(lock.isHeld), net), {
  overrides: {},
  scanned: parseValue(ScannedLink, linkOptions()) ?? undefined,
  openHall: async () => NOT_ON_A_PHONE,
});
const handlers = playHandlers(app) as Handlers;
const started = app.start();

function followSocket(): void {
  const { current } = app.sessions;
  const isReported = app.notices.list.some(({ code }) => code === TURNED_OFF.code);
  if (socket.isTurnedOff && !isReported) app.notices.report(TURNED_OFF, { holds: () => socket.isTurnedOff });
  // The link's next probe may be a second away.
  if (socket.isOpen && current && current.kind !== 'hosted') current.connection.link.check();
}

const call: Bridge['call'] = async (name, ...[argument]) => {
  const isPossible = name in handlers && !COMPUTER_ONLY.includes(name) && lock.isHeld();
  const answer = isPossible ? await dispatch(handlers, name, argument) : NOT_ON_A_PHONE;
  app.changed();
  return answer as never;
};

window.wuzi = {
  shell: 'phone',
  call,
  onState: (listener) => void started.then(() => app.subscribe(listener)),
  onAnalysis() {},
  onCommand(listener) {
    onCommand = listener;
  },
};

void started.then(() => joinWhenReady(app, call));
