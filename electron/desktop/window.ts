import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Session, WebFrameMain } from 'electron';
import { app, BrowserWindow, dialog, Menu, nativeTheme, powerSaveBlocker, screen, session } from 'electron';
import type { Command } from '../../shared/app/bridge';
import type { Preferences } from '../../shared/app/preferences';
import { isMyMove } from '../../shared/app/session-view';
import { DONE, type Problem, problem, type Text, text } from '../../shared/base';
import { type FullState, windowCalls, worthAsking } from '../../shared/features/all';
import { projectorLink } from '../../shared/features/organiser/view';
import type { LeaveMode } from '../../shared/table/event';
import { builtFile } from '../built';
import type { Instance } from '../instance';
import { reloadOnChange } from '../page';
import { isOnWayland } from './arguments';
import { CHANNELS } from './channels';
import { buildMenu, menuFacts } from './menu';

const CANNOT_PLACE = problem(
  'move-projector',
  'This desktop lets no app place a window. Drag the projector’s window to the other display, then click its Full screen button.',
  '当前桌面环境不允许应用摆放窗口。请把投影窗口拖到另一块屏幕上，再点它的“全屏”按钮。',
);

const windowLook = () => ({
  icon: builtFile('icon.png'),
  backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1a18' : '#f3efe6',
});

/** The window for a hall's projector page. It has no preload script, so the page has no more access than in a browser. */
class ProjectorWindow {
  private window: BrowserWindow | null = null;
  private url = '';

  /** Opens full screen on a display other than the organiser's, if there is one. Wayland forbids that, which is reported. */
  open(url: string, organiser: BrowserWindow, report: (advice: Problem) => void): void {
    if (this.window) {
      this.window.show();
      return;
    }
    const own = screen.getDisplayMatching(organiser.getBounds());
    const other = screen.getAllDisplays().find(({ id }) => id !== own.id);
    const placed = other && !isOnWayland(process.env, process.argv) ? other : null;
    if (other && !placed) report(CANNOT_PLACE);
    const isolated = session.fromPartition('projector');
    isolated.setPermissionRequestHandler((_contents, permission, answer) => answer(permission === 'fullscreen'));
    isolated.setSpellCheckerEnabled(false);
    const window = new BrowserWindow({
      ...(placed ? { ...placed.bounds, fullscreen: true } : { width: 1280, height: 720, useContentSize: true }),
      ...windowLook(),
      webPreferences: { session: isolated, sandbox: true, contextIsolation: true, backgroundThrottling: false },
    });
    window.removeMenu();
    window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    window.webContents.on('will-navigate', (event) => event.preventDefault());
    window.webContents.on('before-input-event', (_event, { key }) => key === 'Escape' && window.setFullScreen(false));
    const keepingAwake = powerSaveBlocker.start('prevent-display-sleep');
    window.on('closed', () => {
      powerSaveBlocker.stop(keepingAwake);
      this.window = null;
      this.url = '';
    });
    this.window = window;
    this.follow(url);
  }

  /** Loads the page again if its address has changed, and closes the window if it is no longer served. */
  follow(url: string | null): void {
    if (!this.window || url === this.url) return;
    this.url = url ?? '';
    // `loadURL` rejects if another load starts before it has finished.
    if (url) this.window.loadURL(url).catch(() => {});
    else this.window.destroy();
  }
}

const PAGE_URL = 'wuzi://app/';

/** A page that hangs holds up closing for no longer than this. */
const PAGE_PATIENCE_MS = 1000;

/** How far a second window is offset from the first, in pixels. */
const CASCADE = 48;

/** The window of one instance. */
export class GameWindow {
  static readonly all = new Set<GameWindow>();
  readonly window: BrowserWindow;
  private readonly projector = new ProjectorWindow();
  private state: FullState;
  /** Commands wait here until the page listens. */
  private queuedCommands: Command[] | null = [];
  private menuKey = '';
  private lastFolder = '';

  private readonly shellCalls = windowCalls({
    secondWindow: async () => {
      const second = await this.instance.startSecond();
      if (!second.ok) return second;
      const [x, y] = this.window.getPosition();
      new GameWindow(second.value, this.session).window.setPosition(x + CASCADE, y + CASCADE);
      return DONE;
    },
    pickEngine: () => this.pickFile(text('Choose a Gomocup engine', '选择 Gomocup 引擎')),
    quit: (how) => this.close(how),
  });

