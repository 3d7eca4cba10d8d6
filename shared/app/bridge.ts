import * as v from 'valibot';
import { type Result, refuse } from '../base/result';
import { Id, whole } from '../base/schema';
import type { Language } from '../base/text';
import type { LobbyView } from '../client/lobby';
import { Bot } from '../games/bot';
import { GameSettings } from '../games/registry';
import { HallConfig, Wanted } from '../protocol/hall';
import type { Neighbour } from '../protocol/listing';
import type { IndexProgress } from '../store/archive';
import { Notes } from '../store/local-state';
import type { Summary } from '../store/summary';
import { Action, LeaveMode } from '../table/event';
import { WISHES } from '../table/match';
import type { TableView } from '../table/view';
import { type AnswerIn, type HandlersFor, Nothing, Typed } from './call-schemas';
import type { Review } from './gomoku/analysis';
import type { AnalysisMessage } from './gomoku/analysis-stream';
import { GOMOKU_CALLS, type GomokuAnswers } from './gomoku/calls';
import { PUZZLE_CALLS, type PuzzleAnswers } from './gomoku/puzzles/calls';
import { STUDY_CALLS, type StudyAnswers } from './gomoku/study/calls';
import type { StudyState } from './gomoku/study/view';
import { ORGANISER_CALLS, type OrganiserAnswers } from './hall-calls';
import type { HistoryPage, Tally } from './history';
import type { InvitationView } from './invitations';
import type { NetworkView } from './network';
import type { Notice } from './notices';
import type { PhonesView } from './phones';
import { Preferences } from './preferences';
import type { OrganiserView } from './running-hall';
import type { SessionView } from './session-view';

/* The one way between the main process and its clients: the window, a browser tab, the terminal. */

/** Everything that a client shows. It is sent whole on every change. */
export interface AppState {
  preferences: Preferences;
  language: Language;
  network: NetworkView;
  /** Turned on and off by the preference `phones`. A hall's are in `organiser`, and follow `hallPhones`. */
  phones: PhonesView;
  neighbours: (Neighbour & { tally: Tally | null })[];
  invitations: InvitationView[];
  /** `awaited`: the other player is there now, waiting to go on. */
  unfinished: (Summary & { awaited: boolean })[];
  session: SessionView | null;
  lobby: LobbyView | null;
  organiser: OrganiserView | null;
  review: Review | null;
  /** null until Study is first used. */
  study: StudyState | null;
  notices: Notice[];
  /** Changes whenever History does. */
  historyVersion: number;
  /** While History's index is being rebuilt, and so lacks some games. */
  indexing: IndexProgress | null;
}

/** An address as it was typed, or someone in the network list. */
const Target = v.union([v.object({ address: Typed }), v.object({ node: Id })]);
export type Target = v.InferOutput<typeof Target>;

/** Each call with the schema of its argument. */
export const CALLS = {
  prefer: v.partial(Preferences),
  dismiss: whole(0),

  invite: Target,
  watch: Target,
  answer: v.object({ id: Id, accept: v.boolean() }),
  /** Answers the session's `keyQuestion`. */
  acceptKey: v.object({ id: Id, accept: v.boolean() }),
  playClassic: v.object({ address: Typed, wish: v.picklist(WISHES) }),
  playHere: v.optional(GameSettings),
  playComputer: v.optional(v.object({ settings: GameSettings, wish: v.picklist(WISHES), bot: v.optional(Bot) })),
  resume: Typed,

  act: Action,
  leave: LeaveMode,
  retry: Nothing,
  hint: Nothing,
  note: Notes,
  clearChat: Nothing,
  muteSpectators: v.boolean(),

  enterHall: v.object({
    at: v.union([Target, v.picklist(['own', 'again'])]),
    password: v.optional(Typed),
    wanted: v.optional(Wanted),
  }),
  go: Wanted,
  stand: Nothing,
  takePart: v.boolean(),
  sayInHall: v.pipe(v.string(), v.maxLength(100_000)),
  register: Typed,
  cancelRegister: Nothing,
  /** With no settings, those of last time. */
  openHall: v.optional(HallConfig),
  stopHall: Nothing,
  removeUser: Typed,
  /** By its address. */
  removeProjector: Typed,
  resetPassword: v.object({ name: Typed, password: Typed }),
  ...ORGANISER_CALLS,

  history: v.object({ search: Typed, offset: whole(0) }),
  openGame: Typed,
  deleteGame: Typed,

  ...GOMOKU_CALLS,
  ...STUDY_CALLS,
  ...PUZZLE_CALLS,

  secondWindow: Nothing,
  /** Asks the player for a Gomocup engine's file. A browser tab cannot, and has the path typed instead. */
  pickEngine: Nothing,
  quit: LeaveMode,
};

export type CallName = keyof typeof CALLS;
export type Argument<Name extends CallName> = v.InferOutput<(typeof CALLS)[Name]>;

interface Answers extends OrganiserAnswers, GomokuAnswers, StudyAnswers, PuzzleAnswers {
  history: HistoryPage;
  openGame: TableView;
  pickEngine: string | null;
}
export type Answer<Name extends CallName> = AnswerIn<Answers, Name>;

export type Handlers<Names extends CallName = CallName> = Pick<HandlersFor<typeof CALLS, Answers>, Names>;

/** The calls that only the shell around the app can answer. */
export type ShellCall = 'secondWindow' | 'pickEngine' | 'quit';

/** What the application menu, the window's close button and the system ask of the page. */
export type Command = {
  kind:
    | 'play'
    | 'study'
    | 'history'
    | 'settings'
    | 'close'
    | 'help'
    | 'undo'
    | 'draw'
    | 'resign'
    | 'leave'
    | 'reload'
    | 'stopped';
};

/** What a browser tab hears over its WebSocket. */
export type ToPage =
  { state: AppState } | { command: Command } | { analysis: AnalysisMessage } | { id: number; answer: Result<unknown> };

export interface Bridge {
  shell: 'desktop' | 'browser' | 'phone' | 'terminal';
  call<Name extends CallName>(
    name: Name,
    ...argument: undefined extends Argument<Name> ? [Argument<Name>?] : [Argument<Name>]
  ): Promise<Result<Answer<Name>>>;
  /** The listener is given the present state first. */
  onState(listener: (state: AppState) => void): void;
  onCommand(listener: (command: Command) => void): void;
  /** What the `analyse` call finds. As with the other two, a page sets one listener, once. */
  onAnalysis(listener: (message: AnalysisMessage) => void): void;
}

/** The gateway: nothing reaches a handler unless it fits that call's schema. */
export async function dispatch(handlers: Handlers, name: unknown, argument: unknown): Promise<Result<unknown>> {
  const known = typeof name === 'string' && Object.hasOwn(CALLS, name) ? (name as CallName) : null;
  const parsed = known && v.safeParse(CALLS[known], argument, { abortEarly: true });
  if (known && parsed?.success) return (handlers[known] as (argument: unknown) => Result<unknown>)(parsed.output);
  const field = (parsed?.issues && v.getDotPath(parsed.issues[0])) || known || 'call';
  return refuse('bad-value', `That is not a valid value for “${field}”.`, `“${field}”的值无效。`);
}
