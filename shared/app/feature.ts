import * as v from 'valibot';
import { type Result, refuse, upTo } from '../base';
import type { Address } from '../link/address';
import type { Link } from '../link/link';
import type { Greeting } from '../protocol/greeting';

/* What a feature is, and how the types of a shell's calls and state follow from its list of features. */

export const Typed = upTo(1000);
export const Nothing = v.optional(v.null());

type Answering<Answer> = Result<Answer> | Promise<Result<Answer>>;

/** Something that a screen can ask for. Nothing reaches `run` over the bridge unless it fits `schema`. */
export interface Call<Argument, Answer> {
  schema: v.GenericSchema<unknown, Argument>;
  run(argument: Argument): Answering<Answer>;
}

export const call = <Argument, Answer>(
  schema: v.GenericSchema<unknown, Argument>,
  run: (argument: Argument) => Answering<Answer>,
): Call<Argument, Answer> => ({ schema, run });

/** Like `call`, for calls that all work on one `Part`, which `run` is given. */
export type CallOn<Part> = <Argument, Answer>(
  schema: v.GenericSchema<unknown, Argument>,
  run: (part: Part, argument: Argument) => Answering<Answer>,
) => Call<Argument, Answer>;

export type Calls = Record<string, Call<unknown, unknown>>;

/** One part of the product. A feature is made by a function whose parameters say what it needs. */
export interface Feature {
  calls?: Calls;
  /** Its slice of the state that the screens are sent. */
  state?(): object;
  /** The app's socket is open. */
  start?(): Promise<void> | void;
  /** The preferences have changed, or the app has started. */
  applyPreferences?(): Promise<void> | void;
  /** Something has changed. The call is queued. */
  follow?(): void;
  /** Takes an incoming link. Only one feature of a shell does. */
  answer?(link: Link, greeting: Greeting | null): void;
  /** A datagram that belongs to no link. */
  receive?(bytes: Uint8Array, from: Address): void;
  /** The app is stopping. It fails if something could not be saved. */
  stop?(): Answering<unknown>;
  /** The app's links are closed, so nothing more will be sent. */
  close?(): Promise<void>;
}

export type Features = Record<string, Feature>;

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type CallsOfEach<Each> = Each extends { calls: infer Own } ? Own : never;
type StateOfEach<Each> = Each extends { state(): infer Own } ? Own : never;

export type CallsOf<List extends Features> = Intersection<CallsOfEach<List[keyof List]>>;
export type SlicesOf<List extends Features> = Intersection<StateOfEach<List[keyof List]>>;

export type ArgumentOf<One> = One extends Call<infer Argument, unknown> ? Argument : never;
export type AnswerOf<One> = One extends { run(argument: never): Answering<infer Answer> } ? Answer : never;

/** The gateway for a call whose name and argument are not yet checked. */
export async function dispatch(calls: Calls, name: unknown, argument: unknown): Promise<Result<unknown>> {
  const known = typeof name === 'string' && Object.hasOwn(calls, name) ? name : null;
  const parsed = known ? v.safeParse(calls[known].schema, argument, { abortEarly: true }) : null;
  if (known && parsed?.success) return calls[known].run(parsed.output);
  const field = (parsed?.issues && v.getDotPath(parsed.issues[0])) || known || 'call';
  return refuse('bad-value', `That is not a valid value for “${field}”.`, `“${field}”的值无效。`);
}

/** Code that is loaded and started at its first use, so that the app starts without it. */
export class Lazy<Part> {
  started: Promise<Part> | undefined;

  constructor(private readonly start: () => Promise<Part>) {}

  get(): Promise<Part> {
    this.started ??= this.start();
    return this.started;
  }

  readonly call: CallOn<Part> = (schema, run) => call(schema, async (argument) => run(await this.get(), argument));
}
