/* Ends with a plain message on a Node that the build's tools do not install on. Any old Node must parse this file. */
import fs from 'node:fs';

const { engines } = JSON.parse(fs.readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const [major, minor] = process.versions.node.split('.').map(Number);

/** @param {string} range `^20.19.0` or `>=22.12.0` */
function allows(range) {
  const [leastMajor, leastMinor] = range.replace(/^\D+/, '').split('.').map(Number);
  return major === leastMajor ? minor >= leastMinor : major > leastMajor && range.startsWith('>=');
}

if (!engines.node.split(' || ').some(allows)) {
  console.error(`Wuzi needs Node 22.12 or later, or Node 20 from 20.19 on, and this is Node ${process.versions.node}.`);
  console.error('Install a newer one from https://nodejs.org, and run the same command again.');
  console.error(`Wuzi 需要 Node 22.12 或更新版本，或 20.19 起的 Node 20；当前是 Node ${process.versions.node}。`);
  console.error('请从 https://nodejs.org 安装新版本，再运行同一条命令。');
  process.exit(1);
}
