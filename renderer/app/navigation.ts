import { type ComponentChildren, createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { PuzzlePlace } from '../../shared/features/puzzles/requests';
import type { GameName } from '../../shared/games/registry';
import type { LeaveMode } from '../../shared/table/event';
import type { TableView } from '../../shared/table/view';

export type TodayTab = 'boards' | 'games' | 'joining' | 'log';

export interface OrganiserPage {
  kind: 'organiser';
  tab?: TodayTab | 'members' | 'events' | 'puzzles' | 'lesson';
  /** What the club's tables show. Until one is chosen, they show the present term. null is all time. */
  term?: number | null;
  game?: GameName;
  /** What is open in the tab: a member or a set by its id, or a tournament by its number. */
  member?: string;
  set?: string;
  event?: number;
}

/** `slips` are the steps so far in which the learner went wrong or was shown the answer. */
export interface LessonPlace {
  id: string;
  step: number;
  slips: number[];
}

/** What is open in place of Learn's overview. */
export type LearnScreen =
  | { kind: 'lesson'; place: LessonPlace }
  /** One that `isTrial` was opened from its set's own screen, and leads back there. */
  | { kind: 'puzzle'; place: PuzzlePlace; isTrial?: boolean }
  /** One of the player's own sets, or any set as it will be printed. */
  | { kind: 'set' | 'sheet'; set: string };

export type Page =
  | { kind: 'play' }
  | { kind: 'history' }
  | OrganiserPage
  /** The board on show. While there is none, it stands for Play. */
  | { kind: 'show' }
  | { kind: 'game'; table: TableView; back: Page }
  /** With `making`, Study makes problems: for that set, or for a new one. */
  | { kind: 'study'; back?: Page; making?: { set?: string } }
  | { kind: 'learn'; open?: LearnScreen };

/** The dialogs that can be opened from more than one place. */
export type DialogName = 'settings' | 'help' | 'terms' | 'resign' | 'restart' | 'rematch' | 'leave' | 'close';

let setters = { page(_page: Page): void {}, dialog(_dialog: DialogName | null): void {} };

export const go = (page: Page): void => setters.page(page);

export const learn = (open?: LearnScreen): void => go({ kind: 'learn', open });

export const show = (dialog: DialogName): void => setters.dialog(dialog);

export const closeDialog = (): void => setters.dialog(null);

/** A replay's page holds a whole game, which is too large to store, so the page that it was opened from is stored. */
function storable(page: Page): Page {
  if (page.kind === 'game') return storable(page.back);
  if (page.kind === 'study' && page.back) return { ...page, back: storable(page.back) };
  return page;
}

/**
 * Holds the page and the dialog that `go` and `show` set, and so is for `Frame` alone. The page is kept in the tab's
 * history entry, so that a reload comes back to it.
 */
export function useNavigation(first: Page): [Page, DialogName | null] {
  const [page, setPage] = useState<Page>(() => history.state?.page ?? first);
  const [dialog, setDialog] = useState<DialogName | null>(null);
  setters = { page: setPage, dialog: setDialog };
  useLayoutEffect(() => history.replaceState({ ...history.state, page: storable(page) }, ''), [page]);
  return [page, dialog];
}

export const PageContext = createContext<Page>({ kind: 'play' });

export const usePage = (): Page => useContext(PageContext);

type PageTab = 'learn' | 'study' | 'history' | 'organiser';

/** What a shell hands to the screens that all shells share. A shell leaves out the parts of features that it lacks. */
export interface Slots {
  /** The pages that can be opened now, besides Play, in the order of their tabs. */
  tabs: PageTab[];
  computer?: { hint: string | 'thinking' | null; askHint(): void; retry(): void };
  playClassic?(address: string, wish: 'first' | 'second'): void;
  /** The content of the troubleshooting dialog, if it is more than the state of the link. */
  help?: ComponentChildren;
  /** Further facts for the troubleshooting dialog, by their terms. */
  diagnostics?: Record<string, string | null>;
  /** The code with which a phone takes a seat at the player's open table. */
  phoneCard?: ComponentChildren;
  /** Shows that code, from the top bar of a game. */
  phonesButton?: ComponentChildren;
  /** Why nobody can be reached, if the shell knows. */
  outage?: string;
  /** What quitting would do besides leaving the table, a sentence or two for each. */
  costsOfQuitting?: string[];
  quit?(how: LeaveMode): Promise<unknown>;
  /** The hall's announcement. A table shows it in the side panel, where it neither covers the board nor moves it. */
  tableNotice?: ComponentChildren;
}

export const SlotsContext = createContext<Slots>({ tabs: [] });

export const useSlots = (): Slots => useContext(SlotsContext);
