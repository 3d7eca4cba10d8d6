import { type LogLine, RunningHall } from '../../shared/app/running-hall';
import { ok, type Result, refuse } from '../../shared/base/result';
import { text } from '../../shared/base/text';
import type { HallConfig } from '../../shared/protocol/hall';
import type { PlaceFlags } from '../cli/flags';
import { giveUp, languageFor } from '../io/output';
import { diskAt } from '../machine/disk';
import { lockFolder } from '../machine/lock';
import { hallFolder, machineName, usualDataDir } from '../machine/machine';
import { realNet } from '../machine/net';
import { realWorld } from '../machine/world';
import { joinLines } from './join';
import { Keyboard } from './keyboard';

const COMMANDS = 'list · remove NAME · reset NAME PASSWORD · stop';

export type HallFlags = PlaceFlags & Pick<HallConfig, 'maxUsers' | 'rooms'> & { registeredOnly?: boolean };

/** `wuzi hall`. It keeps running when its input ends, as a service has no input. */
export async function runHall(flags: HallFlags): Promise<void> {
  const language = languageFor(flags);
  const folder = hallFolder(flags.dataDir ?? usualDataDir());
  const machine = {
    world: realWorld,
    net: realNet(flags.bind ?? null),
    hallDisk: diskAt(folder),
    lockHall: () => lockFolder(folder),
  };
  const { maxUsers, rooms, name = machineName(), registeredOnly = false } = flags;
  const keyboard = new Keyboard(true);
  const { print } = keyboard;
  const log = ({ date, words }: Omit<LogLine, 'order'>): void =>
    print(`${new Date(date).toISOString()} ${words[language]}`);
  const opened = await RunningHall.open(machine, { name, maxUsers, rooms, registeredOnly }, flags.port, log);
  if (!opened.ok) {
    keyboard.close();
    return giveUp(opened.problem, language);
  }
  const open = opened.value;
  await open.allowPhones(flags.phones ?? false);
  const { phones } = open.view();
  if (phones.problem) {
    keyboard.close();
    await open.stop();
    return giveUp(phones.problem, language);
  }
  const addresses = open.view().addresses.join(', ');
  log({
    date: Date.now(),
    words: text(
      `${name} is open at ${addresses}. Commands: ${COMMANDS}`,
      `${name} 已在 ${addresses} 开放。命令：${COMMANDS}`,
    ),
  });
  for (const line of joinLines(phones, language)) print(line);

  let stopping: Promise<void> | undefined;
  function stop(): Promise<void> {
    keyboard.close();
    stopping ??= open.stop().then(() => log({ date: Date.now(), words: text(`${name} is closed`, `${name} 已关闭`) }));
    return stopping;
  }

  async function runCommand(line: string): Promise<Result<unknown>> {
    const [command, ...words] = line.trim().split(/\s+/);
    if (command === 'stop') return ok(await stop());
    if (command === 'remove') return open.hall.remove(words.join(' '));
    if (command === 'reset' && words.length > 1)
      return open.hall.resetPassword(words.slice(0, -1).join(' '), words[words.length - 1]);
    if (command !== 'list') return refuse('unknown-command', `Commands: ${COMMANDS}`, `命令：${COMMANDS}`);
    const { users } = open.view();
    print(text(`${users.length} of ${maxUsers} users`, `用户 ${users.length} / ${maxUsers}`)[language]);
    for (const { name, address, room } of users) {
      const place = room === null ? text('lobby', '大厅') : text(`room ${room}`, `${room} 号房间`);
      print(`  ${name}  ${address ?? text('away', '已离线')[language]}  ${place[language]}`);
    }
    return ok(null);
  }

  process.once('SIGINT', stop).once('SIGTERM', stop);
  // Node resets the ignoring of SIGHUP that nohup sets up, so the signal counts only at a terminal.
  process.on('SIGHUP', () => process.stdin.isTTY && stop());
  process.stdout.on('error', () => {});
  for await (const line of keyboard.lines()) {
    const done = line.trim() ? await runCommand(line) : ok(null);
    if (!done.ok) print(`! ${done.problem[language]}`);
  }
}
