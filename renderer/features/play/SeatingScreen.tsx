import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { computerName } from '../../../shared/app/players';
import type { SessionView } from '../../../shared/app/session-view';
import { gameOf, teamsOf, titleOf } from '../../../shared/games/registry';
import type { Seat } from '../../../shared/games/seat';
import type { SeatAction, Seating } from '../../../shared/protocol/seating';
import { ask, bridge, show, useApp, useSlots } from '../../app';
import { dotted, say, sentences, spaced, t } from '../../base/language';
import { play } from '../../base/sound';
import { sideAt } from '../../games/hall-boards';
import { LEVEL_OPTIONS } from '../../games/ladder';
import { Terms } from '../../games/options';
import { picturesOf } from '../../games/pictures';
import { screensOf } from '../../games/registry';
import type { SeatCard, SeatingParts, SetUpParts } from '../../games/screens';
import { BoardLayout } from '../../layout/BoardLayout';
import { LinkBadge } from '../../layout/connection';
import { BarMenu, SettingsButton, SoundButton, TopBar } from '../../layout/TopBar';
import { announce, Button, Choice, DoneDialog, FormDialog, Modal, useChange, useShape } from '../../ui';
import { Invitees } from './Invitees';

/* Filling the seats of a game for more than two, at an open table or in a hall's room. */

type SeatingDialog = { kind: 'settings' } | { kind: 'invite' | 'level'; seat: Seat };

const request = (action: SeatAction) => ask('seat', action);

function roleOf({ settings, seat: own, seats }: Seating, seat: Seat): string {
  if (seat === own) return t('You', '你');
  const isPartner = teamsOf(settings).some((team) => team.includes(seat) && team.includes(own));
  const role = isPartner ? t('Partner', '队友') : t('Opponent', '对手');
  return dotted(role, bridge.shell !== 'phone' && seats[seat]?.phone && t('phone', '手机'));
}

interface CardOptions {
  mayInvite: boolean;
  /** The level at which a computer is seated. */
  usualLevel: number;
  open(dialog: SeatingDialog): void;
}

function cardOf(seating: Seating, seat: Seat, { mayInvite, usualLevel, open }: CardOptions): SeatCard {
  const post = seating.seats[seat];
  const isOwner = seating.owner === seating.seat;
  const role = roleOf(seating, seat);
  const action = (isAllowed: boolean, label: string, run: () => void) => (isAllowed ? [{ label, run }] : []);
  const sit = () => request({ kind: 'sit', seat });
  if (!post) {
    const actions = [
      ...action(mayInvite, t('Invite', '邀请'), () => open({ kind: 'invite', seat })),
      ...action(isOwner, t('Add a computer', '加电脑'), () => request({ kind: 'computer', seat, level: usualLevel })),
      ...action(true, t('Sit here', '坐这里'), sit),
    ];
    return { name: t('Free seat', '空位'), role, status: null, isFree: true, isReady: false, actions };
  }
  const { level, here, ready } = post;
  const isOther = seat !== seating.seat;
  const isComputer = level !== undefined;
  const mayRemove = isOwner && isOther && (isComputer || seating.ownerRemoves);
  const readiness = ready ? t('✓ Ready', '✓ 已准备') : t('Setting up', '布阵中');
  return {
    name: isComputer ? say(computerName(level)) : post.name,
    role,
    status: here ? readiness : t('Away', '已离线'),
    isFree: false,
    isReady: here && ready,
    actions: [
      ...action(isOwner && isComputer, t('Level…', '级别…'), () => open({ kind: 'level', seat })),
      ...action(isOther && (isOwner || isComputer), t('Swap seats', '换座'), sit),
      ...action(mayRemove, t('Remove', '移除'), () => request({ kind: 'remove', seat })),
    ],
  };
}

function Teams({ seating: { settings, seats } }: { seating: Seating }) {
  const { Token } = picturesOf(settings);
  const [first, second] = teamsOf(settings).map((team) =>
    team.map((seat) =>
      seats[seat] ? <Token key={seat} side={sideAt(settings, null, seat)} /> : <span key={seat} class="token vacant" />,
    ),
  );
  return (
    <p class="teams row tight" aria-hidden="true">
      {first}
      <span class="note">{t('against', '对')}</span>
      {second}
    </p>
  );
}

function waitingWords({ seats }: Seating): string {
  const names = seats.flatMap((post) => (post && !(post.ready && post.here) ? post.name : []));
  if (seats.includes(null)) return t('Waiting for the seats to fill.', '等待坐满。');
  return t(`Waiting for ${names.join(', ')}.`, `等待${spaced(names.join('、'))}准备。`);
}

