import type { ComponentChildren } from 'preact';
import { keyQuestionWords } from '../../../shared/client/narration';
import type { InvitationView } from '../../../shared/features/play/invitations';
import { gameOf, hasHandicap } from '../../../shared/games/registry';
import type { KeyQuestion } from '../../../shared/server/key-check';
import { ask, closeDialog, useApp } from '../../app';
import { capitalised, dotted, say, t } from '../../base/language';
import { Terms, wishedSide } from '../../games/options';
import { Button, SuddenButtons } from '../../ui';
import { whereWords } from './Neighbours';

interface PromptProps {
  title: string;
  no?: string;
  yes: string;
  /** The caller may be an impostor, so the button that accepts is not highlighted. */
  isDoubtful: boolean;
  onAnswer(accept: boolean): void;
  children: ComponentChildren;
}

const Prompt = ({ title, no = t('Decline', '拒绝'), yes, isDoubtful, onAnswer, children }: PromptProps) => (
  <dialog open class={`card prompt invitation ${isDoubtful ? 'warning' : 'attention'}`} aria-label={title}>
    <h2>
      <span role="alert">{title}</span>
    </h2>
    {children}
    <SuddenButtons look="buttons">
      <Button label={no} onClick={() => onAnswer(false)} />
      <Button look={isDoubtful ? undefined : 'primary'} label={yes} onClick={() => onAnswer(true)} />
    </SuddenButtons>
  </dialog>
);

function KeyPrompt(question: KeyQuestion) {
  const { title, detail } = keyQuestionWords(question);
  return (
    <Prompt
      isDoubtful
      title={say(title)}
      no={t('No', '不是')}
      yes={t('Yes, go on', '是的，继续')}
      onAnswer={(accept) => ask('acceptKey', { id: question.id, accept })}
    >
      <p>{say(detail)}</p>
    </Prompt>
  );
}

/** The absent opponent asks to rejoin, after losing their copy of the game or reinstalling. */
const SeatRequest = ({ id, name, address, newKey }: InvitationView) => (
  <Prompt
    title={t(`${name} asks for their seat back`, `${name} 请求回到座位`)}
    yes={t('Give them the seat', '让其入座')}
    isDoubtful={newKey}
    onAnswer={(accept) => ask('answer', { id, accept })}
  >
    <p>
      {newKey
        ? say(keyQuestionWords({ kind: 'player', name, address }).detail)
        : t(
            'They have lost their copy of this game. Give them the seat, and it goes on.',
            '对方丢失了本局的存档。让其入座，对局即可继续。',
          )}
    </p>
  </Prompt>
);

function wishWords(settings: InvitationView['settings'], wish: InvitationView['wish']): string | null {
  if (wish === 'either') return null;
  if (hasHandicap(settings))
    return wish === 'first' ? t('they get the help', '对方得到让棋') : t('you get the help', '你得到让棋');
  const side = wishedSide(settings, wish);
  return t(`wishes to play ${side}`, `想执${side}`);
}

function Invitation({ id, name, address, isPhone, settings, wish, differences, newKey, toTable }: InvitationView) {
  const { table, seating } = useApp().session ?? {};
  const game = gameOf(settings);
  const title = toTable
    ? t(`${name} invites you to a table: ${game.name.en}`, `${name} 邀请你入座下${game.name.zh}`)
    : t(`${name} invites you to ${game.name.en}`, `${name} 邀请你下${game.name.zh}`);
  const asksForSeat = seating && !toTable;
  const interruptsGame = table && table.seat !== null && !table.over && table.steps.length > 0;
  function answer(accept: boolean): void {
    if (accept) closeDialog();
    void ask('answer', { id, accept });
  }
  return (
    <Prompt
      title={asksForSeat ? t(`${name} asks for a seat`, `${name} 请求入座`) : title}
      yes={t('Accept', '接受')}
      isDoubtful={newKey}
      onAnswer={answer}
    >
      <p class="note">
        {dotted(
          capitalised(whereWords({ host: address, browser: isPhone || undefined })),
          !asksForSeat && wishWords(settings, wish),
        )}
      </p>
      {newKey && <p>{say(keyQuestionWords({ kind: 'player', name, address }).detail)}</p>}
      {differences.length > 0 && (
        <p>{t('You called each other with different settings.', '你们同时呼叫了对方，但设置不同。')}</p>
      )}
      {!asksForSeat && <Terms settings={settings} differences={differences} />}
      {interruptsGame && (
        <p>{t('If you accept, this game waits for you on Home.', '接受后，当前对局会封盘，可从首页继续。')}</p>
      )}
    </Prompt>
  );
}

/** Shows one question at a time. It does not take the focus, as the player may be typing the inviter's address. */
export function Invitations() {
  const { invitations, session } = useApp();
  const [first] = invitations;
  if (session?.keyQuestion) return <KeyPrompt key={session.keyQuestion.id} {...session.keyQuestion} />;
  if (!first) return null;
  return first.rejoins ? <SeatRequest key={first.id} {...first} /> : <Invitation key={first.id} {...first} />;
}
