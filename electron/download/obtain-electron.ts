import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import * as v from 'valibot';
import { causeOf, type Language, ok, parseJson, plain, type Result, refuse, type Text, text } from '../../shared/base';
import { hash } from '../../shared/base/hash';
import { print } from '../io/output';

const STALL_MS = 15_000;
const PROGRESS_EVERY_MS = 3000;
const FAILURE_KEPT_MS = 24 * 3600_000;

interface DownloadOptions {
  /** `total` is null if the server does not say. */
  progress(bytes: number, total: number | null): void;
  /** How long nothing may arrive before the download is given up. */
  stallMs: number;
}

/** `fetch` says only “fetch failed”, and keeps the reason in `cause`. */
function rootCause(error: unknown): string {
  return error instanceof Error && error.cause ? rootCause(error.cause) : causeOf(error);
}

/**
 * Downloads the archive of the Electron package in `folder` into the cache that its installer reads, because that
 * installer shows no progress and never times out. Gives null, or the cause of failure.
 */
async function fetchArchive(folder: string, { progress, stallMs }: DownloadOptions): Promise<Text | null> {
  const readJson = (name: string) => JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8'));
  const stalled = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  try {
    const { downloadArtifact } = await import('@electron/get');
    timer = setTimeout(() => stalled.abort(), stallMs);
    progress(0, null);
    await downloadArtifact({
      artifactName: 'electron',
      version: readJson('package.json').version,
      checksums: readJson('checksums.json'),
      platform: process.platform,
      arch: process.arch,
      cacheRoot: process.env.electron_config_cache,
      downloadOptions: {
        quiet: true,
        signal: stalled.signal,
        async getProgressCallback({ transferred, total }: { transferred: number; total: number | null }) {
          timer?.refresh();
          progress(transferred, total);
        },
      },
    });
    return null;
  } catch (error) {
    const seconds = stallMs / 1000;
    if (stalled.signal.aborted) return text(`nothing arrived for ${seconds} s`, `${seconds} 秒内没有收到数据`);
    return text(rootCause(error), rootCause(error));
  } finally {
    clearTimeout(timer);
  }
}

const StoredFailure = v.object({
  format: v.literal(1),
  date: v.number(),
  settings: v.string(),
  cause: v.object({ en: v.string(), zh: v.string() }),
});

const failureFile = (folder: string): string => path.join(folder, 'download-failed.json');

/** The mirror and proxy settings, hashed because a proxy's address may hold a password. */
function downloadSettings(): string {
  const names = Object.keys(process.env).filter((name) => /electron_(mirror|custom)|_proxy$/i.test(name));
  return hash(JSON.stringify(names.sort().map((name) => [name, process.env[name]])));
}

/** Why the download failed, if it did so within a day and with the same mirror and proxy. */
function recentFailure(folder: string): Text | null {
  const file = failureFile(folder);
  const failure = fs.existsSync(file) ? parseJson(StoredFailure, fs.readFileSync(file, 'utf8')) : null;
  const stillApplies =
    failure?.settings === downloadSettings() && Math.abs(Date.now() - failure.date) < FAILURE_KEPT_MS;
  return stillApplies ? failure.cause : null;
}

async function rememberFailure(folder: string, cause: Text): Promise<void> {
  const failure = { format: 1, date: Date.now(), settings: downloadSettings(), cause };
  // In a folder that cannot be written, the download is just tried again.
  await fs.promises.writeFile(failureFile(folder), JSON.stringify(failure)).catch(() => {});
}

const megabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);

/** Prints a line at the start of a download, and every few seconds while it goes on. */
export function printProgress(language: Language): DownloadOptions['progress'] {
  let printedAt = -Infinity;
  return (bytes, total) => {
    if (performance.now() - printedAt < PROGRESS_EVERY_MS) return;
    printedAt = performance.now();
    const amount = total ? `${megabytes(bytes)} / ${megabytes(total)}` : megabytes(bytes);
    print(`${text('Downloading Electron…', '正在下载 Electron…')[language]} ${amount} MB`);
  };
}

const NOT_INSTALLED = refuse(
  'no-electron',
  'This install has no Electron. For the desktop app, use an installer, or run “npm start” in a clone of the project.',
  '此安装不含 Electron。要使用桌面版，请用安装包，或在项目的克隆中运行“npm start”。',
);

function notDownloaded(folder: string, cause: Text): Result<never> {
  const en = [
    `Electron could not be downloaded: ${plain(cause.en)}.`,
    '  For a mirror, set ELECTRON_MIRROR. For a proxy, set ELECTRON_GET_USE_PROXY=1 and HTTPS_PROXY.',
    `  It is tried again when those change, after a day, or if you delete ${failureFile(folder)}`,
    '  “npm start -- --browser” needs no Electron.',
  ];
  const zh = [
    `无法下载 Electron：${plain(cause.zh)}。`,
    '  使用镜像请设置 ELECTRON_MIRROR；使用代理请设置 ELECTRON_GET_USE_PROXY=1 和 HTTPS_PROXY。',
    `  更改这些设置、一天之后，或删除此文件后会重试：${failureFile(folder)}`,
    '  “npm start -- --browser”不需要 Electron。',
  ];
  return refuse('electron-download', en.join('\n'), zh.join('\n'));
}

function isUnpacked(folder: string): boolean {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return true;
  const pathFile = path.join(folder, 'path.txt');
  return fs.existsSync(pathFile) && fs.existsSync(path.join(folder, 'dist', fs.readFileSync(pathFile, 'utf8')));
}

/** Requiring Electron's package unpacks the archive and gives the program's path. A child process hides its output. */
async function unpackAndLocate(folder: string): Promise<string | Text> {
  // Under Rosetta it would otherwise download the archive for the other processor.
  const env = { ...process.env, npm_config_arch: process.arch };
  try {
    const { stdout } = await promisify(execFile)(process.execPath, ['-p', 'require(process.argv[1])', folder], { env });
    return stdout.trim().split('\n').at(-1) ?? '';
  } catch (error) {
    const cause = /^\w*Error\b.*/m.exec(String((error as { stderr?: string }).stderr))?.[0] ?? '?';
    return text(`it could not be unpacked (${cause})`, `无法解压（${cause}）`);
  }
}

/** The path of the program of the Electron package in `folder`, which is downloaded if need be. */
export async function obtainElectron(folder: string, options: Partial<DownloadOptions> = {}): Promise<Result<string>> {
  if (!fs.existsSync(folder)) return NOT_INSTALLED;
  const needsDownload = !isUnpacked(folder);
  const earlier = needsDownload && recentFailure(folder);
  if (earlier) return notDownloaded(folder, earlier);
  const failure = needsDownload ? await fetchArchive(folder, { progress() {}, stallMs: STALL_MS, ...options }) : null;
  const found = failure ?? (await unpackAndLocate(folder));
  if (typeof found === 'string') return ok(found);
  await rememberFailure(folder, found);
  return notDownloaded(folder, found);
}
