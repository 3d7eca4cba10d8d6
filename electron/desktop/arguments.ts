import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { type PlayFlags, withPlayFlags } from '../flags';

/** A Linux desktop may name the file that was double-clicked by its URL. */
function asFile(operand: string): string[] {
  try {
    const file = operand.startsWith('file://') ? fileURLToPath(operand) : operand;
    return fs.statSync(file).isFile() ? [file] : [];
  } catch {
    return [];
  }
}

/**
 * Chromium's own switches share the command line, so unknown flags pass. The first `--` only tells Electron to stop
 * parsing. Throws a `CommanderError` for a bad value, and after printing help.
 */
export function readArguments(argv: string[]): { flags: PlayFlags; files: string[] } {
  const command = withPlayFlags(new Command('Wuzi')).allowUnknownOption().allowExcessArguments().exitOverride();
  const divider = argv.indexOf('--');
  const ours = argv.filter((_, index) => index !== divider);
  command.parse(ours, { from: 'user' });
  return { flags: command.opts(), files: command.args.flatMap(asFile) };
}

/** Electron runs natively in a Wayland session, unless it is told to use X11. Wayland lets no app place a window. */
export const isOnWayland = ({ XDG_SESSION_TYPE }: NodeJS.ProcessEnv, argv: string[]): boolean =>
  XDG_SESSION_TYPE === 'wayland' && !argv.includes('--ozone-platform=x11');
