import { Alarm, type Problem, type Time } from '../base';

const KEPT = 20;
const KEPT_LINES = 100;
/** How long the refusal of a request is shown. */
export const BRIEFLY_MS = 6000;

/** `unsent` are the chat lines that were refused for this reason, each with the id of the notice that first had it. */
export type Notice = Problem & { id: number; unsent: { id: number; text: string }[] };

/** How long a notice holds. With neither, it stays until the player dismisses it. */
interface NoticeLife {
  ms?: number;
  holds?(): boolean;
}

/** Problems that are not the answer to a call. Each is shown until it times out, stops applying or is dismissed. */
export class Notices {
  private shown: { notice: Notice; until: number; holds?(): boolean }[] = [];
  private count = 0;
  private readonly expiry: Alarm;

  constructor(
    private readonly time: Time,
    private readonly changed: () => void,
  ) {
    this.expiry = new Alarm(time, () => this.prune());
  }

  get list(): Notice[] {
    return this.shown.map(({ notice }) => notice);
  }

  /** Replaces any earlier notice with the same words, and keeps that one's unsent chat lines. */
  report(problem: Problem, { ms = Infinity, holds }: NoticeLife = {}, unsentLine?: string): void {
    const id = ++this.count;
    const earlier = this.shown.find(({ notice }) => notice.en === problem.en);
    const added = unsentLine ? [{ id, text: unsentLine }] : [];
    const unsent = [...(earlier?.notice.unsent ?? []), ...added].slice(-KEPT_LINES);
    const others = this.shown.filter((each) => each !== earlier).slice(1 - KEPT);
    this.show([...others, { notice: { ...problem, id, unsent }, until: this.time.now() + ms, holds }]);
  }

  dismiss(id: number): void {
    this.show(this.shown.filter(({ notice }) => notice.id !== id));
  }

  /** Takes down those that no longer hold. */
  prune(): void {
    const now = this.time.now();
    const holding = this.shown.filter(({ until, holds }) => until > now + 1 && (holds?.() ?? true));
    if (holding.length < this.shown.length) this.show(holding);
  }

  private show(shown: Notices['shown']): void {
    this.shown = shown;
    this.expiry.set(Math.min(...shown.map(({ until }) => until)));
    this.changed();
  }
}
