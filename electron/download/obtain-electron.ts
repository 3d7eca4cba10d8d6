import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { ok, type Result, refuse } from '../../shared/base/result';
import { plain, type Text, text } from '../../shared/base/text';
import { type DownloadOptions, fetchArchive } from './fetch-archive';
import { failureFile, recentFailure, rememberFailure } from './last-failure';

const STALL_MS = 15_000;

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

/** Electron's package unpacks the archive when first asked for its path, here in a child that keeps it quiet. */
async function askPackage(folder: string): Promise<string | Text> {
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
  const found = failure ?? (await askPackage(folder));
  if (typeof found === 'string') return ok(found);
  await rememberFailure(folder, found);
  return notDownloaded(folder, found);
}
