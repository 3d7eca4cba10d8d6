import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { call, Nothing } from '../../app/feature';
import { DONE, type Problem, problem, type Result } from '../../base';
import { type JgsGame, readJgs } from '../../games/junqi/jgs-game';
import { SIDE_NAMES } from '../../games/junqi/junqi';
import { stateOf } from '../../games/replay';
import type { Header } from '../../table/header';
import { startTable } from '../../table/table';
import { type TableView, viewTable } from '../../table/view';

const endsEarly = (count: number): Problem =>
  problem(
    'ends-early',
    `By Wuzi’s rules this game ends sooner than it did in QQ, so the replay leaves out its last ${count === 1 ? 'move' : `${count} moves`}.`,
    `按 Wuzi 的规则，这盘棋比在 QQ 中结束得早，因此复盘略去了最后 ${count} 步。`,
  );

/** Opens QQ's Junqi replays, each as a spectator's view of a finished game. Nothing is stored. */
export function replaysFeature({
  world,
  profile,
  notices,
  changed,
}: Needs<'world' | 'profile' | 'notices' | 'changed'>) {
  /** Held only until a page has taken it. */
  let openedReplay: TableView | null = null;

  function hold(table: TableView | null): Result<null> {
    openedReplay = table;
    changed();
    return DONE;
  }

  function viewOf({ settings, players, steps, outcome }: JgsGame): TableView {
    const header: Header = {
      match: world.token(8),
      number: 1,
      mode: 'hall',
      settings,
      players: players.map(({ side, name }) => ({
        id: world.token(8),
        name: name || SIDE_NAMES[side][profile.language],
      })),
      first: 0,
      byLot: false,
      host: null,
      wins: players.map(() => 0),
      revision: 0,
      date: world.date(),
    };
    const start = startTable(header);
    const state = stateOf(start.game, { settings, first: header.first, steps });
    const ended = { ...start, state, outcome, abandoned: true };
    return { ...viewTable(ended, null, 0), steps };
  }

  return {
    calls: {
      openReplay: call(v.string(), (base64) => {
        const game = readJgs(world.fromBase64(base64), world);
        if (!game.ok) return game;
        if (game.value.movesLeftOut > 0) notices.report(endsEarly(game.value.movesLeftOut));
        return hold(viewOf(game.value));
      }),
      takeReplay: call(Nothing, () => hold(null)),
    },
    state: () => ({ openedReplay }),
  };
}