function StartCard({ seating, setUp }: { seating: Seating; setUp: SetUpParts }) {
  const { seats, seat, owner } = seating;
  const taken = seats.filter(Boolean).length;
  const isOwner = seat === owner;
  const count = t(`${taken} of ${seats.length} seats`, `已入座 ${taken} / ${seats.length}`);
  useChange(taken, (before) => {
    if (taken > before) play('stone');
    announce(count);
  });
  return (
    <section class="card prompt seating">
      <div class="row wrap">
        <h2 class="grow">{count}</h2>
        <Teams seating={seating} />
      </div>
      {seats[seat]?.ready ? (
        <>
          <p class="note" role="status">
            {sentences(t('You are ready.', '你已准备。'), waitingWords(seating))}
          </p>
          <div class="actions">
            <Button label={t('Not ready', '取消准备')} onClick={() => request({ kind: 'ready', ready: false })} />
          </div>
        </>
      ) : (
        <>
          {setUp.hint}
          <div class="actions">
            {setUp.buttons}
            <Button
              look="primary"
              label={isOwner ? t('Start', '开始') : t('Ready', '准备')}
              disabled={isOwner && taken < seats.length}
              onClick={() => ask('act', { kind: 'move', text: setUp.finish() })}
            />
          </div>
        </>
      )}
      {setUp.dialog}
    </section>
  );
}

function SettingsDialog({ seating, onClose }: { seating: Seating; onClose(): void }) {
  const [settings, setSettings] = useState(seating.settings);
  const { Options } = screensOf(settings);
  const title = say(gameOf(settings).name);
  function submit(): void {
    if (JSON.stringify(settings) !== JSON.stringify(seating.settings)) void request({ kind: 'settings', settings });
    onClose();
  }
  if (seating.owner !== seating.seat) {
    return (
      <Modal title={title} onClose={onClose}>
        <Terms settings={seating.settings} />
      </Modal>
    );
  }
  return (
    <FormDialog title={title} onSubmit={submit} onClose={onClose}>
      <Options settings={settings} onChange={setSettings} />
      <p class="note">{t('After a change, everyone says again that they are ready.', '更改后，大家需要重新准备。')}</p>
    </FormDialog>
  );
}

const LevelDialog = ({ seat, level, onClose }: { seat: Seat; level: number; onClose(): void }) => (
  <DoneDialog title={t('Computer', '电脑')} onClose={onClose}>
    <Choice
      label={t('Level', '级别')}
      options={LEVEL_OPTIONS}
      value={level}
      onChange={(chosen) => request({ kind: 'computer', seat, level: chosen })}
    />
  </DoneDialog>
);

export function SeatingScreen({ session, seating }: { session: SessionView; seating: Seating }) {
  const { settings, seats, seat, owner } = seating;
  const { SeatingBoard } = screensOf(settings);
  const { phoneCard } = useSlots();
  const [dialog, setDialog] = useState<SeatingDialog | null>(null);
  const close = (): void => setDialog(null);
  const isWide = useShape() === 'wide';
  const isOwner = seat === owner;
  const { lobby, preferences } = useApp();
  const isHost = lobby === null && isOwner;
  const mayInvite = isHost && seats.includes(null);
  const cards = seats.map((_, each) =>
    cardOf(seating, each, { mayInvite, usualLevel: preferences.bot.level, open: setDialog }),
  );
  const terms = gameOf(settings).describe(settings);
  useChange(seats.filter(Boolean).length, () => dialog?.kind === 'invite' && close());

  const layout = ({ setUp, ...parts }: SeatingParts): VNode => (
    <BoardLayout {...parts}>
      <StartCard seating={seating} setUp={setUp} />
      {isWide && (
        <section class="card row seating-terms">
          <span class="grow">{dotted(...terms.map(({ value }) => say(value)))}</span>
          <Button look="link" onClick={() => setDialog({ kind: 'settings' })}>
            {isOwner ? t('Change', '更改') : t('Details', '详情')}
          </Button>
        </section>
      )}
      {isWide && mayInvite && (
        <>
          {phoneCard}
          <section class="card stack tight">
            <Invitees invited={session.invited} />
          </section>
        </>
      )}
    </BoardLayout>
  );

  return (
    <>
      <TopBar title={say(titleOf(settings))}>
        <BarMenu>
          {!isHost && <LinkBadge {...session} />}
          {!isWide && (
            <Button look="quiet" label={t('This game', '本局设置')} onClick={() => setDialog({ kind: 'settings' })} />
          )}
          <SoundButton />
          <SettingsButton />
          <Button look="quiet" label={t('Leave', '离开')} onClick={() => show('leave')} />
        </BarMenu>
      </TopBar>
      {SeatingBoard && <SeatingBoard seating={seating} cards={cards} layout={layout} />}
      {dialog?.kind === 'settings' && <SettingsDialog seating={seating} onClose={close} />}
      {dialog?.kind === 'invite' && (
        <Modal title={t('Invite someone', '邀请入座')} onClose={close}>
          <Invitees invited={session.invited} seat={dialog.seat} takesAddress={bridge.shell !== 'phone'} />
          {!isWide && phoneCard}
        </Modal>
      )}
      {dialog?.kind === 'level' && (
        <LevelDialog seat={dialog.seat} level={seats[dialog.seat]?.level ?? 1} onClose={close} />
      )}
    </>
  );
}
