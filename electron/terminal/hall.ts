import { type Text, text } from '../../shared/base';
import { RunningHall } from '../../shared/features/organiser/running-hall';
import { DEFAULT_SETTINGS } from '../../shared/games/registry';
import { HALL_PORT } from '../../shared/link/address';
import type { HallConfig } from '../../shared/protocol/hall';
import { type ChosenGameFlags, type CommonFlags, settingsOf } from '../flags';
import { giveUp, languageFor } from '../io/output';
import { dataDirOf, hallMachine, machineName } from '../machine/machine';
import { HALL_COMMANDS, runHallCommand } from './hall-commands';
import { joinLines, projectorLines } from './join';
import { Keyboard } from './keyboard';

interface HallFlags extends CommonFlags, ChosenGameFlags, Pick<HallConfig, 'maxUsers' | 'rooms'> {
  registeredOnly?: boolean;
  fixedRooms?: boolean;
}

/** `wuzi hall`. It keeps running when its input ends, as a service has no input. */
export async function runHall(flags: HallFlags): Promise<void> {
  const language = languageFor(flags);
  const chosen = settingsOf(flags);
  if (!chosen.ok) return giveUp(chosen.problem, language);
  const settings = chosen.value ?? DEFAULT_SETTINGS;
  const machine = hallMachine(dataDirOf(flags), flags.bind ?? null);
  const { maxUsers, rooms, name = machineName(), registeredOnly = false } = flags;
  const keyboard = new Keyboard(true);
  const { print } = keyboard;
  const log = (words: Text, date = Date.now()): void => print(`${new Date(date).toISOString()} ${words[language]}`);
  const config = { name, maxUsers, rooms, registeredOnly, roomSettings: flags.fixedRooms ? settings : undefined };
  const ports = flags.port === undefined ? { first: HALL_PORT } : { only: flags.port };
  const opened = await RunningHall.open(machine, config, ports, ({ words, date }) => log(words, date));
  if (!opened.ok) {
    keyboard.close();
    return giveUp(opened.problem, language);
  }
  const running = opened.value;
  await running.allowPhones(flags.phones ?? false);
  const view = running.view();
  const { phones } = view;
  if (phones.problem) {
    keyboard.close();
    await running.stop();
    return giveUp(phones.problem, language);
  }
  const addresses = view.addresses.join(', ');
  log(
    text(
      `${name} is open at ${addresses}. Commands: ${HALL_COMMANDS}`,
      `${name} 已在 ${addresses} 开放。命令：${HALL_COMMANDS}`,
    ),
  );
  for (const line of [...joinLines(phones, language), ...projectorLines(view, language)]) print(line);

  let stopping: Promise<void> | undefined;
  function stop(): Promise<void> {
    keyboard.close();
    stopping ??= running.stop().then((saved) => {
      log(text(`${name} is closed`, `${name} 已关闭`));
      if (!saved.ok) giveUp(saved.problem, language);
    });
    return stopping;
  }

  const hallConsole = { running, settings, say: (line: Text) => print(line[language]), stop };
  process.once('SIGINT', stop).once('SIGTERM', stop);
  // Node resets the ignoring of SIGHUP that nohup sets up, so the signal counts only at a terminal.
  process.on('SIGHUP', () => process.stdin.isTTY && stop());
  process.stdout.on('error', () => {});
  for await (const line of keyboard.lines()) {
    const done = line.trim() ? await runHallCommand(hallConsole, line) : null;
    if (done?.ok === false) print(`! ${done.problem[language]}`);
  }
}
