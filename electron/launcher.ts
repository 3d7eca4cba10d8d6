import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { causeOf, ok, type Result } from '../shared/base/result';
import { type Language, type Text, text } from '../shared/base/text';
import { openTab, serve } from './browser/server';
import { builtFile } from './built';
import type { PlayFlags } from './cli/flags';
import { overridesOf } from './cli/plan';
import { WINDOW_OPEN } from './desktop/channels';
import { obtainElectron } from './download/obtain-electron';
import { printProgress } from './download/progress';
import { readRecord } from './games/registry';
import { Instance } from './instance';
import { readInput } from './io/input';
import { systemLocale } from './io/locale';
import { giveUp, languageFor, print } from './io/output';

const ROOT = builtFile('..');

const HANDED_OVER = text('The record is open in the running Wuzi.', '棋谱已在正在运行的 Wuzi 中打开。');

/** What Chromium says when it may not make a user namespace, and its helper for that case is not set up. */
const NO_SANDBOX = /SUID sandbox helper|No usable sandbox/;

function sandboxAdvice(electron: string): Text {
  const helper = `'${path.join(path.dirname(electron), 'chrome-sandbox').replaceAll("'", "'\\''")}'`;
  const command = `  sudo chown root ${helper} && sudo chmod 4755 ${helper}`;
  return text(
    `This system does not let Electron start its sandbox, as on Ubuntu 24.04. For the desktop app, install the deb, or run:\n${command}`,
    `此系统不允许 Electron 启动沙箱（Ubuntu 24.04 即是如此）。要使用桌面版，请安装 deb 包，或运行：\n${command}`,
  );
}

/** Runs the desktop app to its end, or says why it would not start. */
async function runDesktop(language: Language): Promise<Text | null> {
  const found = await obtainElectron(path.join(ROOT, 'node_modules', 'electron'), {
    progress: printProgress(language),
  });
  if (!found.ok) return found.problem;
  const electron = found.value;
  // Chromium refuses to run as root with its sandbox.
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  // Without the `--`, Electron on Windows quits when anything follows a word that looks like a URL: `laptop:5888`.
  const child = spawn(electron, [ROOT, ...switches, '--', ...process.argv.slice(2)], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { opened: false, firstError: '', lacksSandbox: false };
  const forward = (): boolean => child.kill();
  child.stdout.on('data', (chunk) => {
    output.opened ||= String(chunk).includes(WINDOW_OPEN);
  });
  child.stderr.on('data', (chunk) => {
    output.lacksSandbox ||= NO_SANDBOX.test(String(chunk));
    output.firstError ||= String(chunk)
      .trim()
      .split('\n')[0]
      .replace(/^\[.*?\] /, '');
  });
  process.once('SIGINT', forward).once('SIGTERM', forward);
  const [code] = await once(child, 'close').catch((error) => [causeOf(error)]);
  process.off('SIGINT', forward).off('SIGTERM', forward);
  if (output.opened || code === 0 || child.killed) return null;
  if (output.lacksSandbox) return sandboxAdvice(electron);
  const cause = output.firstError || code;
  return text(`Electron could not be started (${cause}).`, `无法启动 Electron（${cause}）。`);
}

/** A file's bytes, if they are a record. A broken one is refused in the terminal, before any window opens. */
async function checkedRecord(file: string): Promise<Result<Uint8Array>> {
  const bytes = await readInput(file);
  const reading = bytes.ok ? await readRecord(bytes.value) : bytes;
  return reading.ok ? bytes : reading;
}

/** `wuzi`: the desktop window, or failing that a browser tab. */
export async function openWindow(file: string | undefined, flags: PlayFlags & { browser?: boolean }): Promise<void> {
  const language = languageFor(flags);
  const overrides = await overridesOf(flags);
  if (!overrides.ok) return giveUp(overrides.problem, language);
  const record = file === undefined ? ok(null) : await checkedRecord(file);
  if (!record.ok) return giveUp(record.problem, language);
  if (await Instance.handOver(flags, file)) return print(HANDED_OVER[language]);

  const reason = flags.browser ? text('--browser was given.', '已指定 --browser。') : await runDesktop(language);
  if (!reason) return;
  for (const line of reason[language].split('\n')) print(line);

  async function show(instance: Instance, firstCommand: Parameters<typeof serve>[2] = null): Promise<void> {
    const url = await serve(instance, show, firstCommand);
    print(
      `${text('Wuzi is in your browser (Ctrl+C ends it):', 'Wuzi 已在浏览器中打开（按 Ctrl+C 结束）：')[language]} ${url}`,
    );
    await openTab(url);
  }

  const instance = await Instance.start(flags, overrides.value, systemLocale(), Instance.windowOrigin(flags));
  if (!instance.listening.ok) {
    giveUp(instance.listening.problem, language);
    await instance.stop('adjourn');
    return;
  }
  const begun = await instance.begin();
  if (!begun.ok) instance.app.notices.report(begun.problem);
  const isOpen = file && record.value && (await instance.openRecord(file, record.value));
  await show(instance, isOpen ? { kind: 'study' } : null);
}
