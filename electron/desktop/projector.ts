import { BrowserWindow, nativeTheme, powerSaveBlocker, screen, session } from 'electron';
import { type Problem, problem } from '../../shared/base/result';
import { builtFile } from '../built';
import { isOnWayland } from './arguments';

const MOVE_IT = problem(
  'move-projector',
  'This desktop lets no app place a window. Drag the projector’s window to the other display, then click its Full screen button.',
  '当前桌面环境不允许应用摆放窗口。请把投影窗口拖到另一块屏幕上，再点它的“全屏”按钮。',
);

/** The second window, for a hall's projector page. It has no preload, and so is no more than a browser would be. */
export class ProjectorWindow {
  private window: BrowserWindow | null = null;
  private url = '';

  /** It fills another display than the organiser's, if there is one. Where it cannot be put there, the organiser is told. */
  open(url: string, organiser: BrowserWindow, report: (advice: Problem) => void): void {
    if (this.window) {
      this.window.show();
      return;
    }
    const own = screen.getDisplayMatching(organiser.getBounds());
    const other = screen.getAllDisplays().find(({ id }) => id !== own.id);
    const placed = other && !isOnWayland(process.env, process.argv) ? other : null;
    if (other && !placed) report(MOVE_IT);
    const isolated = session.fromPartition('projector');
    isolated.setPermissionRequestHandler((_contents, permission, answer) => answer(permission === 'fullscreen'));
    isolated.setSpellCheckerEnabled(false);
    const window = new BrowserWindow({
      ...(placed ? { ...placed.bounds, fullscreen: true } : { width: 1280, height: 720, useContentSize: true }),
      icon: builtFile('icon.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1a18' : '#f3efe6',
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

  /** Keeps an open window at the page's present address. It closes when there is none. */
  follow(url: string | null): void {
    if (!this.window || url === this.url) return;
    this.url = url ?? '';
    // A load that a later one overtakes is rejected.
    if (url) this.window.loadURL(url).catch(() => {});
    else this.window.destroy();
  }
}
