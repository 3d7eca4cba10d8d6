import { App, type BridgeTo, type Core } from '../../shared/app/app';
import { Id, parseValue } from '../../shared/base';
import { hallFeature } from '../../shared/features/hall';
import { ProjectorLook } from '../../shared/features/organiser/view';
import { showFeature } from '../../shared/features/show';
import { NO_DISK } from '../../shared/store/store';
import { linkOptions, pageNet } from '../phone/net';
import { browserWorld } from '../phone/world';

/* Like a phone, the projector runs an app in its page. It stores nothing, so that it does not disturb a player who
   uses this browser in another tab. */

const listFeatures = (core: Core) => ({ hall: hallFeature(core), show: showFeature(core, () => []) });

declare global {
  interface Window {
    wuzi: BridgeTo<ReturnType<typeof listFeatures>>;
  }
}

const world = browserWorld(() => true);
const net = pageNet(() => true);
const machine = { world, net, disk: NO_DISK, locale: navigator.language, defaultName: 'Projector' };
const app = new App(machine, { overrides: {} }, listFeatures);

function followLink(): void {
  app.profile.change(parseValue(ProjectorLook, linkOptions()) ?? {});
  app.changed();
}

net.connect(world.token(8));
followLink();
addEventListener('hashchange', followLink);
const plan = { screen: true, pass: parseValue(Id, linkOptions().pass) ?? undefined } as const;
const started = app.start().then(() => app.sessions.enterHall({ addresses: [net.computer] }, plan));

window.wuzi = {
  shell: 'phone',
  call: app.call,
  onState: (listener) => void started.then(() => app.subscribe(listener)),
  onCommand() {},
};
