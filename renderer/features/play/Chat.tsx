import { useRef } from 'preact/hooks';
import type { SessionView } from '../../../shared/app/session-view';
import type { ChatEntry } from '../../../shared/client/chat';
import { noticeWords } from '../../../shared/client/narration';
import type { TableView } from '../../../shared/table/view';
import { ask, show, useApp } from '../../app';
import { say, t } from '../../base/language';
import { picturesOf } from '../../games/pictures';
import type { TableProps } from '../../games/screens';
import { Bubble, ChatOff, Composer, WaitingBubble } from '../../layout/chat';
import { phrasesOf } from '../../settings/Settings';
import { Button, Log, Switch } from '../../ui';

/** A second tap on the same phrase within this time is taken for an accident, and ignored. */
const REPEAT_MS = 2000;

function ChatLine({ entry, table, sides }: { entry: ChatEntry; table: TableView; sides: string[] }) {
  if (entry.kind !== 'talk') {
    const words = noticeWords(table, entry);
    return words && <p class="system-line">{say(words)}</p>;
  }
  const { mine = false } = entry;
  const from = entry.seat === null ? t(`${entry.name} (watching)`, `${entry.name}（观众）`) : entry.name;
  const isGroup = sides.length > 2;
  const isOnlyOpponent = table.seat !== null && entry.seat !== null && !isGroup;
  const bubble = (
    <Bubble mine={mine} from={mine || isOnlyOpponent ? null : from}>
      {entry.text}
    </Bubble>
  );
  if (!isGroup || mine || entry.seat === null) return bubble;
  const { Token } = picturesOf(table.header.settings);
  return (
    <div class="said">
      <Token side={sides[entry.seat]} />
      {bubble}
    </div>
  );
}

/** `sides` has the side that each seat holds now. */
export function Chat({ session, table, sides }: TableProps & { sides: string[] }) {
  const { preferences, lobby } = useApp();
  const send = (text: string) => ask('act', { kind: 'talk', text });
  const last = useRef({ phrase: '', at: 0 });
  function sendPhrase(phrase: string): void {
    const isWaiting = session.waiting.some(({ action }) => action.kind === 'talk' && action.text === phrase);
    const isRepeated = last.current.phrase === phrase && performance.now() - last.current.at < REPEAT_MS;
    if (isWaiting || isRepeated) return;
    last.current = { phrase, at: performance.now() };
    void send(phrase);
  }
  return (
    <>
      <Log label={t('Chat', '聊天')} latest={session.chat.at(-1)?.order}>
        {session.chat.map((entry) => (
          <ChatLine key={entry.order} entry={entry} table={table} sides={sides} />
        ))}
        {session.waiting.map(
          ({ id, action }) =>
            action.kind === 'talk' && <WaitingBubble key={`waiting ${id}`}>{action.text}</WaitingBubble>,
        )}
      </Log>
      {lobby?.allowsChat === false ? (
        <ChatOff />
      ) : (
        <>
          <div class="phrases">
            <div class="chips">
              {phrasesOf(preferences).map((phrase) => (
                <Button key={phrase} look="chip clipped" label={phrase} onClick={() => sendPhrase(phrase)} />
              ))}
              <Button
                look="chip"
                longLabel={t('Edit the quick phrases', '编辑快捷短语')}
                onClick={() => show('settings')}
              >
                …
              </Button>
            </div>
            <Button look="link" label={t('Clear', '清空')} onClick={() => ask('clearChat')} />
          </div>
          <Composer send={send} />
        </>
      )}
    </>
  );
}

export const Watchers = ({ session }: { session: SessionView }) => (
  <>
    <ul class="list scroll">
      {session.watchers.map((name, index) => (
        <li key={index}>{name}</li>
      ))}
    </ul>
    <Switch
      label={t('Mute spectators', '屏蔽观众发言')}
      value={session.spectatorsMuted}
      onChange={(on) => ask('muteSpectators', on)}
    />
  </>
);
