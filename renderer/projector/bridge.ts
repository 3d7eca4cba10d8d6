import { App } from '../../shared/app/app';
import { ProjectorLook } from '../../shared/app/projector-link';
import { Id, parseValue } from '../../shared/base/schema';
import { NO_DISK } from '../../shared/store/disk';
import { HostSocket } from '../phone/host-socket';
import { linkOptions } from '../phone/link';
import { HOST_ADDRESS, NOT_ON_A_PHONE, PhoneNet, phoneMachine } from '../phone/machine';
import { browserWorld } from '../phone/world';

/* Like a phone, the projector runs an app in its page. That app only watches a hall, so its bridge takes no calls.
   It keeps nothing, and so leaves alone a player who uses this browser in another tab. */

const socket = new HostSocket({ receive: (bytes) => net.deliver(bytes), changed() {} });
const net = new PhoneNet((bytes) => socket.send(bytes));
const world = browserWorld(() => true);
const app = new App(
  { ...phoneMachine(world, net), disk: NO_DISK },
  { overrides: { name: 'Projector' }, openHall: async () => NOT_ON_A_PHONE },
);

function followLink(): void {
  app.profile.change(parseValue(ProjectorLook, linkOptions()) ?? {});
  app.changed();
}

followLink();
addEventListener('hashchange', followLink);
const plan = { screen: true, pass: parseValue(Id, linkOptions().pass) ?? undefined } as const;
const started = app.start().then(() => app.sessions.enterHall({ addresses: [HOST_ADDRESS] }, plan));

window.wuzi = {
  shell: 'phone',
  call: async () => NOT_ON_A_PHONE,
  onState: (listener) => void started.then(() => app.subscribe(listener)),
  onAnalysis() {},
  onCommand() {},
};
