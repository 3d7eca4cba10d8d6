import { type Language, MAX_NAME, type Text, text, tidy } from '../base';
import { hash } from '../base/hash';
import { type Bot, LEVELS } from '../games/bot';
import { GAME_NAMES, GAMES, type GameName, hasHandicap, isPractice } from '../games/registry';
import { opposite } from '../games/seat';
import type { Address } from '../link/address';
import { type Header, HOST, MODE_RULES, type Player } from '../table/header';
import type { TableView } from '../table/view';

/** A player who has no profile of their own. The same one has the same id, so History can keep a score. */
const standIn = (identity: string, name: string): Player => ({ id: hash(identity).slice(0, 16), name });

export const classicPlayer = ({ host }: Address): Player => standIn(`classic ${host}`, host);

export const secondPlayer = (language: Language): Player =>
  standIn('screen', text('Second player', '第二位玩家')[language]);

export const computerName = (level: number): Text => text(`Computer ${level}`, `电脑 ${level} 级`);

export function computerPlayer(game: GameName, bot: Bot, language: Language): Player {
  const engine = tidy(bot.engine?.split(/[\\/]/).at(-1) ?? '', MAX_NAME);
  const name = engine || computerName(bot.level)[language];
  return standIn(`computer ${game} ${bot.engine ?? bot.level}`, name);
}

interface Computer {
  game: GameName;
  level: number;
  player: Player;
}

const computers: Partial<Record<Language, Computer[]>> = {};

function computerWith(id: string, language: Language): Computer | undefined {
  computers[language] ??= GAME_NAMES.flatMap((game) =>
    Array.from({ length: LEVELS }, (_, below) => ({
      game,
      level: below + 1,
      player: computerPlayer(game, { level: below + 1 }, language),
    })),
  );
  return computers[language].find(({ player }) => player.id === id);
}

export const isComputer = (id: string): boolean => computerWith(id, 'en') !== undefined;

/** The level of the built-in computer in a game against it, or null in any other game. */
export function levelIn({ mode, players }: Header): number | null {
  if (!MODE_RULES[mode].hasBot) return null;
  return computerWith(players[opposite(HOST)].id, 'en')?.level ?? null;
}

/** The level that the player has just beaten. Practice, a handicap and a game that the computer played for them do not count. */
export function levelBeaten(table: Pick<TableView, 'header' | 'outcome' | 'automated'>): number | null {
  const { header, outcome, automated } = table;
  const isFairWin = outcome?.winners.includes(HOST) && !automated[HOST];
  return isFairWin && !isPractice(header.settings) && !hasHandicap(header.settings) ? levelIn(header) : null;
}

/** A journal stores the computer's name in the language that was set then. This gives it in the present language. */
export const translated = <P extends Player>(player: P, language: Language): P => ({
  ...player,
  ...computerWith(player.id, language)?.player,
});

/** Each game has computers of its own, so a list that mixes games names a computer with its game. */
export function nameAcrossGames({ id, name }: Player, language: Language): string {
  const computer = computerWith(id, language);
  return computer ? `${computer.player.name} · ${GAMES[computer.game].rules.name[language]}` : name;
}

/** A player who has the computer play for them is named as the computer too. */
export function translatedTable(table: TableView, language: Language): TableView {
  const players = table.header.players.map((player, seat) => {
    const { id, name } = translated(player, language);
    return { id, name: table.automated[seat] ? text(`Computer (${name})`, `电脑（${name}）`)[language] : name };
  });
  return { ...table, header: { ...table.header, players } };
}
