import * as v from 'valibot';
import {
  ENCODINGS,
  hex,
  Id,
  LANGUAGES,
  type Language,
  languageOf,
  Name,
  parseValue,
  upTo,
  whole,
  words,
} from '../base';
import { Bot, LEVELS } from '../games/bot';
import { MAX_STARS } from '../games/lesson';
import { DEFAULT_SETTINGS, GAME_NAMES, GAMES, type GameName, GameSettings } from '../games/registry';
import { Seat } from '../games/seat';
import { GAME_PORT, HALL_PORT, Port } from '../link/address';
import { HallConfig, USUAL_HALL } from '../protocol/hall';
import type { Store } from '../store/store';
import { MAX_CHAT } from '../table/event';
import { type Player, WISHES } from '../table/header';
import type { Machine } from './machine';

export const MAX_RECENT = 5;
export const MAX_PHRASES = 8;
export const MAX_ENGINES = 20;
export const MAX_SET_UPS = 50;
const MAX_LESSONS = 100;

const list = <Item extends v.GenericSchema>(item: Item, most: number) => v.pipe(v.array(item), v.maxLength(most));
const SetUp = upTo(100);

export const MAX_ANALYSIS_LINES = 10;

/** How many moves an analysis gives, and for how long it searches each position. null is no limit. */
export const AnalysisLimits = v.object({ lines: whole(1, MAX_ANALYSIS_LINES), seconds: v.nullable(whole(1, 86_400)) });

/** Each with its default. Those of `name` and `hall` depend on the machine. */
export const Preferences = v.object({
  name: Name,
  language: v.optional(v.picklist(['system', ...LANGUAGES]), 'system'),
  theme: v.optional(v.picklist(['system', 'light', 'dark']), 'system'),
  sound: v.optional(v.boolean(), true),
  /** A touch on the board aims, and must be confirmed. Otherwise it places the stone at once. */
  touchAims: v.optional(v.boolean(), true),
  moveNumbers: v.optional(v.boolean(), true),
  analysis: v.optional(AnalysisLimits, { lines: 3, seconds: null }),
  listed: v.optional(v.boolean(), true),
  watchable: v.optional(v.boolean(), true),
  /** Browsers on the network may join this player, and this player's hall. */
  phones: v.optional(v.boolean(), false),
  hallPhones: v.optional(v.boolean(), false),
  port: v.optional(Port, GAME_PORT),
  peerPort: v.optional(Port, GAME_PORT),
  /** Which of this machine's addresses to show, while it has it. null for the likeliest. */
  address: v.optional(v.nullable(v.pipe(v.string(), v.ipv4())), null),
  encoding: v.optional(v.picklist(ENCODINGS), 'gbk'),
  wish: v.optional(v.picklist(WISHES), 'either'),
  /** The seat wished for at a table for more than two. null for the first that is free. */
  seat: v.optional(v.nullable(Seat), null),
  game: v.optional(GameSettings, DEFAULT_SETTINGS),
  /** How each of the other games was set when it was last chosen. */
  otherGames: v.optional(list(GameSettings, GAME_NAMES.length), []),
  /** And the side and the computer that were chosen with it, by the game's name. */
  otherChoices: v.optional(v.record(v.picklist(GAME_NAMES), v.object({ wish: v.picklist(WISHES), bot: Bot })), {}),
  bot: v.optional(Bot, { level: 1 }),
  /** The highest level of the computer that the player has beaten, by the game's name. */
  levelsBeaten: v.optional(v.record(v.picklist(GAME_NAMES), Bot.entries.level), {}),
  /** The most stars that each finished lesson has earned, by its id. */
  lessonStars: v.optional(v.pipe(v.record(words(40), whole(1, MAX_STARS)), v.maxEntries(MAX_LESSONS)), {}),
  engines: v.optional(list(upTo(4096), MAX_ENGINES), []),
  recent: v.optional(list(words(300), MAX_RECENT), []),
  /** null for the built-in ones, which follow the language. */
  phrases: v.optional(v.nullable(list(words(MAX_CHAT), MAX_PHRASES)), null),
  /** For a game that begins with setting up: the last arrangement used, and the named ones. */
  setUp: v.optional(v.nullable(SetUp), null),
  savedSetUps: v.optional(list(v.object({ name: Name, setUp: SetUp }), MAX_SET_UPS), []),
  hall: HallConfig,
  /** The player's hall is open. If that is so at start-up, the app died, and opens it again. */
  hallOpen: v.optional(v.boolean(), false),
  /** The port to try first, for a hall whose own folder does not yet say where it last listened. */
  hallPort: v.optional(Port, HALL_PORT),
});
export type Preferences = v.InferOutput<typeof Preferences>;

