import { DONE, problem, type Result, refuse } from '../base';
import { makeAddress } from '../link/address';
import type { Link } from '../link/link';
import type { FarKind } from '../store/local-state';
import type { Pins } from '../store/pins';

const MAX_DECLINED = 100;

export const NO_QUESTION = refuse('no-question', 'That no longer needs an answer.', '这个问题已经不需要回答了。');

/** For the player who said no. */
export const NOT_ACCEPTED = problem(
  'not-accepted',
  'You said that whoever answers there is someone else, so nothing was sent to them.',
  '你确认了该地址上的是别人，因此没有向其发送任何内容。',
);

/** For the one who was asked about. */
export const NOT_RECOGNISED = problem(
  'not-recognised',
  'The other player’s Wuzi does not recognise yours. The game goes on once they confirm that it is you.',
  '对方的 Wuzi 认不出你的 Wuzi。对方确认是你本人后，对局即可继续。',
);

/** Someone has come as a player or a hall that we have met, with another key. */
export interface KeyQuestion {
  id: string;
  kind: FarKind;
  /** As we knew them. It is empty if we never heard it. */
  name: string;
  address: string;
}

/** A link, or a key that came over one. */
type Claimant = Pick<Link, 'id' | 'address'> & { farEnd: { key: string } };

/** Asks the player whether a new key is really the opponent's or the hall's. It lasts for one game or call. */
export class KeyCheck {
  private open: { question: KeyQuestion; farId: string; key: string } | null = null;
  private readonly declined = new Set<string>();

  constructor(private readonly pins: Pins) {}

  get question(): KeyQuestion | null {
    return this.open?.question ?? null;
  }

  /** Gives false if the player has refused this key. A question that is on the screen is never swapped for another. */
  ask({ id, farEnd: { key }, address }: Claimant, farId: string, name = this.pins.nameOf(farId)): boolean {
    if (this.declined.has(key) || this.declined.size >= MAX_DECLINED) return false;
    this.open ??= { question: { id, kind: this.pins.kind, name, address: makeAddress(address) }, farId, key };
    return true;
  }

  answer(id: string, accept: boolean): Result<null> {
    const { open } = this;
    if (open?.question.id !== id) return NO_QUESTION;
    this.open = null;
    if (accept) this.pins.pin(open.farId, open.key);
    else this.declined.add(open.key);
    return DONE;
  }

  /** Drops the question, as the call is over, or only one about `farId`, whose pinned key has answered. */
  withdraw(farId = this.open?.farId): void {
    if (this.open?.farId === farId) this.open = null;
  }
}
