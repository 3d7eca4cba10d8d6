import type { TextView } from './game';
import { gomokuTextView } from './gomoku/text-view';
import { flipTextView, junqiTextView } from './junqi/text-view';
import type { GameName } from './registry';

/** They are not in the registry, so that a phone's page lacks them. */
export const TEXT_VIEWS: Record<GameName, TextView<unknown>> = {
  gomoku: gomokuTextView,
  junqi: junqiTextView,
  flip: flipTextView,
  junqi4: junqiTextView,
};
