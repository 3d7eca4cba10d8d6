import { vi } from 'vitest';
import type { RunOptions } from '../../shared/app/app';
import type { AnswerOf, ArgumentOf } from '../../shared/app/feature';
import type { Preferences } from '../../shared/app/preferences';
import type { Result } from '../../shared/base/result';
import { createApp, type FullApp, type FullCalls, type FullState } from '../../shared/features/all';
import type { ScannedLink } from '../../shared/link/scanned-link';
import type { OfferKind } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import type { Host } from './lan';
import { Process } from './process';

type CallName = keyof FullCalls;
type Argument<Name extends CallName> = ArgumentOf<FullCalls[Name]>;
type Answer<Name extends CallName> = AnswerOf<FullCalls[Name]>;

/** Somebody with a copy of Wuzi, who knows only what its bridge has published. */
export class Person {
  machine!: Process;
  app!: FullApp;
  state!: FullState;
  onState: (state: FullState) => void = () => {};

  constructor(
    readonly host: Host,
    readonly name: string,
    private readonly overrides: Partial<Preferences> = {},
  ) {}

  get address(): string {
    return `${this.host.ip}:${this.state.network.port}`;
  }

  get link(): string | undefined {
    return this.state.session?.link;
  }

  get fault(): string | undefined {
    return this.state.session?.fault?.code;
  }

  get table(): TableView {
    const table = this.state.session?.table;
    if (!table) throw new Error(`${this.name} is not at a table`);
    return table;
  }

  get isPlaying(): boolean {
    return this.link === 'connected' && !!this.state.session?.table;
  }

  get moves(): string[] {
    return this.state.session?.table?.steps.map(({ text }) => text) ?? [];
  }

  get chat(): string[] {
    return this.state.session?.chat.flatMap((entry) => (entry.kind === 'talk' ? entry.text : [])) ?? [];
  }

  get notices(): string[] {
    return this.state.notices.map(({ code }) => code);
  }

  /** Starts, or starts again, as a shell does: taking up the game that was interrupted. */
  async start(scanned?: ScannedLink): Promise<this> {
    this.machine?.kill();
    const machine = new Process(this.host, this.name, this.machine);
    this.machine = machine;
    await this.launch(machine, { overrides: this.overrides, scanned });
    this.app.subscribe((state) => {
      if (!machine.alive) return;
      this.state = state;
      this.onState(state);
    });
    return this;
  }

  protected async launch(machine: Process, options: RunOptions): Promise<void> {
    this.app = createApp(machine, options);
    await this.app.start();
    const { interrupted } = this.app.sessions;
    if (interrupted) this.app.sessions.resume(interrupted);
  }

  /** Has this run list none of these features, as a copy that is too old for them would. */
  lacks(...features: string[]): void {
    const { introduction } = this.app.endpoint.handshakes;
    introduction.can = introduction.can.filter((feature) => !features.includes(feature));
  }

  async quit(how: 'leave' | 'adjourn'): Promise<void> {
    await this.host.lan.time.finish(this.app.stop(how));
    this.machine.kill();
  }

  /** Returns once the call is answered and published, which is before any datagram has arrived. */
  async call<Name extends CallName>(name: Name, argument?: Argument<Name>): Promise<Result<Answer<Name>>> {
    const { time } = this.host.lan;
    const { organiser, club, study, puzzles, puzzleSets } = this.app.features;
    const answering = this.app.dispatch(name, argument);
    // Virtual time must not run on while these load their code.
    if ([organiser, club, study, puzzles, puzzleSets].some((feature) => name in (feature?.calls ?? {})))
      await vi.dynamicImportSettled();
    const answer = await time.finish(answering);
    await time.pass(0.1);
    return answer as Result<Answer<Name>>;
  }

  async ask<Name extends CallName>(name: Name, argument?: Argument<Name>): Promise<Answer<Name>> {
    const answer = await this.call(name, argument);
    if (!answer.ok) throw new Error(`${this.name}'s ${name} was refused: ${answer.problem.en}`);
    return answer.value;
  }

  /** A call that must succeed, and a moment for the others to hear of it. */
  async do<Name extends CallName>(name: Name, argument?: Argument<Name>): Promise<void> {
    await this.ask(name, argument);
    await this.host.lan.time.pass(30);
  }

  /** The code with which a call is refused, at once or by the referee; null if it is not. */
  async refusal<Name extends CallName>(name: Name, argument?: Argument<Name>): Promise<string | null> {
    const known = this.state.notices.at(-1)?.id;
    const answer = await this.call(name, argument);
    await this.host.lan.time.pass(30);
    const notice = this.state.notices.at(-1);
    if (!answer.ok) return answer.problem.code;
    return notice && notice.id !== known ? notice.code : null;
  }

  /** Waits to be asked about a new key. */
  async answerKeyQuestion(accept: boolean): Promise<void> {
    await this.host.lan.time.until(() => this.state.session?.keyQuestion);
    await this.do('acceptKey', { id: this.state.session?.keyQuestion?.id ?? '', accept });
  }

  move(text: string): Promise<void> {
    return this.do('act', { kind: 'move', text });
  }

  say(text: string): Promise<void> {
    return this.do('act', { kind: 'talk', text });
  }

  offer(offer: OfferKind, kind: 'offer' | 'accept' | 'decline' | 'withdraw' = 'offer'): Promise<void> {
    return this.do('act', { kind, offer });
  }

  async results(): Promise<string[]> {
    return (await this.ask('history', { search: '', offset: 0 })).games.map(({ result }) => result);
  }
}
