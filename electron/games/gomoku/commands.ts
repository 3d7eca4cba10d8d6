import type { Command } from 'commander';
import { builtText } from '../../built';
import { languageOption, wholeNumber } from '../../io/options';

async function runEngine({ threads }: { threads: number }): Promise<void> {
  const { HelperThreads } = await import('./helper-threads');
  const { serveGomocup } = await import('./gomocup/serve');
  await serveGomocup(process.stdin, process.stdout, new HelperThreads(threads - 1, builtText('worker-helper.cjs')));
  process.stdin.destroy();
}

/** `wuzi engine` and `wuzi solve`. Each loads its code only when it runs. */
export function addGomokuCommands(program: Command): void {
  program
    .command('engine')
    .description('the computer player, speaking the Gomocup protocol on standard input and output')
    .option('--threads <n>', 'how many threads search', wholeNumber(1, 64), 1)
    .action(runEngine);

  program
    .command('solve')
    .description('look for a forced win in the final position of each Gomoku game of a record')
    .argument('<file>', 'the record, or - for standard input')
    .option('--fours', 'allow only continuous fours')
    .option('--ms <n>', 'the most milliseconds for each position', wholeNumber(1, 3_600_000), 5000)
    .addOption(languageOption())
    .action(async (file, flags) => (await import('./solve')).solveFile(file, flags));
}
