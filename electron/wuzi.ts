import { Command } from 'commander';
import { version } from '../package.json';
import { plain } from '../shared/base';
import { MAX_ROOMS, MAX_USERS, USUAL_HALL } from '../shared/protocol/hall';
import { withCommonFlags, withGameFlags, withPlayFlags } from './flags';
import { addGameCommands } from './games/registry';
import { wholeNumber } from './io/options';

/* The `wuzi` command. Each subcommand is loaded only when it runs, which keeps start-up short. */

/** A flag before a subcommand is parsed as one of plain `wuzi`, and the subcommand would silently ignore it. */
function refuseEarlyFlags(window: Command, command: Command): void {
  const early = window.options.find((option) => window.getOptionValueSource(option.attributeName()) === 'cli');
  if (early) window.error(`${early.long} must come after '${command.name()}'`);
}

const program = new Command('wuzi')
  .description('Gomoku and Junqi with people on your network. With no command, opens the window.')
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .hook('preSubcommand', refuseEarlyFlags)
  .configureOutput({
    outputError: (message, write) => write(`wuzi: ${plain(message.replace(/^error: /, '')).trim()}\n`),
  });

withPlayFlags(program)
  .argument('[record]', 'a game record to open')
  .option('--browser', 'open in a browser tab instead of a window')
  .action(async (file, flags) => (await import('./launcher')).openWindow(file, flags));

withPlayFlags(program.command('play'))
  .description('play in the terminal; with no --peer, --hall or --computer, wait for an invitation')
  .option('--json', 'print the state as one JSON object a line')
  .action(async (flags) => (await import('./terminal/play')).play(flags));

withGameFlags(withCommonFlags(program.command('hall')))
  .description('run a hall with no window; the game flags are its tournaments’ settings')
  .option('--max-users <n>', 'the most users, spectators included', wholeNumber(2, MAX_USERS), USUAL_HALL.maxUsers)
  .option('--rooms <n>', 'the number of rooms', wholeNumber(1, MAX_ROOMS), USUAL_HALL.rooms)
  .option('--registered-only', 'let in only those who register a password')
  .option('--fixed-rooms', 'make free rooms play by the game flags too')
  .action(async (flags) => (await import('./terminal/hall')).runHall(flags));

addGameCommands(program);

void program.parseAsync();
