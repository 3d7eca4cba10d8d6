import { type Failure, refuse, text } from '../../../base';
import { USUAL_SIZE } from '../board';
import type { GameInfo } from '../tree/collection';
import type { ReadingBuilder } from './builder';
import type { GameDraft } from './draft';
import { playAll } from './moves';
import { commentFrom, dateFrom, nameFrom, ruleFrom } from './values';

/* RenjuNet's database: XML that lists rules, players and tournaments, then games that refer to them by id. */

// An XML parser keeps every open element and every name, and uses many bytes for each character of a tag. Without these
// limits, a few kilobytes of gzip could take gigabytes. RenjuNet's database is four deep, and has some twenty names.

const MAX_DEPTH = 100;
const MAX_NAMES = 100;
const MAX_NAME_CHARACTERS = 1000;
const MAX_ELEMENTS = 5_000_000;
const MAX_BUFFERED_CHARACTERS = 100_000;

const TOO_DEEP = refuse(
  'too-deep',
  `XML elements nest more than ${MAX_DEPTH} deep.`,
  `XML 元素嵌套超过 ${MAX_DEPTH} 层。`,
);
const TOO_MANY_NAMES = refuse(
  'too-large',
  `XML may have ${MAX_NAMES} kinds of element at most, with names of up to ${MAX_NAME_CHARACTERS} characters.`,
  `XML 最多 ${MAX_NAMES} 种元素，每个名称最多 ${MAX_NAME_CHARACTERS} 个字符。`,
);
const TOO_MANY_ELEMENTS = refuse(
  'too-large',
  `XML may have ${MAX_ELEMENTS} elements at most.`,
  `XML 最多 ${MAX_ELEMENTS} 个元素。`,
);
const TOO_LONG = refuse(
  'too-long',
  `In XML, one game, tag, text or comment may have ${MAX_BUFFERED_CHARACTERS} characters at most.`,
  `XML 中的一局、一个标签、一段文字或注释最多 ${MAX_BUFFERED_CHARACTERS} 个字符。`,
);

type Attributes = Partial<Record<string, string>>;

interface XmlVisitor {
  open(name: string, attributes: Attributes): void;
  text(words: string): void;
  close(name: string): void;
}

/** Starts a parser that goes on past faults. It is given the text piece by piece. */
export type XmlParser = (visitor: XmlVisitor) => (piece: string) => void;

interface Entry {
  attributes: Attributes;
  move: string;
  info: string;
}

const PIECE_CHARACTERS = 65_536;
/** The most rules, players or tournaments that are remembered. */
const MAX_LISTED = 500_000;
/** The winner for each value of `bresult`, which is Black's score. */
const WINNERS = new Map<string | undefined, GameInfo['winner']>([
  ['1', 'black'],
  ['0.5', 'draw'],
  ['0', 'white'],
]);
/** These attributes have no property in SGF, and are kept as the game's comment. */
const KEPT_AS_TEXT = ['swap', 'alt', 'btime', 'wtime'];

const CUT_SHORT = text('The database ends early, so later games may be missing.', '数据库不完整，其后的对局可能缺失。');

export const isRif = (head: string): boolean => /^\s*</.test(head) && /<database[\s>]/.test(head);

class DatabaseReader implements XmlVisitor {
  isWhole = false;
  /** The first limit that the XML has exceeded. */
  failure: Failure | null = null;
  /** Characters since the last tag outside a game, which the parser may still hold. It grows after each whole piece. */
  bufferedCharacters = 0;
  private depth = 0;
  private elements = 0;
  private readonly names = new Set<string>();
  private readonly rules = new Map<string | undefined, { name: string; category: string }>();
  private readonly players = new Map<string | undefined, { name: string; nativeName: string }>();
  private readonly tournaments = new Map<string | undefined, { name: string; date: string | null }>();
  private entry: Entry | null = null;
  private field: 'move' | 'info' | null = null;

  constructor(private readonly builder: ReadingBuilder) {}

