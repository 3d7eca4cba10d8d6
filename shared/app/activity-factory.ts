import type { AwakeWorld } from '../base/awake';
import type { Problem } from '../base/result';
import type { Destination, Dialler } from '../client/connection';
import { GuestClient, type LocalPlayer, type Proposal } from '../client/guest';
import { HallClient, type HallPlan } from '../client/hall-client';
import type { ResultSync } from '../client/results';
import { SpectatorClient } from '../client/spectator';
import type { TableClientOptions } from '../client/table-client';
import type { Address } from '../link/address';
import type { ScannedLink } from '../link/web-socket';
import { type ClassicMessage, makeClassic } from '../protocol/classic';
import { DirectHost } from '../server/direct-host';
import type { TableHost } from '../server/table-host';
import type { Credentials } from '../store/credentials';
import type { Journal } from '../store/journal';
import type { EngineClient } from './engine';
import { HostedGame } from './hosted-game';
import { ClassicOpponent } from './opponents/classic';
import { ComputerOpponent } from './opponents/computer';
import type { Opponent } from './opponents/opponent';
import { RemoteOpponent } from './opponents/remote';
import { ScreenOpponent } from './opponents/screen';
import type { Profile } from './preferences';

export interface ActivityParts {
  world: AwakeWorld;
  dialler: Dialler;
  tables: TableClientOptions;
  profile: Profile;
  credentials: Credentials;
  results: ResultSync;
  engine: EngineClient;
  /** Marks the games begun in this run; see `LocalState`. */
  origin: string | undefined;
  scanned: ScannedLink | undefined;
}

/** Puts each kind of activity together, and hands each part only what it uses. */
export class ActivityFactory {
  private readonly player: LocalPlayer;

  constructor(private readonly parts: ActivityParts) {
    const { profile, origin, scanned } = parts;
    this.player = { me: () => profile.player, allowsWatching: () => profile.preferences.watchable, origin, scanned };
  }

  guest(destination: Destination, proposal: Proposal | null): GuestClient {
    return new GuestClient(this.parts.dialler, this.parts.tables, this.player, destination, proposal);
  }

  spectator(destination: Destination): SpectatorClient {
    return new SpectatorClient(this.parts.dialler, this.parts.tables, this.player.me, destination);
  }

  hall(destination: Destination, plan: HallPlan): HallClient {
    const { world, dialler, tables, profile, credentials, results } = this.parts;
    const identity = { world, credentials, player: profile.player, secret: profile.secret };
    return new HallClient(dialler, tables, results, identity, destination, plan);
  }

  hosted(journal: Journal): HostedGame {
    return new HostedGame(this.parts.world, this.parts.tables, journal, (host) => this.opponentAt(host));
  }

  /** Whoever the journal says sits opposite our player. */
  private opponentAt(host: TableHost): Opponent {
    const { world, dialler, tables, engine, profile } = this.parts;
    const { local } = host.journal;
    switch (local.role) {
      case 'computer':
        return new ComputerOpponent(tables, host, engine, local.bot);
      case 'screen':
        return new ScreenOpponent(tables, host);
      case 'classic': {
        const send = (message: ClassicMessage, to: Address): void => {
          const { encoding } = profile.preferences;
          for (const datagram of makeClassic(message)) dialler.endpoint.send(world.encode(datagram, encoding), to);
        };
        const report = (problem: Problem): void => tables.refused(problem);
        return new ClassicOpponent({ time: world, send, report }, host, local.address);
      }
      default: {
        const { endpoint, addressesOf } = dialler;
        const pins = dialler.pins.player;
        const { allowsWatching } = this.player;
        return new RemoteOpponent(
          new DirectHost(
            { world, archive: tables.archive, endpoint, pins, addressesOf, allowsWatching, changed: tables.changed },
            host,
          ),
        );
      }
    }
  }
}
