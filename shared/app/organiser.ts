import { ok, type Problem, type Result, refuse } from '../base/result';
import type { HallConfig } from '../protocol/hall';
import type { Profile } from './preferences';
import type { HallMachine, LogLine, RunningHall } from './running-hall';

export const NO_HALL = refuse('no-hall', 'No hall is open here.', '本机没有开放大厅。');
const ALREADY_OPEN = refuse(
  'hall-open',
  'Your hall is already open. Stop it first to change its settings.',
  '你的大厅已经开放。要更改设置，请先关闭大厅。',
);

/** The hall that this player runs from their window. One that was open when the app died opens again. */
export class Organiser {
  hall: RunningHall | null = null;
  private isWarned = false;

  constructor(
    private readonly machine: HallMachine,
    private readonly openHall: typeof RunningHall.open,
    private readonly profile: Profile,
    private readonly changed: () => void,
    private readonly report: (problem: Problem) => void,
    /** The organiser reaches their own hall over loopback, so only the hall notices that the network has gone. */
    private readonly wentOffline: () => void,
  ) {}

  /** The settings are remembered only if it opens. */
  async open(config: HallConfig = this.profile.preferences.hall): Promise<Result<null>> {
    if (this.hall) return ALREADY_OPEN;
    const logged = ({ words }: LogLine): void => {
      if ('code' in words) this.report(words);
      this.changed();
    };
    const ports = { first: this.profile.preferences.hallPort };
    const opened = await this.openHall(this.machine, config, ports, logged, this.changed);
    if (!opened.ok) return opened;
    opened.value.onOffline = this.wentOffline;
    this.hall = opened.value;
    this.profile.change({ hall: config, hallOpen: true });
    await opened.value.allowPhones(this.profile.preferences.hallPhones);
    return ok(null);
  }

  fixRooms(roomSettings: HallConfig['roomSettings']): Result<null> {
    if (!this.hall) return NO_HALL;
    this.hall.hall.fixRooms(roomSettings);
    this.profile.change({ hall: this.hall.hall.config });
    return ok(null);
  }

  async reopen(): Promise<Result<null>> {
    return this.profile.preferences.hallOpen ? this.open() : ok(null);
  }

  /** Refuses once if closing would give up something that the disk has not taken. */
  async checkSaved(): Promise<Result<null>> {
    const saved = (await this.hall?.flush()) ?? ok(null);
    const wasWarned = this.isWarned;
    this.isWarned = !saved.ok && !wasWarned;
    if (saved.ok || wasWarned) return ok(null);
    const { code, en, zh } = saved.problem;
    return refuse(
      code,
      `${en} The hall stays open, so that they are not lost. Stop it again to give them up.`,
      `${zh}大厅保持开放，以免丢失这些改动。再次关闭则放弃它们。`,
    );
  }

  /** Fails if something could not be saved. */
  async close(): Promise<Result<null>> {
    const { hall } = this;
    if (!hall) return ok(null);
    this.hall = null;
    this.profile.change({ hallOpen: false });
    return hall.stop();
  }
}
