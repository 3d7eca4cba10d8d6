import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { makePoint, parsePoint } from '../../../shared/games/gomoku/board';
import { type Line, positionOf } from '../../../shared/games/gomoku/position';
import { type BoardFrame, isFree, type Question, type SharedStep, type Shown } from '../../../shared/protocol/show';
import { ask, bridge, go, useApp } from '../../app';
import { t } from '../../base/language';
import { PlaceButton, useAim } from '../../games/gomoku/Board';
import { moveName } from '../../games/gomoku/scene';
import { answeredWords, CountBars, positionWords, ShownBoard } from '../../games/gomoku/shown';
import { Steps, useTreeKeys } from '../../games/gomoku/stepping';
import { BoardLayout } from '../../layout/BoardLayout';
import { LinkBadge } from '../../layout/connection';
import { TopBar } from '../../layout/TopBar';
import { Button, Note, useChange, useEscape } from '../../ui';
import { ChatPanel } from '../play';

const close = (): void => go({ kind: 'play' });

function Following({ frame }: { frame: BoardFrame }) {
  return (
    <BoardLayout board={<ShownBoard frame={frame} />} aspectRatio={1}>
      <section class="card stack tight" aria-live="polite">
        <h2>{positionWords(frame.line)}</h2>
        {frame.comment && <p class="shown-comment">{frame.comment}</p>}
        <Note en="The board follows the teacher’s." zh="棋盘会跟随老师的棋盘。" />
      </section>
    </BoardLayout>
  );
}

/** A tap or a click chooses a point, and the button sends it. */
function Answering({ shown: { frame, revision, call }, question }: { shown: Shown; question: Question }) {
  const isConnected = useApp().session?.link === 'connected';
  const [point, setPoint] = useState<number | null>(null);
  const [sent, setSent] = useState<string | null>(null);
  const { text, counts, mine } = question;
  const { line } = frame;
  useChange(`${call} ${mine}`, () => setPoint(null));
  useChange(`${call} ${mine} ${isConnected}`, () => setSent(null));
  const chosen = point === null || counts ? null : makePoint(line.size, point);
  const isNew = chosen !== null && chosen !== mine && isFree(line, chosen);

  async function send(answer: string): Promise<void> {
    setSent(answer);
    if (!(await ask('point', { revision, point: answer })).ok) setSent(null);
  }
  function pick(picked: string): void {
    if (picked === chosen && isNew) void send(picked);
    else setPoint(parsePoint(line.size, picked));
  }
  function buttonWords(): string {
    if (sent && sent === chosen) return t('Sending…', '正在发送…');
    if (chosen && isNew) return t(`Answer ${moveName(chosen)}`, `回答 ${moveName(chosen)}`);
    return mine
      ? t(`You answered ${moveName(mine)}`, `你的回答：${moveName(mine)}`)
      : t('Choose a point', '请选一个点');
  }
  const input = counts ? {} : { aim: { point, set: setPoint }, onPick: pick };
  const heading = (
    <header key="question" class="question" aria-live="polite">
      <p class="status-light connected">{t('The teacher asks', '老师提问')}</p>
      <h2>{text || positionWords(line)}</h2>
    </header>
  );
  return (
    <BoardLayout
      board={<ShownBoard frame={frame} counts={counts} mine={mine} {...input} />}
      aspectRatio={1}
      players={[heading]}
    >
      {counts ? (
        <section class="card stack">
          <p class="note">{answeredWords(question)}</p>
          <CountBars counts={counts} mine={mine} />
        </section>
      ) : (
        <div class="stack tight answering">
          <p class="note">
            {mine
              ? t('You can change it until the answers are shown.', '公布之前还可以修改。')
              : t('Nobody is shown which answer is yours.', '别人看不到哪个回答是你的。')}
          </p>
          <p class="note">{answeredWords(question)}</p>
          <Button
            look={isNew ? 'place primary' : 'place'}
            label={buttonWords()}
            disabled={!isNew || !isConnected || sent === chosen}
            onClick={() => chosen && send(chosen)}
          />
        </div>
      )}
    </BoardLayout>
  );
}

interface TogetherProps {
  shown: Shown;
  ofGame: number;
  partner: string | undefined;
  /** Offers to keep the line, in a shell that has Study. */
  keep?(line: Line): ComponentChildren;
}

function Together({ shown: { frame, revision }, ofGame, partner, keep }: TogetherProps) {
  const { line, shared } = frame;
  const position = positionOf(line);
  const send = (point: SharedStep | string) => ask('point', { revision, point });
  const aim = useAim(!position.five, String(revision));
  useTreeKeys((direction) => direction !== 'above' && direction !== 'below' && send(direction), close);
  useEffect(() => {
    void bridge.call('point', { revision, point: 'here' });
    return () => void bridge.call('point', { revision, point: 'away' });
  }, []);
  const isTrying = ofGame < (shared?.length ?? 0);
  return (
    <BoardLayout board={<ShownBoard frame={frame} aim={aim} onPick={send} />} aspectRatio={1}>
      <div class="steps">
        <Steps onStep={send} />
        {keep?.(line)}
      </div>
      <PlaceButton board={position} aim={aim} onPick={send} />
      {frame.isAlone && (
        <section class="card row wrap" role="status">
          <p class="grow">{t(`${partner} has closed this board.`, `${partner} 已关闭这块棋盘。`)}</p>
          <Button look="small soft" label={t('Call them back', '叫对方回来')} onClick={() => send('open')} />
        </section>
      )}
      <section class="card stack tight" aria-live="polite">
        <h2>{positionWords(line)}</h2>
        <div class="row wrap">
          <p class="note grow">
            {isTrying
              ? t(`A line of your own, from move ${ofGame + 1}.`, `从第 ${ofGame + 1} 手起是试下的变化。`)
              : t('Either of you can step back, and try another move.', '你们都可以退回去，试试别的下法。')}
          </p>
          {isTrying && (
            <Button look="small soft" label={t('Back to the game’s moves', '回到实战')} onClick={() => send('game')} />
          )}
        </div>
      </section>
      <ChatPanel />
    </BoardLayout>
  );
}

/** A hall's lesson, or a game that two players go over. */
export function ShownScreen({ shown, keep }: Pick<TogetherProps, 'shown' | 'keep'>) {
  const { session } = useApp();
  const { frame, question } = shown;
  useEscape(!frame.shared, close);
  const partner = session?.table?.header.players.find((_, seat) => seat !== session.table?.seat)?.name;
  function screen() {
    if (frame.shared) return <Together shown={shown} ofGame={frame.shared.ofGame} partner={partner} keep={keep} />;
    return question ? <Answering shown={shown} question={question} /> : <Following frame={frame} />;
  }
  return (
    <>
      <TopBar title={frame.shared ? t(`Studying with ${partner}`, `和 ${partner} 一起复盘`) : t('Lesson', '讲课')}>
        {session && session.link !== 'connected' && <LinkBadge {...session} />}
        <Button look="quiet" label={t('Close', '关闭')} onClick={close} />
      </TopBar>
      {screen()}
    </>
  );
}
