import { ok, type Result, refuse } from '../../base';
import { hash } from '../../base/hash';
import { boardOf, CAMP_SLOTS, SLOTS } from './board';
import { checkLayout, type Layout } from './layout';
import { enemyOf, kindOf, type Side } from './piece';
import type { Army, JunqiState } from './state';

// A side's set-up reaches a state as one of three steps:
//   deploy LAYOUT SALT                  for its owner and the referee
//   sealed HASH                         for everyone else
//   open LAYOUT SALT LAYOUT SALT        for everyone, when it completes an open game: this army, then the other
const DEPLOY = /^deploy (\S+) ([0-9a-f]{32})$/;
const SEALED = /^sealed ([0-9a-f]{64})$/;
const OPEN = /^open (\S+) ([0-9a-f]{32}) (\S+) ([0-9a-f]{32})$/;

/** `salt` is 32 lower-case hex digits that nobody can guess. */
export const deployMove = (layout: Layout, salt: string): string => `deploy ${layout} ${salt}`;

export const isDeploy = (move: string): boolean => move.startsWith('deploy ');

export const isSetup = (step: string): boolean => /^(deploy|sealed|open) /.test(step);

function armyOf(layout: string, salt: string): Result<Army> {
  const checked = checkLayout(layout);
  return checked.ok ? ok({ seal: hash(`${layout} ${salt}`), secret: { layout, salt } }) : checked;
}

function withArmy(state: JunqiState, side: Side, army: Army): JunqiState {
  const pieces = { ...state.pieces };
  for (const slot of SLOTS.filter((each) => !CAMP_SLOTS.includes(each))) {
    const id = boardOf(state.board).territory[side][slot];
    pieces[id] = { id, side, kind: army.secret && kindOf(army.secret.layout[slot]) };
  }
  return { ...state, pieces, armies: { ...state.armies, [side]: army } };
}

function openUp(state: JunqiState, side: Side, [layout, salt, otherLayout, otherSalt]: string[]): Result<JunqiState> {
  const [army, other] = [armyOf(layout, salt), armyOf(otherLayout, otherSalt)];
  if (!army.ok) return army;
  if (!other.ok) return other;
  if (other.value.seal !== state.armies[enemyOf(side)]?.seal) {
    return refuse('broken-seal', 'The layout shown is not the one that was sealed.', '亮出的布局与封存的不一致。');
  }
  return ok(withArmy(withArmy(state, enemyOf(side), other.value), side, army.value));
}

export function applySetup(state: JunqiState, side: Side, step: string): Result<JunqiState> {
  if (state.armies[side]) return refuse('deployed', 'This army is already set up.', '已经布好阵了。');
  const deploy = DEPLOY.exec(step);
  if (deploy) {
    const army = armyOf(deploy[1], deploy[2]);
    return army.ok ? ok(withArmy(state, side, army.value)) : army;
  }
  const opens = state.open && state.armies[enemyOf(side)];
  const sealed = SEALED.exec(step);
  if (sealed && !opens) return ok(withArmy(state, side, { seal: sealed[1], secret: null }));
  const open = OPEN.exec(step);
  if (open && opens) return openUp(state, side, open.slice(1));
  return refuse('bad-setup', 'That set-up cannot be read.', '无法识别这个布阵。');
}

/**
 * What a viewer is told of the step by which `side` set up. A step that was itself concealed gives nothing, so a
 * referee who publishes a seal in place of its layout fails the audit.
 */
export function concealSetup(after: JunqiState, side: Side, step: string, viewer: Side | null): string {
  const army = after.armies[side];
  if (!isDeploy(step) || !army?.secret) return '';
  const other = after.armies[enemyOf(side)]?.secret;
  if (after.open && other) return `open ${army.secret.layout} ${army.secret.salt} ${other.layout} ${other.salt}`;
  return viewer === side ? step : `sealed ${army.seal}`;
}
