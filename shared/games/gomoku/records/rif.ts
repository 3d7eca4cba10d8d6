import { type Failure, ok, type Result } from '../../../base/result';
import { text } from '../../../base/text';
import { USUAL_SIZE } from '../board';
import type { GameInfo } from '../tree/collection';
import type { ReadingBuilder } from './builder';
import type { GameDraft } from './draft';
import { playAll } from './points';
import { commentFrom, dateFrom, nameFrom, ruleFrom } from './values';
import { XmlLimits } from './xml-limits';

/* RenjuNet's database: XML that lists rules, players and tournaments, then games that refer to them by id. */

type Attributes = Partial<Record<string, string>>;

export interface XmlVisitor {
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
/** Of each list. */
const MAX_LISTED = 500_000;
/** By Black's score. */
const WINNERS = new Map<string | undefined, GameInfo['winner']>([
  ['1', 'black'],
  ['0.5', 'draw'],
  ['0', 'white'],
]);
/** These have no property in SGF, and are kept as the game's comment. */
const KEPT_AS_TEXT = ['swap', 'alt', 'btime', 'wtime'];

const CUT_SHORT = text('The database ends early, so later games may be missing.', '数据库不完整，其后的对局可能缺失。');

export const isRif = (head: string): boolean => /^\s*</.test(head) && /<database[\s>]/.test(head);

class DatabaseReader implements XmlVisitor {
  isWhole = false;
  readonly limits = new XmlLimits();
  private readonly rules = new Map<string | undefined, { name: string; category: string }>();
  private readonly players = new Map<string | undefined, { name: string; nativeName: string }>();
  private readonly tournaments = new Map<string | undefined, { name: string; date: string | null }>();
  private entry: Entry | null = null;
  private field: 'move' | 'info' | null = null;

  constructor(private readonly builder: ReadingBuilder) {}

  open(tag: string, attributes: Attributes): void {
    this.limits.open(tag);
    if (!this.entry || tag === 'game') this.limits.endStretch();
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
    this.limits.close();
    this.field = null;
    if (tag === 'game') this.endGame();
    if (!this.entry) this.limits.endStretch();
    if (tag === 'database') this.isWhole = true;
  }

  private endGame(): void {
    if (!this.entry) return;
    const draft = this.builder.start(USUAL_SIZE);
    this.setInfo(draft, this.entry.attributes);
    this.builder.add(this.readGame(draft, this.entry), draft.info.players);
    this.entry = null;
  }

  private readGame(draft: GameDraft, { move, info }: Entry): Result<GameDraft> {
    const comment = commentFrom(info).trim();
    if (comment) this.builder.setDetails(draft.root, { comment });
    return playAll(draft, move) ?? ok(draft.finish());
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
    const failure = reader.limits.afterPiece(PIECE_CHARACTERS);
    if (failure && !builder.isStoredEarlier) return failure;
  }
  if (!reader.isWhole) builder.addNote(CUT_SHORT);
  return null;
}
