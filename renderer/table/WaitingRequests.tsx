import type { SessionView } from '../../shared/app/session-view';
import { unsentWords } from '../../shared/client/narration';
import { say } from '../base/language';
import { Overdue } from '../ui/delay';

/** The player's requests that the referee has yet to confirm. Chat lines wait in the chat instead. */
export const WaitingRequests = ({ waiting }: Pick<SessionView, 'waiting'>) => (
  <>
    {waiting
      .filter(({ action }) => action.kind !== 'talk')
      .map(({ id, action }) => (
        <Overdue key={id}>
          <p class="card prompt row" role="status">
            <span class="spinner" />
            {say(unsentWords(action))}
          </p>
        </Overdue>
      ))}
  </>
);
