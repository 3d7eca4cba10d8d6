import path from 'node:path';
import { CommanderError } from 'commander';
import { app, dialog, Menu, protocol, type Session, session } from 'electron';
import { overridesOf } from '../flags';
import { Instance } from '../instance';
import { dataDirOf } from '../machine/machine';
import { pageAt } from '../page';
import { readArguments } from './arguments';
import { WINDOW_OPEN } from './channels';
import { GameWindow } from './window';

function readCommandLine(): ReturnType<typeof readArguments> {
  try {
    return readArguments(process.argv.slice(1));
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode !== 0) dialog.showErrorBox('Wuzi', error.message);
    process.exit(error instanceof CommanderError ? error.exitCode : 1);
  }
}

/** Kept in memory, so that two copies never contend for Chromium's storage. Its only permission is to copy text. */
function pageSession(): Session {
  const ours = session.fromPartition('wuzi');
  const granted = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  ours.setPermissionRequestHandler((_contents, permission, answer) => answer(granted(permission)));
  ours.setPermissionCheckHandler((_contents, permission) => granted(permission));
  ours.setSpellCheckerEnabled(false);
  ours.protocol.handle('wuzi', ({ url }) => {
    const { body, ...init } = pageAt(new URL(url).pathname);
    return new Response(body, init);
  });
  return ours;
}

async function main(): Promise<void> {
  const { flags, files } = readCommandLine();
  app.setPath('userData', path.resolve(dataDirOf(flags), 'chromium'));
  app.setAboutPanelOptions({ applicationName: 'Wuzi', applicationVersion: app.getVersion(), copyright: 'MIT licence' });
  protocol.registerSchemesAsPrivileged([{ scheme: 'wuzi', privileges: { standard: true, secure: true } }]);
  Menu.setApplicationMenu(null);
  app.on('window-all-closed', () => app.quit());
  app.on('open-file', (event, file) => {
    event.preventDefault();
    const [window] = GameWindow.all;
    if (window) void window.openFile(file);
    else files.push(file);
  });

  if (await Instance.handOver(flags, files.at(0))) return app.exit();
  const overrides = await overridesOf(flags);
  const locale = app.getPreferredSystemLanguages()[0] ?? 'en';
  const instance = await Instance.startForWindow(flags, overrides.ok ? overrides.value : {}, locale);
  await app.whenReady();
  const window = new GameWindow(instance, pageSession());
  process.stdout.on('error', () => {}).write(`${WINDOW_OPEN}\n`);
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => Promise.all([...GameWindow.all].map((each) => each.close('adjourn'))));
  }
  const begun = overrides.ok ? await instance.begin() : overrides;
  if (!begun.ok) instance.app.notices.report(begun.problem);
  if (files.length > 0) await window.openFile(files[0]);
}

void main();