/** The lowest level above those that the player has beaten in that game. */
export const nextLevel = ({ levelsBeaten }: Preferences, name: GameName): number =>
  Math.min(LEVELS, (levelsBeaten[name] ?? 0) + 1);

/** The changes that choose a game, as it was last set, and remember how the present one is. */
export function choosingGame(preferences: Preferences, name: GameName): Partial<Preferences> {
  const { game, wish, bot, otherGames, otherChoices } = preferences;
  if (name === game.game) return {};
  return {
    game: otherGames.find((other) => other.game === name) ?? GAMES[name].usual,
    ...(otherChoices[name] ?? { wish: 'either', bot: { level: nextLevel(preferences, name) } }),
    otherGames: [game, ...otherGames.filter((other) => other.game !== name && other.game !== game.game)],
    otherChoices: { ...otherChoices, [game.game]: { wish, bot } },
  };
}

const Values = v.record(v.string(), v.unknown());
/** A stored file may have some of its preferences under `later`. That key is read, and never written. */
const Stored = v.object({ id: Id, secret: hex(16), preferences: Values, later: v.optional(Values) });
export const PROFILE_FILE = 'settings.json';
const FILE = { name: PROFILE_FILE, format: 1, schema: Stored };
const Chosen = v.partial(Preferences);
const DEFAULTS = v.parse(v.omit(Preferences, ['name', 'hall']), {});

/** Who the player is and what they like. Command-line flags override preferences for one run, and are never saved. */
export class Profile {
  readonly id: string;
  readonly secret: string;
  private chosen: Partial<Preferences>;
  /** Null after a change. */
  private merged: Preferences | null = null;

  constructor(
    private readonly store: Store,
    private readonly machine: Pick<Machine, 'world' | 'defaultName' | 'locale'>,
    private overrides: Partial<Preferences>,
  ) {
    const { world } = machine;
    const stored = store.load(FILE);
    this.id = stored?.id ?? world.token(8);
    this.secret = stored?.secret ?? world.token(16);
    // Each value is parsed alone, so that a bad one loses neither the others nor the player's identity.
    const choices = Object.entries({ ...stored?.preferences, ...stored?.later }).map(([key, value]) =>
      parseValue(Chosen, { [key]: value }),
    );
    this.chosen = Object.assign({}, ...choices);
    if (choices.includes(null)) store.setAsideDamaged(FILE.name);
    if (!stored || choices.includes(null)) this.change({});
  }

  get preferences(): Preferences {
    const name = this.machine.defaultName;
    this.merged ??= { ...DEFAULTS, name, hall: { name, ...USUAL_HALL }, ...this.chosen, ...this.overrides };
    return this.merged;
  }

  get player(): Player {
    return { id: this.id, name: this.preferences.name };
  }

  get language(): Language {
    const { language } = this.preferences;
    return language === 'system' ? languageOf(this.machine.locale) : language;
  }

  isOverridden(key: keyof Preferences): boolean {
    return this.overrides[key] !== undefined;
  }

  change(changes: Partial<Preferences>): void {
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    this.chosen = { ...this.chosen, ...Object.fromEntries(given) };
    this.overrides = Object.fromEntries(Object.entries(this.overrides).filter(([key]) => !(key in changes)));
    this.merged = null;
    this.store.save(FILE, { id: this.id, secret: this.secret, preferences: this.chosen });
  }
}
