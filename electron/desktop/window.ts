import path from 'node:path';
import { app, BrowserWindow, dialog, Menu, nativeTheme, type Session, type WebFrameMain } from 'electron';
import type { Command } from '../../shared/app/feature';
import { isMyMove } from '../../shared/app/session-view';
import { ok } from '../../shared/base/result';
import { type Text, text } from '../../shared/base/text';
import { type FullState, windowCalls, worthAsking } from '../../shared/features/all';
import { projectorLink } from '../../shared/features/organiser/view';
import type { LeaveMode } from '../../shared/table/event';
import { builtFile } from '../built';
import type { Instance } from '../instance';
import { reloadOnChange } from '../page';
import { CHANNELS } from './channels';
import { buildMenu, menuFacts } from './menu';
import { ProjectorWindow } from './projector';

const PAGE_URL = 'wuzi://app/';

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
      return ok(null);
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
      icon: builtFile('icon.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1a18' : '#f3efe6',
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

  command(command: Command): void {
    if (this.queuedCommands) this.queuedCommands.push(command);
    else if (!this.window.isDestroyed()) this.window.webContents.send(CHANNELS.command, command);
  }

  async openFile(file: string): Promise<void> {
    if (this.window.isDestroyed()) return;
    this.raise();
    if (await this.instance.openRecord(file)) this.command({ kind: 'study' });
  }

  async close(how: LeaveMode): Promise<void> {
    this.window.hide();
    await this.instance.stop(how);
    if (!this.window.isDestroyed()) this.window.destroy();
  }

  private raise(): void {
    if (this.window.isMinimized()) this.window.restore();
    this.window.show();
  }

  /** Quitting from the Dock or the taskbar reaches a window that is out of sight, where a question would go unseen. */
  private askBeforeClosing(): void {
    this.raise();
    this.command({ kind: 'close' });
  }

  /** On macOS, since Electron 31, `flashFrame` would bounce the Dock icon without end. */
  private requestAttention(): void {
    if (app.dock) app.dock.bounce('informational');
    else this.window.flashFrame(true);
  }

  /** Since Electron 43 the system no longer remembers the folder. */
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

  /** The page may open a file chooser only on a click of its own, which a menu item is not. */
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
      if (worthAsking(this.state) && !this.queuedCommands) this.askBeforeClosing();
      else void this.close(worthAsking(this.state) ? 'adjourn' : 'leave');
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
    const stopAnalysis = instance.app.features.analysis.stream.subscribe((found) =>
      webContents.send(CHANNELS.analysis, found),
    );
    // A page that is reloaded has no time to turn the analysis off.
    webContents.on('did-navigate', () => instance.app.features.analysis.stream.stop());
    GameWindow.all.add(this);
    window.on('closed', () => {
      unsubscribe();
      stopAnalysis();
      this.projector.follow(null);
      GameWindow.all.delete(this);
    });
    instance.machine.onRecord((file) => this.openFile(file));
    reloadOnChange((command) => this.command(command));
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
    const menu = buildMenu(
      facts,
      (command) => this.command(command),
      (changes) => this.instance.app.call('prefer', changes),
      () => this.pickRecord(),
    );
    if (mac) Menu.setApplicationMenu(menu);
    else this.window.setMenu(menu);
  }
}
