import { DONE, type Result, refuse, type World } from '../base';
import type { Link } from '../link/link';
import { type BoardFrame, type Counts, isFree, type Shown } from '../protocol/show';
import type { Peer } from './peer';

export const MOVED_ON = refuse('stale', 'The board has changed meanwhile.', '棋盘已经变了。');
export const POINT_TAKEN = refuse('occupied', 'That point is taken.', '这个点已有棋子。');
const TOO_LATE = refuse('too-late', 'That question takes no more answers.', '这个问题已经不能再回答了。');
const NOT_ASKING = refuse('not-asking', 'No question is being asked.', '现在没有提问。');

/** Someone who may see the board now. One who has no `pupil`, such as a projector, is not asked. */
export interface Onlooker {
  peer: Peer<Link>;
  /** The key outlasts a link, and so keeps their answer through a sleep. */
  pupil?: { key: string; name: string };
}

interface OpenQuestion {
  text: string;
  /** By key. */
  answers: Map<string, string>;
  isRevealed: boolean;
}

/**
 * A board on show. Nothing is queued for an onlooker: each is sent how things stand whenever that has changed and their
 * link has room, so one who comes late or wakes up needs nothing more.
 */
export class Showing {
  private frame: BoardFrame | null = null;
  private question: OpenQuestion | null = null;
  private call = '';
  private revision = 0;
  /** What each peer that has a board was last sent. */
  private readonly told = new Map<Peer<Link>, string>();

  constructor(
    private readonly world: Pick<World, 'token'>,
    private readonly onlookers: () => Onlooker[],
  ) {}

  /** While the class thinks, the board stays as it was, so that whoever shows it cannot give the answer away. */
  get isHeld(): boolean {
    return this.question?.isRevealed === false;
  }

  /** What whoever shows it sees: the counts at any time, and who has yet to answer. */
  view() {
    if (!this.frame) return null;
    const onlookers = this.onlookers();
    const shown = this.shownToAll(this.frame, onlookers);
    const pupils = onlookers.flatMap(({ pupil }) => pupil ?? []);
    const thinking = pupils.filter(({ key }) => !this.question?.answers.has(key)).map(({ name }) => name);
    return { ...shown, counts: this.counts, pupils: pupils.length, thinking };
  }

  /** Not to be called while the board `isHeld`. A change of position ends a question whose answers were shown. */
  show(frame: BoardFrame): void {
    if (JSON.stringify(frame) === JSON.stringify(this.frame)) return;
    if (!this.frame) this.call = this.world.token(4);
    if (JSON.stringify(frame.line) !== JSON.stringify(this.frame?.line)) this.question = null;
    this.frame = frame;
    this.revise();
  }

  /** Brings back those who have closed the board. */
  callBack(): void {
    this.call = this.world.token(4);
    this.revise();
  }

  stop(): void {
    this.frame = null;
    this.question = null;
    this.flush();
  }

  /** Asks afresh, or with null stops asking. */
  ask(text: string | null): void {
    this.question = text === null ? null : { text, answers: new Map(), isRevealed: false };
    if (this.question) this.callBack();
    else this.revise();
  }

  reword(text: string): Result<null> {
    if (!this.question) return NOT_ASKING;
    this.question.text = text;
    this.flush();
    return DONE;
  }

  reveal(): Result<null> {
    if (!this.question) return NOT_ASKING;
    this.question.isRevealed = true;
    this.revise();
    return DONE;
  }

  /** Only the pupil is told at once. The others hear the new count at the next `flush`. */
  answer(peer: Peer<Link>, revision: number, point: string): Result<null> {
    const { frame, question } = this;
    const onlookers = this.onlookers();
    const asked = onlookers.find((each) => each.peer === peer);
    if (!frame || !question || !asked?.pupil || question.isRevealed || !this.isCurrent(revision)) return TOO_LATE;
    if (!isFree(frame.line, point)) return POINT_TAKEN;
    question.answers.set(asked.pupil.key, point);
    this.tell(peer, this.withOwnAnswer(this.shownToAll(frame, onlookers), asked));
    return DONE;
  }

  isCurrent(revision: number): boolean {
    return revision === this.revision;
  }

  /** Brings every onlooker up to date, and takes the board from anyone who no longer is one. */
  flush(): void {
    const onlookers = this.frame ? this.onlookers() : [];
    const common = this.frame && this.shownToAll(this.frame, onlookers);
    const former = new Set(this.told.keys());
    for (const onlooker of onlookers) {
      former.delete(onlooker.peer);
      this.tell(onlooker.peer, common && this.withOwnAnswer(common, onlooker));
    }
    for (const peer of former) this.tell(peer, null);
  }

  private get counts(): Counts {
    const counts = new Map<string, number>();
    for (const point of this.question?.answers.values() ?? []) counts.set(point, (counts.get(point) ?? 0) + 1);
    // Ties go by the point's name, as the order in which answers came could tell whose they are.
    return [...counts].sort(([one, many], [other, more]) => more - many || (one < other ? -1 : 1));
  }

  private shownToAll(frame: BoardFrame, onlookers: Onlooker[]): Shown {
    const { question, call, revision } = this;
    if (!question) return { call, revision, frame, question };
    const { text, answers, isRevealed } = question;
    const silent = onlookers.filter(({ pupil }) => pupil && !answers.has(pupil.key));
    const tally = { answered: answers.size, asked: answers.size + silent.length };
    return { call, revision, frame, question: { text, ...tally, counts: isRevealed ? this.counts : null, mine: null } };
  }

  private withOwnAnswer(shown: Shown, { pupil }: Onlooker): Shown {
    const mine = (pupil && this.question?.answers.get(pupil.key)) ?? null;
    return shown.question ? { ...shown, question: { ...shown.question, mine } } : shown;
  }

  private revise(): void {
    this.revision++;
    this.flush();
  }

  private tell(peer: Peer<Link>, shown: Shown | null): void {
    const state = shown && `${shown.revision} ${JSON.stringify(shown.question)}`;
    if (!peer.isOpen) this.told.delete(peer);
    if (state === (this.told.get(peer) ?? null) || !peer.hasRoom || !peer.channel.isUp) return;
    if (state) this.told.set(peer, state);
    else this.told.delete(peer);
    peer.send({ verb: 'Show', shown });
  }
}
