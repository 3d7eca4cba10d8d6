import { ok, type Result, refuse } from '../base/result';
import type { Time } from '../base/world';
import type { Link } from '../link/link';
import { makeClientMessage } from '../protocol/messages';
import { type Credential, verifierOf } from '../protocol/scram';
import { NOT_CONNECTED } from './connection';

const CANCELLED = refuse('cancelled', 'The password was not set.', '没有设置密码。');
const UNANSWERED = refuse(
  'unanswered',
  'The hall stopped answering, so the password may not have been set. Set it again when the hall is back.',
  '大厅没有回应，密码可能没有设置成功。请在大厅恢复后重新设置。',
);

/**
 * One attempt to set a password. Nothing is sent until the hall has just answered a ping, as a link would otherwise go
 * on sending it after the attempt had failed or been cancelled.
 */
export class Registration {
  readonly result: Promise<Result<null>>;
  private stage: 'stretching' | 'checking' | 'sent' | 'done' = 'stretching';
  private checkedAt = 0;
  private credential: Credential | undefined;
  private resolve: (result: Result<null>) => void = () => {};

  constructor(
    private readonly time: Time,
    private readonly link: Link,
    /** Called just before sending. If the answer is lost, the hall's next challenge shows which password it has. */
    private readonly remember: (credential: Credential) => void,
  ) {
    this.result = new Promise((resolve) => {
      this.resolve = resolve;
    });
  }

  begin(credential: Result<Credential>): void {
    if (this.stage !== 'stretching') return;
    if (!credential.ok) {
      this.finish(credential);
      return;
    }
    this.credential = credential.value;
    this.stage = 'checking';
    this.checkedAt = this.time.now();
    this.link.check();
  }

  /** The link has answered, fallen silent or closed. */
  followLink(): void {
    const { link, credential } = this;
    if (!link.isUp) {
      this.finish(this.stage === 'sent' ? UNANSWERED : NOT_CONNECTED);
    } else if (this.stage === 'checking' && credential && link.answeredAt >= this.checkedAt) {
      this.stage = 'sent';
      this.remember(credential);
      link.send(makeClientMessage({ verb: 'Register', verifier: verifierOf(credential) }));
    }
  }

  /** Too late once it has been sent. */
  cancel(): void {
    if (this.stage !== 'sent') this.finish(CANCELLED);
  }

  /** Whether the hall's answer was for this attempt. */
  receiveAnswer(answer: Result<null> = ok(null)): boolean {
    const isAwaited = this.stage === 'sent';
    if (isAwaited) this.finish(answer);
    return isAwaited;
  }

  private finish(result: Result<null>): void {
    this.stage = 'done';
    this.resolve(result);
  }
}
