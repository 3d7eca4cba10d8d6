import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { call, Nothing, Typed } from '../../app/feature';
import { Target } from '../../app/network';
import { BUSY_HERE } from '../../app/sessions';
import { DONE, type Failure, Name, ok, type Result, refuse, upTo, whole } from '../../base';
import type { HallClient } from '../../client/hall-client';
import { GAME_NAMES } from '../../games/registry';
import { HALL_PORT } from '../../link/address';
import { Wanted } from '../../protocol/hall';
import { STOPPED } from '../../protocol/refusals';
import type { Participation } from '../../protocol/tournament';

const NOT_IN_HALL = refuse('not-in-hall', 'You are not in a hall.', '你不在大厅里。');

const IN_TOURNAMENT = refuse(
  'in-tournament',
  'This device is in the tournament. Withdraw, or have the organiser add the next player on a wooden board.',
  '这台设备正在参加比赛。请先退赛，或让管理员安排下一位用实体棋盘参赛。',
);
const IN_PLAY: Participation['status'][] = ['ready', 'playing', 'wooden', 'bye', 'waiting'];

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
    if (client?.mayChangeName && client.player.name !== profile.player.name) enterAgain(client);
  }

  function enterAgain({ connection }: HallClient): Result<null> {
    sessions.leave('leave');
    return sessions.enterHall(connection.destination, {});
  }

  /** The next person at a shared computer gets no use of the last one's password, or of their place in a tournament. */
  function switchTo(client: HallClient, name: string): Result<null> {
    const { you, participation: own } = client.stay.lobby ?? {};
    const { farId } = client.connection;
    if (sessions.inNetworkGame) return BUSY_HERE;
    if (you?.member && own && own.round > 0 && IN_PLAY.includes(own.status)) return IN_TOURNAMENT;
    if (you?.member && farId) sessions.options.credentials.forget(farId);
    profile.change({ name });
    return enterAgain(client);
  }

  return {
    calls: {
      enterHall: call(Entry, enter),
      /** Enters again, as the member of that name, or else as a guest. */
      pickName: call(Name, (name) => inHall((client) => switchTo(client, name))),
      career: call(v.object({ game: v.picklist(GAME_NAMES), offset: whole(0) }), ({ game, offset }) =>
        inHall((client) => client.askCareer(game, offset)),
      ),
      go: call(Wanted, (wanted) => inHall((client) => client.go(wanted))),
      stand: call(Nothing, () => inHall((client) => client.stand())),
      takePart: call(v.boolean(), (wanted) => inHall((client) => client.takePart(wanted))),
      sayInHall: call(upTo(100_000), (line) => inHall((client) => client.say(line))),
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
