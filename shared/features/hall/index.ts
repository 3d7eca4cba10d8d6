import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { call, Nothing, Typed } from '../../app/feature';
import { Target } from '../../app/network';
import { DONE, type Failure, ok, type Result, refuse } from '../../base';
import type { HallClient } from '../../client/hall-client';
import { HALL_PORT } from '../../link/address';
import { Wanted } from '../../protocol/hall';
import { STOPPED } from '../../protocol/refusals';

const NOT_IN_HALL = refuse('not-in-hall', 'You are not in a hall.', '你不在大厅里。');

const Entry = v.object({
  /** `again` is the hall that has just turned us away. */
  at: v.union([Target, v.literal('again')]),
  password: v.optional(Typed),
  wanted: v.optional(Wanted),
});

/** Being a user of a hall: its lobby, its rooms and its tournament. */
export function hallFeature(app: Needs<'profile' | 'network' | 'sessions' | 'notices'>) {
  const { profile, network, sessions, notices } = app;
  const visit = (): HallClient | null => (sessions.current?.kind === 'hall' ? sessions.current : null);
  const isStopped = (): boolean => visit()?.stay.phase === 'stopped';
  let wasStopped = false;

  function inHall<Answer>(use: (client: HallClient) => Answer): Answer | Failure {
    const client = visit();
    return client ? use(client) : NOT_IN_HALL;
  }

  async function enter({ at, ...plan }: v.InferOutput<typeof Entry>): Promise<Result<null>> {
    const hall =
      at === 'again' ? inHall(({ connection }) => ok(connection.destination)) : await network.locate(at, HALL_PORT);
    return hall.ok ? sessions.enterHall(hall.value, plan) : hall;
  }

  /** A new nickname means entering again, which waits until the player is back in the lobby. */
  function applyName(): void {
    const client = visit();
    if (!client?.mayChangeName || client.player.name === profile.player.name) return;
    sessions.leave('leave');
    sessions.enterHall(client.connection.destination, {});
  }

  return {
    calls: {
      enterHall: call(Entry, enter),
      go: call(Wanted, (wanted) => inHall((client) => client.go(wanted))),
      stand: call(Nothing, () => inHall((client) => client.stand())),
      takePart: call(v.boolean(), (wanted) => inHall((client) => client.takePart(wanted))),
      sayInHall: call(v.pipe(v.string(), v.maxLength(100_000)), (line) => inHall((client) => client.say(line))),
      register: call(Typed, (password) => inHall((client) => client.register(password))),
      cancelRegister: call(Nothing, () => {
        visit()?.registration?.cancel();
        return DONE;
      }),
    },
    state: () => ({ lobby: visit()?.lobbyView() ?? null }),
    applyPreferences: applyName,
    follow() {
      applyName();
      if (isStopped() && !wasStopped) notices.report(STOPPED, { holds: isStopped });
      wasStopped = isStopped();
    },
  };
}