  constructor(
    private readonly instance: Instance,
    private readonly session: Session,
  ) {
    this.state = instance.app.state();
    nativeTheme.themeSource = this.state.preferences.theme;
    this.window = new BrowserWindow({
      title: 'Wuzi',
      width: 1180,
      height: 780,
      minWidth: 320,
      minHeight: 360,
      useContentSize: true,
      ...windowLook(),
      webPreferences: {
        session,
        preload: builtFile('preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
      },
    });
    this.guardNavigationAndClose();
    // First, so that the page's process starts while the menu is built.
    void this.window.loadURL(PAGE_URL);
    this.connect();
  }

  private readonly command = (command: Command): void => {
    if (this.queuedCommands) this.queuedCommands.push(command);
    else if (!this.window.isDestroyed()) this.window.webContents.send(CHANNELS.command, command);
  };

  async openFile(file: string): Promise<void> {
    if (this.window.isDestroyed()) return;
    this.raise();
    if ((await this.instance.openRecord(file)) === 'study') this.command({ kind: 'study' });
  }

  async close(how: LeaveMode): Promise<void> {
    const wasWarned = this.state.hasUnsaved;
    await this.commitTyping();
    if (!this.window.isDestroyed()) this.window.hide();
    const saved = await this.instance.stop(how);
    if (!saved.ok && !wasWarned) dialog.showErrorBox('Wuzi', saved.problem[this.state.language]);
    if (!this.window.isDestroyed()) this.window.destroy();
  }

  /** Has the page hand over what is being typed, as it does when the player leaves the field. */
  private async commitTyping(): Promise<void> {
    if (this.queuedCommands || this.window.isDestroyed()) return;
    const blurred = this.window.webContents.executeJavaScript('document.activeElement?.blur()').catch(() => {});
    await Promise.race([blurred, sleep(PAGE_PATIENCE_MS)]);
  }

  private raise(): void {
    if (this.window.isMinimized()) this.window.restore();
    this.window.show();
  }

  /** On macOS, since Electron 31, `flashFrame` would bounce the Dock icon without end. */
  private requestAttention(): void {
    if (app.dock) app.dock.bounce('informational');
    else this.window.flashFrame(true);
  }

  /** Starts in the folder of the last file picked, which since Electron 43 the system no longer remembers. */
  private async pickFile(title: Text): Promise<string | null> {
    const { filePaths } = await dialog.showOpenDialog(this.window, {
      title: title[this.state.language],
      ...(this.lastFolder && { defaultPath: this.lastFolder }),
      properties: ['openFile'],
    });
    if (filePaths.length === 0) return null;
    this.lastFolder = path.dirname(filePaths[0]);
    return filePaths[0];
  }

  /** The menu's Open runs here, because a page may show a file chooser only after a click inside it. */
  private async pickRecord(): Promise<void> {
    const file = await this.pickFile(text('Open a record', '打开棋谱'));
    if (file) await this.openFile(file);
  }

  private guardNavigationAndClose(): void {
    const { webContents } = this.window;
    webContents.setWindowOpenHandler(({ url }) => {
      const { app } = this.instance;
      if (url === projectorLink(app.state()))
        this.projector.open(url, this.window, (advice) => app.notices.report(advice));
      return { action: 'deny' };
    });
    webContents.on('will-navigate', (event, url) => url !== PAGE_URL && event.preventDefault());
    webContents.on('render-process-gone', (_event, { reason }) => reason !== 'launch-failed' && webContents.reload());
    this.window.on('close', (event) => {
      event.preventDefault();
      if (!worthAsking(this.state)) return void this.close('leave');
      // A page that is not listening yet cannot ask the player.
      if (this.queuedCommands) return void this.close('adjourn');
      // Quitting from the Dock or the taskbar can reach a hidden window, where the question would go unseen.
      this.raise();
      this.command({ kind: 'close' });
    });
  }

  private connect(): void {
    const { window, instance } = this;
    const { webContents } = window;
    const isOurPage = (frame: WebFrameMain | null): boolean =>
      frame === webContents.mainFrame && frame.url === PAGE_URL;
    webContents.ipc.handle(CHANNELS.call, ({ senderFrame }, name, argument) =>
      isOurPage(senderFrame) ? instance.app.dispatch(name, argument, this.shellCalls) : undefined,
    );
    webContents.ipc.on(CHANNELS.ready, ({ senderFrame }) => {
      if (!isOurPage(senderFrame)) return;
      const queuedCommands = this.queuedCommands ?? [];
      this.queuedCommands = null;
      this.show(instance.app.state());
      for (const command of queuedCommands) this.command(command);
    });
    window.on('focus', () => {
      window.flashFrame(false);
      this.menuKey = '';
      this.showMenu();
    });
    const unsubscribe = instance.app.subscribe((state) => this.show(state));
    const { stream } = instance.app.features.analysis;
    const stopAnalysis = stream.subscribe((found) => webContents.send(CHANNELS.analysis, found));
    // A page that is reloaded has no time to turn the analysis off.
    webContents.on('did-navigate', () => stream.stop());
    GameWindow.all.add(this);
    window.on('closed', () => {
      unsubscribe();
      stopAnalysis();
      this.projector.follow(null);
      GameWindow.all.delete(this);
    });
    instance.machine.onRecord((file) => this.openFile(file));
    reloadOnChange(this.command);
  }

  private show(state: FullState): void {
    const before = this.state;
    const { window } = this;
    this.state = state;
    if (!this.queuedCommands) window.webContents.send(CHANNELS.state, state);
    const becameMyMove = isMyMove(state) && !isMyMove(before);
    const wasInvited = state.invitations.length > before.invitations.length;
    if ((becameMyMove || wasInvited) && !window.isFocused()) this.requestAttention();
    if (state.preferences.theme !== before.preferences.theme) nativeTheme.themeSource = state.preferences.theme;
    this.projector.follow(projectorLink(state));
    this.showMenu();
  }

  private showMenu(): void {
    const facts = menuFacts(this.state);
    const key = JSON.stringify(facts);
    const mac = process.platform === 'darwin';
    // macOS has one menu for the whole app, which follows the focused window.
    const belongsToOtherWindow = mac && this.menuKey !== '' && !this.window.isFocused();
    if (key === this.menuKey || belongsToOtherWindow) return;
    this.menuKey = key;
    const prefer = (changes: Partial<Preferences>): unknown => this.instance.app.call('prefer', changes);
    const menu = buildMenu(facts, this.command, prefer, () => this.pickRecord());
    if (mac) Menu.setApplicationMenu(menu);
    else this.window.setMenu(menu);
  }
}
