import { levelBeaten, levelIn } from '../../../shared/app/players';
import type { Text } from '../../../shared/base';
import { LEVELS } from '../../../shared/games/bot';
import { fromStart, isPractice } from '../../../shared/games/registry';
import type { Seat } from '../../../shared/games/seat';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { ask, go, show, useApp, usePage, useSlots } from '../../app';
import { t } from '../../base/language';
import { LevelLadder, usePlayLevel } from '../../games/ladder';
import { screensOf } from '../../games/registry';
import type { Debrief } from '../../games/screens';
import { AuditWarning, resultWords } from '../../games/table';
import { Button, Note, SuddenButtons } from '../../ui';
import { OfferButton } from './offers';

/** A way to go on from a finished game. One that has an `offer` makes it, or is disabled while it cannot. */
interface NextAction {
  label: string;
  offer?: 'undo' | 'rematch';
  onClick?(): void;
}

const NextButton = ({ action: { label, offer, onClick }, look }: { action: NextAction; look: string }) =>
  offer ? <OfferButton kind={offer} {...{ look, label, onClick }} /> : <Button {...{ look, label, onClick }} />;

/** The ways up and down the ladder, to come before or after a new game. */
function useLadderActions(table: TableView): { before: NextAction[]; after: NextAction[] } {
  const { header, outcome, seat } = table;
  const playLevel = usePlayLevel();
  const level = levelIn(header);
  const at = (chosen: number, label: string): NextAction[] => [
    { label, onClick: () => playLevel(fromStart(header.settings), chosen) },
  ];
  if (level === null || !outcome) return { before: [], after: [] };
  if (isPractice(header.settings))
    return { before: at(level, t(`A whole game at level ${level}`, `从头挑战 ${level} 级`)), after: [] };
  const isLost = outcome.winners.length > 0 && !outcome.winners.some((winner) => winner === seat);
  return {
    before: levelBeaten(table) && level < LEVELS ? at(level + 1, t('Next level', '挑战下一级')) : [],
    after: isLost && level > 1 ? at(level - 1, t('An easier level', '降一级再下')) : [],
  };
}

function rematchLabel(table: TableView): string {
  const { local, classic } = MODE_RULES[table.header.mode];
  const beaten = levelBeaten(table);
  if (beaten) return t(`Level ${beaten} again`, `再下一盘 ${beaten} 级`);
  if (isPractice(table.header.settings)) return t('This position again', '从这个局面再下');
  return local || classic ? t('New game', '新的一局') : t('Rematch', '再来一局');
}

/** Every way to go on, the likeliest first. */
function useNextActions(table: TableView, debrief?: Debrief): NextAction[] {
  const page = usePage();
  const { session } = useApp();
  const { settings, mode } = table.header;
  const { classic, inRoom, hasBot } = MODE_RULES[mode];
  const reconnecting = session?.link === 'reconnecting';
  const inHall = inRoom && !session?.fault && !reconnecting;
  const mayRematch = !reconnecting && table.offerWaits.rematch !== undefined;
  const isStudied = useSlots().tabs.includes('study') && screensOf(settings).isStudied;
  const hasCompany = mode === 'direct' && table.seat !== null && session?.link === 'connected' && mayRematch;
  const mayStudyTogether = hasCompany && table.steps.length > 0 && screensOf(settings).isStudied === true;
  const { before, after } = useLadderActions(table);
  const leave = {
    label: inHall ? t('Back to the hall', '返回大厅') : t('Back to Home', '返回首页'),
    onClick: () => show('leave'),
  };
  const again: NextAction = mayRematch ? { label: rematchLabel(table), offer: 'rematch' } : leave;
  const retry = debrief?.retry ? [{ label: t('Try again from there', '从那一手重下'), onClick: debrief.retry }] : [];
  const actions: (NextAction | false)[] = [
    ...(hasBot ? [...retry, ...before, again, ...after] : [again, ...retry]),
    table.steps.length > 0 && {
      label: t(isStudied ? 'Study' : 'Replay', '复盘'),
      onClick: () => go({ kind: 'game', table, back: page }),
    },
    mayStudyTogether && {
      label: t('Study together', '一起复盘'),
      onClick: () => ask('point', { revision: 0, point: 'open' }),
    },
    table.offerWaits.undo !== undefined && { label: t('Undo', '悔棋'), offer: 'undo' },
    mayRematch &&
      !classic &&
      !isPractice(settings) && {
        label: t('Change sides or settings…', '更改先后或设置…'),
        offer: 'rematch',
        onClick: () => show('rematch'),
      },
  ];
  return actions.filter((action) => action !== false);
}

interface ResultCardProps {
  table: TableView;
  sideName(seat: Seat): Text;
  debrief?: Debrief;
}

export function ResultCard({ table, sideName, debrief }: ResultCardProps) {
  const [headline, reason] = resultWords(table, sideName);
  const { session } = useApp();
  const [first, second, ...others] = useNextActions(table, debrief);
  const beaten = levelBeaten(table);
  return (
    <section class="card prompt result attention" aria-label={t('Result', '结果')}>
      <h2>{headline}</h2>
      <p class="note">{reason}</p>
      {session?.unconfirmed && (
        <Note
          en="This result is unconfirmed until the other side is next in touch."
          zh="此结果尚未确认，下次与对方联系上后才会确定。"
        />
      )}
      <AuditWarning table={table} />
      {beaten && <LevelLadder beaten={beaten} />}
      {debrief?.note}
      <SuddenButtons key={first.label} look="next-actions">
        <div class="actions">
          {second && <NextButton action={second} look="" />}
          <NextButton action={first} look="primary" />
        </div>
        <div class="row wrap">
          {others.map((action) => (
            <NextButton key={action.label} action={action} look="link" />
          ))}
        </div>
      </SuddenButtons>
    </section>
  );
}