  open(tag: string, attributes: Attributes): void {
    this.countElement(tag);
    if (!this.entry || tag === 'game') this.bufferedCharacters = 0;
    this.field = tag === 'move' || tag === 'info' ? tag : null;
    if (tag === 'game') {
      this.endGame();
      this.entry = { attributes, move: '', info: '' };
    }
    if (this.entry) return;
    const { id, name = '', surname = '', native_name = '', category = '', start = '' } = attributes;
    const list = <T>(map: Map<string | undefined, T>, item: T) => id && map.size < MAX_LISTED && map.set(id, item);
    if (tag === 'rule') list(this.rules, { name: nameFrom(name), category: nameFrom(category) });
    if (tag === 'player')
      list(this.players, { name: nameFrom(`${name} ${surname}`), nativeName: nameFrom(native_name) });
    if (tag === 'tournament') list(this.tournaments, { name: nameFrom(name), date: dateFrom(start) });
  }

  text(words: string): void {
    if (this.entry && this.field) this.entry[this.field] += words;
  }

  close(tag: string): void {
    this.depth--;
    this.field = null;
    if (tag === 'game') this.endGame();
    if (!this.entry) this.bufferedCharacters = 0;
    if (tag === 'database') this.isWhole = true;
  }

  private countElement(name: string): void {
    this.names.add(name);
    if (++this.depth > MAX_DEPTH) this.failure ??= TOO_DEEP;
    if (++this.elements > MAX_ELEMENTS) this.failure ??= TOO_MANY_ELEMENTS;
    if (this.names.size > MAX_NAMES || name.length > MAX_NAME_CHARACTERS) this.failure ??= TOO_MANY_NAMES;
  }

  private endGame(): void {
    if (!this.entry) return;
    const draft = this.builder.start(USUAL_SIZE);
    this.setInfo(draft, this.entry.attributes);
    const comment = commentFrom(this.entry.info).trim();
    if (comment) this.builder.setDetails(draft.root, { comment });
    this.builder.add(playAll(draft, this.entry.move) ?? draft.finish(), draft.info.players);
    this.entry = null;
  }

  private setInfo(draft: GameDraft, attributes: Attributes): void {
    const { info } = draft;
    const [black, white] = [this.players.get(attributes.black), this.players.get(attributes.white)];
    const tournament = this.tournaments.get(attributes.tournament);
    const rule = this.rules.get(attributes.rule);
    if (rule?.category === '1') draft.setRule('renju');
    if (rule?.category === '2') draft.setRule('standard');
    info.players = { black: black?.name ?? '', white: white?.name ?? '' };
    info.winner = WINNERS.get(attributes.bresult) ?? null;
    info.event = tournament?.name ?? '';
    info.date = tournament?.date ?? null;
    const remarks = KEPT_AS_TEXT.filter((name) => attributes[name]).map((name) => `${name}: ${attributes[name]}`);
    const nameTellsRule = rule !== undefined && ruleFrom(rule.name) === info.rule;
    if (rule?.name && !nameTellsRule) remarks.push(`rule: ${rule.name}`);
    const properties = {
      RU: nameTellsRule ? rule.name : '',
      RO: nameFrom(attributes.round ?? ''),
      NB: black?.nativeName,
      NW: white?.nativeName,
      GC: commentFrom(remarks.join('\n')),
    };
    for (const [name, value] of Object.entries(properties)) if (value) info.properties[name] = value;
  }
}

/** A failure refuses the whole file. */
export function parseRif(builder: ReadingBuilder, source: string, parseXml: XmlParser): Failure | null {
  const reader = new DatabaseReader(builder);
  const write = parseXml(reader);
  for (let start = 0; start < source.length && !builder.isOverfull; start += PIECE_CHARACTERS) {
    builder.progress(start / source.length);
    write(source.slice(start, start + PIECE_CHARACTERS));
    if (reader.bufferedCharacters > MAX_BUFFERED_CHARACTERS) reader.failure ??= TOO_LONG;
    if (reader.failure && !builder.isStoredEarlier) return reader.failure;
    reader.bufferedCharacters += PIECE_CHARACTERS;
  }
  if (!reader.isWhole) builder.addNote(CUT_SHORT);
  return null;
}
