import { ok, type Result, refuse, seeded } from '../../base';
import { hash } from '../../base/hash';
import type { PreparedSetUp } from '../game';
import { boardOf, CAMP_SLOTS, SLOTS } from './board';
import { checkLayout, type Layout, shuffleLayout } from './layout';
import { kindOf, type Side } from './piece';
import { type Army, type JunqiState, mustSetUp, type Pieces, sidesAfter, teamOf } from './state';

// A side's set-up reaches a state as one of these steps:
//   deploy LAYOUT SALT                for the referee, its owner, and a partner who may see it
//   sealed HASH                       for everyone else
//   open LAYOUT SALT LAYOUT SALT…     for everyone, when it completes an open game: this army, then the others in turn
//   blind, or blind LAYOUT            where no referee holds it: without or with knowledge of it
const DEPLOY = /^deploy (\S+) ([0-9a-f]{32})$/;
const SEALED = /^sealed ([0-9a-f]{64})$/;
const OPEN = /^open((?: \S+ [0-9a-f]{32})+)$/;
const BLIND = /^blind(?: (\S+))?$/;

const BAD_SETUP = refuse('bad-setup', 'That set-up cannot be read.', '无法识别这个布阵。');

/** `salt` is 32 lower-case hex digits that nobody can guess. */
export const deployMove = (layout: Layout, salt: string): string => `deploy ${layout} ${salt}`;

export const blindStep = (layout: Layout | null): string => (layout ? `blind ${layout}` : 'blind');

export const isDeploy = (move: string): boolean => move.startsWith('deploy ');

export const isSetup = (step: string): boolean => /^(deploy|sealed|open|blind)\b/.test(step);

function armyOf(layout: string, salt: string): Result<Army> {
  const checked = checkLayout(layout);
  return checked.ok ? ok({ seal: hash(`${layout} ${salt}`), secret: { layout, salt } }) : checked;
}

/** A side's pieces where they start. Without a layout their ranks are unknown. */
export function piecesOf({ board }: JunqiState, side: Side, layout: Layout | null): Pieces {
  const posts = SLOTS.filter((slot) => !CAMP_SLOTS.includes(slot));
  return Object.fromEntries(
    posts.map((slot) => {
      const id = boardOf(board).territory[side][slot];
      return [id, { id, side, kind: layout === null ? null : kindOf(layout[slot]) }];
    }),
  );
}

function withArmy(state: JunqiState, side: Side, army: Army): JunqiState {
  const pieces = { ...state.pieces, ...piecesOf(state, side, army.secret?.layout ?? null) };
  return { ...state, pieces, armies: { ...state.armies, [side]: army } };
}

function openUp(state: JunqiState, side: Side, words: string[]): Result<JunqiState> {
  const sides = [side, ...sidesAfter(state, side)];
  if (words.length !== 2 * sides.length) return BAD_SETUP;
  let opened = state;
  for (const [index, each] of sides.entries()) {
    const army = armyOf(words[2 * index], words[2 * index + 1]);
    if (!army.ok) return army;
    if (each !== side && army.value.seal !== state.armies[each]?.seal)
      return refuse('broken-seal', 'The layout shown is not the one that was sealed.', '亮出的布局与封存的不一致。');
    opened = withArmy(opened, each, army.value);
  }
  return ok(opened);
}

export function applySetup(state: JunqiState, side: Side, step: string): Result<JunqiState> {
  if (!mustSetUp(state, side)) return refuse('deployed', 'This army is already set up.', '已经布好阵了。');
  const add = (army: Result<Army>, onTrust = false): Result<JunqiState> =>
    army.ok ? ok({ ...withArmy(state, side, army.value), onTrust }) : army;
  const deploy = DEPLOY.exec(step);
  if (deploy) return add(armyOf(deploy[1], deploy[2]));
  const blind = BLIND.exec(step);
  if (blind) return add(blind[1] ? armyOf(blind[1], '') : ok({ seal: '', secret: null }), true);
  const opens = state.sight === 'open' && sidesAfter(state, side).every((other) => state.armies[other]);
  const sealed = SEALED.exec(step);
  if (sealed && !opens) return add(ok({ seal: sealed[1], secret: null }));
  const open = OPEN.exec(step);
  return open && opens ? openUp(state, side, open[1].trim().split(' ')) : BAD_SETUP;
}

/** Whether the viewer sees that side's ranks from the moment of its set-up. */
export const seesArmy = (state: JunqiState, viewer: Side | null, side: Side): boolean =>
  viewer === side || (viewer !== null && state.sight === 'partner' && teamOf(state, viewer).includes(side));

/**
 * What a viewer is told of the step by which `side` set up. A step that was itself concealed gives nothing, so a
 * referee who publishes a seal in place of its layout fails the audit.
 */
export function concealSetup(after: JunqiState, side: Side, step: string, viewer: Side | null): string {
  const army = after.armies[side];
  if (!isDeploy(step) || !army?.secret) return '';
  const secrets = [side, ...sidesAfter(after, side)].map((each) => after.armies[each]?.secret);
  const words = secrets.flatMap((secret) => (secret ? [secret.layout, secret.salt] : []));
  if (after.sight === 'open' && secrets.every(Boolean)) return `open ${words.join(' ')}`;
  return seesArmy(after, viewer, side) ? step : `sealed ${army.seal}`;
}

/** A player with no saved layout gets a random one, as a fixed default would be known to the opponent. */
const layoutFrom = (salt: string): string => shuffleLayout(seeded(Number.parseInt(salt.slice(0, 8), 16)));

export const setUpMove = ({ saved, salt }: PreparedSetUp): string => deployMove(saved ?? layoutFrom(salt), salt);
