import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { causeOf, type Language, ok, type Result, type Text, text } from '../shared/base';
import { isJgs } from '../shared/games/junqi/jgs';
import { readJgs } from '../shared/games/junqi/jgs-game';
import { showInBrowser } from './browser/server';
import { builtFile } from './built';
import { WINDOW_OPEN } from './desktop/channels';
import { obtainElectron, printProgress } from './download/obtain-electron';
import { overridesOf, type PlayFlags } from './flags';
import { readRecord } from './games/gomoku/read-record';
import { Instance } from './instance';
import { codec } from './io/codec';
import { isRegularFile, readInput } from './io/input';
import { giveUp, languageFor, print, systemLocale } from './io/output';

const ROOT = builtFile('..');
const ELECTRON_PACKAGE = path.join(ROOT, 'node_modules', 'electron');

const HANDED_OVER = text('The record is open in the running Wuzi.', '棋谱已在正在运行的 Wuzi 中打开。');

/** Chromium's error when it may not make a user namespace, and `chrome-sandbox` is not setuid root either. */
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
async function runDesktop(language: Language, files: string[]): Promise<Text | null> {
  const found = await obtainElectron(ELECTRON_PACKAGE, { progress: printProgress(language) });
  if (!found.ok) return found.problem;
  const electron = found.value;
  // Chromium refuses to run as root with its sandbox.
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  // Without the `--`, Electron on Windows quits when anything follows a word that looks like a URL: `laptop:5888`.
  const child = spawn(electron, [ROOT, ...switches, '--', ...process.argv.slice(2), ...files], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { opened: false, firstError: '', lacksSandbox: false };
  const forwardSignal = (): boolean => child.kill();
  child.stdout.on('data', (chunk) => {
    output.opened ||= String(chunk).includes(WINDOW_OPEN);
  });
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    const [firstLine] = chunk.trim().split('\n');
    output.lacksSandbox ||= NO_SANDBOX.test(chunk);
    output.firstError ||= firstLine.replace(/^\[.*?\] /, '');
  });
  process.once('SIGINT', forwardSignal).once('SIGTERM', forwardSignal);
  const [code] = await once(child, 'close').catch((error) => [causeOf(error)]);
  process.off('SIGINT', forwardSignal).off('SIGTERM', forwardSignal);
  if (output.opened || code === 0 || child.killed) return null;
  if (output.lacksSandbox) return sandboxAdvice(electron);
  const cause = output.firstError || code;
  return text(`Electron could not be started (${cause}).`, `无法启动 Electron（${cause}）。`);
}

/** Only this process can read standard input or a pipe, so the desktop app is given a copy of such a record. */
async function openDesktop(
  language: Language,
  file: string | undefined,
  record: Uint8Array | null,
): Promise<Text | null> {
  if (!file || !record || isRegularFile(file)) return runDesktop(language, []);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wuzi-'));
  const copy = path.join(folder, 'record');
  fs.writeFileSync(copy, record);
  return runDesktop(language, [copy]).finally(() => {
    fs.unlinkSync(copy);
    fs.rmdirSync(folder);
  });
}

/** A file's bytes, if they are a record. A broken one is refused in the terminal, before any window opens. */
async function checkedRecord(file: string): Promise<Result<Uint8Array>> {
  const bytes = await readInput(file);
  if (!bytes.ok) return bytes;
  const reading = isJgs(file, bytes.value) ? readJgs(bytes.value, codec) : await readRecord(bytes.value);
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

  const reason = flags.browser
    ? text('--browser was given.', '已指定 --browser。')
    : await openDesktop(language, file, record.value);
  if (!reason) return;
  for (const line of reason[language].split('\n')) print(line);

  const instance = await Instance.startForWindow(flags, overrides.value, systemLocale());
  if (!instance.listening.ok) {
    giveUp(instance.listening.problem, language);
    await instance.stop('adjourn');
    return;
  }
  const begun = await instance.begin();
  if (!begun.ok) instance.app.notices.report(begun.problem);
  const opened = file && record.value && (await instance.openRecord(file, record.value));
  await showInBrowser(instance, language, opened === 'study' ? { kind: 'study' } : null);
}
