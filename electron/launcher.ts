import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import open from 'open';
import { causeOf } from '../shared/base/errors';
import { ok } from '../shared/base/result';
import { type Language, type Text, text } from '../shared/base/text';
import { serve } from './browser/server';
import { builtFile } from './built';
import type { PlayFlags } from './cli/flags';
import { overridesOf } from './cli/plan';
import { WINDOW_OPEN } from './desktop/channels';
import { Instance } from './instance';
import { systemLocale } from './io/locale';
import { giveUp, languageFor, print } from './io/output';
import { openRecords } from './page';

const ROOT = builtFile('..');

const NOT_INSTALLED = text(
  'This install has no Electron. For the desktop app, use an installer, or run “npm start” in a clone of the project.',
  '此安装不含 Electron。要使用桌面版，请用安装包，或在项目的克隆中运行“npm start”。',
);

/** Electron's package downloads the program when first asked for it, in a child so that its failure stays quiet. */
async function findElectron(language: Language): Promise<string | Text> {
  const folder = path.join(ROOT, 'node_modules', 'electron');
  if (!fs.existsSync(folder)) return NOT_INSTALLED;
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !fs.existsSync(path.join(folder, 'path.txt'))) {
    print(text('Downloading Electron…', '正在下载 Electron…')[language]);
  }
  try {
    const { stdout } = await promisify(execFile)(process.execPath, ['-p', 'require(process.argv[1])', folder]);
    return stdout.trim().split('\n').at(-1) ?? '';
  } catch {
    return text('Electron could not be downloaded.', '无法下载 Electron。');
  }
}

/** Runs the desktop app to its end, or says why it would not start. */
async function runDesktop(language: Language): Promise<Text | null> {
  const electron = await findElectron(language);
  if (typeof electron !== 'string') return electron;
  // Chromium refuses to run as root with its sandbox.
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  // Without the `--`, Electron on Windows quits when anything follows a word that looks like a URL: `laptop:5888`.
  const child = spawn(electron, [ROOT, ...switches, '--', ...process.argv.slice(2)], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { opened: false, firstError: '' };
  const forward = (): boolean => child.kill();
  child.stdout.on('data', (chunk) => {
    output.opened ||= String(chunk).includes(WINDOW_OPEN);
  });
  child.stderr.on('data', (chunk) => {
    output.firstError ||= String(chunk)
      .trim()
      .split('\n')[0]
      .replace(/^\[.*?\] /, '');
  });
  process.once('SIGINT', forward).once('SIGTERM', forward);
  const [code] = await once(child, 'close').catch((error) => [causeOf(error)]);
  process.off('SIGINT', forward).off('SIGTERM', forward);
  if (output.opened || code === 0 || child.killed) return null;
  const cause = output.firstError || code;
  return text(`Electron could not be started (${cause}).`, `无法启动 Electron（${cause}）。`);
}

/** `wuzi`: the desktop window, or failing that a browser tab. */
export async function openWindow(file: string | undefined, flags: PlayFlags & { browser?: boolean }): Promise<void> {
  const language = languageFor(flags);
  const overrides = await overridesOf(flags);
  if (!overrides.ok) return giveUp(overrides.problem, language);
  const records = file === undefined ? ok(null) : await openRecords(file);
  if (!records.ok) return giveUp(records.problem, language);

  const reason = flags.browser ? text('--browser was given.', '已指定 --browser。') : await runDesktop(language);
  if (!reason) return;
  print(reason[language]);

  async function show(instance: Instance, firstCommand: Parameters<typeof serve>[2] = null): Promise<void> {
    const url = await serve(instance, show, firstCommand);
    print(
      `${text('Wuzi is in your browser (Ctrl+C ends it):', 'Wuzi 已在浏览器中打开（按 Ctrl+C 结束）：')[language]} ${url}`,
    );
    // Where there is no browser to be found, the printed address is enough.
    if (process.env.BROWSER !== 'none')
      await open(url).then(
        (child) => child.on('error', () => {}),
        () => {},
      );
  }

  const instance = await Instance.start(flags, overrides.value, systemLocale(), Instance.windowOrigin(flags));
  if (!instance.listening.ok) {
    giveUp(instance.listening.problem, language);
    return instance.stop('adjourn');
  }
  const begun = await instance.begin();
  if (!begun.ok) instance.app.report(begun.problem);
  await show(instance, records.value);
}
