import { type Result, refuse } from '../../../base/result';
import { UNFAIR_HELP } from '../../engine';
import type { Analyst, GomokuTasks } from '../analyst';

const CANCELLED = refuse('cancelled', 'That was cancelled.', '已取消。');

/** Asks the solver one question at a time. It gives no answer during one's own network game. */
export class SolverJobs {
  /** Ends the job that is running, which is then refused as `cancelled`. */
  cancel = (): void => {};

  constructor(
    private readonly analyst: Analyst,
    private readonly inNetworkGame: () => boolean,
  ) {}

  run<Name extends keyof GomokuTasks>(
    task: Name,
    input: GomokuTasks[Name]['input'],
  ): Promise<Result<GomokuTasks[Name]['output']>> {
    this.cancel();
    return new Promise((resolve) => {
      const stop = this.analyst.run(task, input, (output) => resolve(this.inNetworkGame() ? UNFAIR_HELP : output));
      this.cancel = () => {
        stop();
        resolve(CANCELLED);
      };
    });
  }
}
