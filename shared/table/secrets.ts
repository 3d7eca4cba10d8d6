import type { Viewer } from '../games/seat';
import type { EventBody, TableEvent } from './event';
import { bothStepped, hasBegun, type Ply, type Table } from './table';

export const VIEWERS: readonly Viewer[] = [0, 1, null];

/** The one place where secrets are taken out. `after` is the referee's table with `event` applied. */
export function eventFor(viewer: Viewer, event: TableEvent, after: Table): TableEvent {
  if (event.kind !== 'move' || event.seat === null || !after.game.conceal) return event;
  const { kind, seat, at, text } = event;
  return { kind, seat, at, text: after.game.conceal(after.state, { seat, text }, viewer) };
}

/**
 * What the referee publishes after the end, or null if it kept nothing back. A game given up before it was really
 * played reveals nothing, as players keep their set-ups for the next.
 */
export function revelation(table: Table): EventBody | null {
  const { game, plies, outcome } = table;
  const played = outcome ? bothStepped(table) : hasBegun(table);
  if (!played) return null;
  const steps = plies.flatMap(({ step, state }, index): [number, string][] =>
    VIEWERS.some((viewer) => game.conceal && game.conceal(state, step, viewer) !== step.text)
      ? [[index, step.text]]
      : [],
  );
  return steps.length > 0 ? { kind: 'reveal', steps } : null;
}

/** Replays the game with nothing hidden. Every step must be legal, and must be what this viewer was told. */
export function audit(table: Table, revealed: [number, string][]): Table {
  const { game, header } = table;
  const texts = new Map(revealed);
  const plies: Ply[] = [];
  let state = game.start(header.settings, header.first);
  for (const [index, told] of table.plies.entries()) {
    const step = { seat: told.step.seat, text: texts.get(index) ?? told.step.text };
    const next = game.apply(state, step);
    if (!next.ok) return { ...table, audit: 'mismatch' };
    state = next.value;
    const forms = VIEWERS.map((viewer) => game.conceal?.(state, step, viewer) ?? step.text);
    const stillSealed = forms.includes('') || (!texts.has(index) && forms.some((form) => form !== step.text));
    if (stillSealed || ![step.text, ...forms].includes(told.step.text)) return { ...table, audit: 'mismatch' };
    plies.push({ ...told, step, state });
  }
  return { ...table, plies, state, audit: 'sound' };
}
