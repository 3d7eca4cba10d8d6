import { type Command, Option } from 'commander';
import { FORMATS } from '../../shared/games/gomoku/records/record';
import type { GameName } from '../../shared/games/registry';
import { languageOption } from '../io/options';
import { addGomokuCommands } from './gomoku/commands';
import { type GomokuFlags, gomokuSupport } from './gomoku/support';
import { flipSupport, fourSupport, type JunqiFlags, junqiSupport } from './junqi/support';
import type { GameSupport } from './support';

/* Each game's commands, flags and external engines. The computer players are listed in `shared/games/players.ts`. */

export function addGameCommands(program: Command): void {
  addGomokuCommands(program);

  program
    .command('convert')
    .description('read a Gomoku record or a QQ Junqi replay, and write it to standard output')
    .argument('<file>', 'the record, or - for standard input')
    .addOption(new Option('--to <format>', 'the format to write').choices(['json', ...FORMATS]).makeOptionMandatory())
    .option('--encoding <name>', 'the encoding of the file’s text, such as GBK, Big5 or Shift_JIS')
    .addOption(languageOption())
    .action(async (file, flags) => (await import('./convert')).convertFile(file, flags));
}

export type GameFlags = GomokuFlags & JunqiFlags;

export const GAME_SUPPORT: Record<GameName, GameSupport<GameFlags>> = {
  gomoku: gomokuSupport,
  junqi: junqiSupport,
  flip: flipSupport,
  junqi4: fourSupport,
};
