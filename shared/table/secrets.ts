import type { Viewer } from '../games/seat';
import type { EventBody, TableEvent } from './event';
import { allStepped, hasBegun, type Ply, type Table } from './table';

/** The one place where secrets are taken out. `after` is the referee's table with `event` applied. */
export function eventFor(viewer: Viewer, event: TableEvent, after: Table): TableEvent {
  if (event.kind === 'talk' && event.private) {
    const { private: _, ...line } = event;
    // A tick takes its place, so that every viewer counts the same events and runs the same clocks.
    return viewer === null ? { kind: 'tick', seat: null, at: event.at } : line;
  }
  if (event.kind !== 'move' || event.seat === null || !after.game.conceal || after.fair) return event;
  const { kind, seat, at, text } = event;
  return { kind, seat, at, text: after.game.conceal(after.state, { seat, text }, viewer) };
}

/** The step as each of the viewers is told it. */
const concealedForms = ({ game, seats }: Table, { step, state }: Ply): string[] =>
  [...seats, null].map((viewer) => game.conceal?.(state, step, viewer) ?? step.text);

const holdsSecret = (table: Table, ply: Ply): boolean =>
  concealedForms(table, ply).some((form) => form !== ply.step.text);

/**
 * What the referee publishes after the end, or null if it kept nothing back. A game given up before it was really
 * played reveals nothing, as players keep their set-ups for the next.
 */
export function revealEvent(table: Table): EventBody | null {
  const played = table.outcome ? allStepped(table) : hasBegun(table);
  if (!played || table.fair) return null;
  const steps = table.plies.flatMap((ply, index): [number, string][] =>
    holdsSecret(table, ply) ? [[index, ply.step.text]] : [],
  );
  return steps.length > 0 ? { kind: 'reveal', steps } : null;
}

/** Replays the game with nothing hidden. Every step must be legal, and must be what this viewer was told. */
export function audit(table: Table, revealed: [number, string][]): Table {
  const { game, header } = table;
  const mismatch: Table = { ...table, audit: 'mismatch' };
  const texts = new Map(revealed);
  const plies: Ply[] = [];
  let state = game.start(header.settings, header.first);
  for (const [index, told] of table.plies.entries()) {
    const step = { seat: told.step.seat, text: texts.get(index) ?? told.step.text };
    const next = game.apply(state, step);
    if (!next.ok) return mismatch;
    state = next.value;
    const ply = { ...told, step, state };
    const forms = concealedForms(table, ply);
    const isStillConcealed = forms.includes('');
    const wasLeftOut = !texts.has(index) && holdsSecret(table, ply);
    const matchesWhatWasTold = told.step.text === step.text || forms.includes(told.step.text);
    if (isStillConcealed || wasLeftOut || !matchesWhatWasTold) return mismatch;
    plies.push(ply);
  }
  return { ...table, plies, state, audit: 'sound' };
}
