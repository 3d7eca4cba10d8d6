import { Command, Option } from 'commander';
import { version } from '../package.json';
import { type Language, plain } from '../shared/base/text';
import { FORMATS, type Format } from '../shared/games/gomoku/records/record';
import { MAX_ROOMS, MAX_USERS, USUAL_HALL } from '../shared/protocol/hall';
import { languageOption, wholeNumber, withPlaceFlags, withPlayFlags } from './cli/flags';

/* The `wuzi` command. Each subcommand is loaded only when it runs, which keeps start-up short. */

async function convertFile(file: string, flags: { to: 'json' | Format; lang?: Language }): Promise<void> {
  const [{ convert }, { giveUp, languageFor, warn }] = await Promise.all([
    import('./records/convert'),
    import('./cli/output'),
  ]);
  const converted = await convert(file, flags.to);
  if (!converted.ok) return giveUp(converted.problem, languageFor(flags));
  for (const note of converted.value.notes) warn(note[languageFor(flags)]);
  process.stdout.on('error', () => {}).write(converted.value.output);
}

/** A flag before the command belongs to the window, and would be dropped without a word. */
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
  .action(async (file, flags) => (await import('./cli/window')).openWindow(file, flags));

withPlayFlags(program.command('play'))
  .description('play in the terminal; with no --peer, --hall or --computer, wait for an invitation')
  .option('--json', 'print the state as one JSON object a line')
  .action(async (flags) => (await import('./terminal/play')).play(flags));

withPlaceFlags(program.command('hall'))
  .description('run a hall with no window')
  .option('--max-users <n>', 'the most users, spectators included', wholeNumber(2, MAX_USERS), USUAL_HALL.maxUsers)
  .option('--rooms <n>', 'the number of rooms', wholeNumber(1, MAX_ROOMS), USUAL_HALL.rooms)
  .option('--registered-only', 'let in only those who register a password')
  .action(async (flags) => (await import('./terminal/hall')).runHall(flags));

program
  .command('engine')
  .description('the computer player, speaking the Gomocup protocol on standard input and output')
  .action(async () => {
    await (await import('./gomocup/serve')).serveGomocup(process.stdin, process.stdout);
    process.stdin.destroy();
  });

program
  .command('convert')
  .description('read a Gomoku record in any supported format, and write it to standard output')
  .argument('<file>', 'the record, or - for standard input')
  .addOption(new Option('--to <format>', 'the format to write').choices(['json', ...FORMATS]).makeOptionMandatory())
  .addOption(languageOption())
  .action(convertFile);

void program.parseAsync();
