import { useEffect, useState } from 'preact/hooks';
import { MAX_NAME } from '../../../shared/base';
import type { LobbyView } from '../../../shared/client/lobby';
import { DEFAULT_SETTINGS, type GameName } from '../../../shared/games/registry';
import { RATED_GAMES, SETTLING_GAMES } from '../../../shared/protocol/club';
import { foldName } from '../../../shared/protocol/hall';
import { ask, useApp } from '../../app';
import { byName, t } from '../../base/language';
import { CareerView, GameSelect } from '../../games/career';
import { SettingsButton, TopBar } from '../../layout/TopBar';
import { Button, Field, Modal, NumberTable, Overdue, Scroller, Spinner } from '../../ui';

/* What a hall's lobby shows of its club: picking one's name, one's own games, and the ladder. */

const MOST_NAMES = 200;
const LADDER_RUNGS = 100;

/** This device's own members come first. Typing narrows the list, or gives a nickname that is not in it. */
function NamePicker({ lobby: { members, you }, onPicked }: { lobby: LobbyView; onPicked?(): void }) {
  const [typed, setTyped] = useState('');
  const others = members.map(({ name }) => name).filter((name) => !you.ofDevice.includes(name));
  const names = [...you.ofDevice, ...others.sort(byName)].filter((name) => foldName(name).includes(foldName(typed)));
  const isGuest = foldName(typed) !== '' && !names.some((name) => foldName(name) === foldName(typed));
  const pick = (name: string) => ask('pickName', name).then(({ ok }) => ok && onPicked?.());
  return (
    <>
      <Field
        hideLabel
        type="search"
        label={t('Your name', '你的名字')}
        placeholder={t('Find or type your name', '查找或输入你的名字')}
        maxLength={MAX_NAME}
        value={typed}
        onInput={setTyped}
        onEnter={() => (names.length === 1 ? pick(names[0]) : foldName(typed) && pick(typed))}
      />
      <div class="name-picker">
        {names.slice(0, MOST_NAMES).map((name) => (
          <Button key={name} look={you.ofDevice.includes(name) ? 'soft' : ''} label={name} onClick={() => pick(name)} />
        ))}
      </div>
      {isGuest ? (
        <Button
          look="soft clipped"
          label={t(`Come in as a guest: ${typed.trim()}`, `以游客身份进入：${typed.trim()}`)}
          onClick={() => pick(typed)}
        />
      ) : (
        <p class="note">
          {t('Not in the list? Type a nickname, and come in as a guest.', '名单里没有你？输入昵称，以游客身份进入。')}
        </p>
      )}
    </>
  );
}

/** A phone's first screen in a hall that has members. */
export const PickName = ({ lobby }: { lobby: LobbyView }) => (
  <>
    <TopBar title={lobby.name}>
      <SettingsButton />
    </TopBar>
    <main class="page welcome">
      <section class="card stack">
        <h2>{t('Who are you?', '你是谁？')}</h2>
        <NamePicker lobby={lobby} />
      </section>
    </main>
  </>
);

export const NameDialog = ({ lobby, onClose }: { lobby: LobbyView; onClose(): void }) => (
  <Modal title={t('Who are you?', '你是谁？')} closeLabel={t('Cancel', '取消')} onClose={onClose}>
    <NamePicker lobby={lobby} onPicked={onClose} />
  </Modal>
);

/** For someone who is not a member, in a hall that has some. */
export function GuestCard({ lobby: { you, members }, onPick }: { lobby: LobbyView; onPick(): void }) {
  if (you.member || (members.length === 0 && !you.claim)) return null;
  const words = you.claim
    ? t(`Waiting for the organiser to confirm that you are ${you.claim}.`, `等待管理员确认你是 ${you.claim}。`)
    : t(`You are here as a guest, ${you.name}.`, `${you.name}，你现在是游客。`);
  return (
    <section class="card row wrap">
      <p class="grow" role="status">
        {words}
      </p>
      <Button
        look="small soft"
        label={you.claim ? t('That is not me', '这不是我') : t('Pick your name', '选择你的名字')}
        onClick={onPick}
      />
    </section>
  );
}

/** The game that the hall is playing, or else the player's own. */
function useRatedGame({ tournament, roomSettings }: LobbyView): [GameName, (game: GameName) => void] {
  const { preferences } = useApp();
  const { game } = tournament?.settings ?? roomSettings ?? preferences.game;
  return useState(RATED_GAMES.includes(game) ? game : DEFAULT_SETTINGS.game);
}

interface OwnPageProps {
  lobby: LobbyView;
  onSwitch(): void;
  onPassword(): void;
  onClose(): void;
}

export function OwnPage({ lobby, onSwitch, onPassword, onClose }: OwnPageProps) {
  const isConnected = useApp().session?.link === 'connected';
  const [game, setGame] = useRatedGame(lobby);
  const { you, career, registered } = lobby;
  const load = (offset: number): void => void ask('career', { game, offset });
  useEffect(() => void (isConnected && load(0)), [game, isConnected]);
  return (
    <Modal
      title={you.name}
      aside={<Button look="link" label={t('Switch member…', '切换成员…')} onClick={onSwitch} />}
      onClose={onClose}
    >
      <div class="row wrap">
        <GameSelect value={game} onChange={setGame} />
        <span class="grow" />
        <Button
          look="link"
          label={registered ? t('Change password', '修改密码') : t('Set a password…', '设置密码…')}
          onClick={onPassword}
        />
      </div>
      {career?.game === game ? (
        <CareerView career={career} onOffset={load} />
      ) : (
        <Overdue>
          <Spinner>{t('Waiting for the hall.', '等待大厅回应。')}</Spinner>
        </Overdue>
      )}
    </Modal>
  );
}

/** Those whose rating has settled come first. */
export function RatingLadder(lobby: LobbyView) {
  const [game, setGame] = useRatedGame(lobby);
  const rated = lobby.members.flatMap(({ name, ratings }) => (ratings[game] ? { name, ...ratings[game] } : []));
  const settling = ({ games }: { games: number }): number => Math.min(games, SETTLING_GAMES);
  const rungs = rated.sort((a, b) => settling(b) - settling(a) || b.rating - a.rating).slice(0, LADDER_RUNGS);
  return (
    <>
      <GameSelect value={game} onChange={setGame} />
      {rungs.length === 0 ? (
        <p class="empty note">{t('Games between members count here.', '成员之间的对局会计入天梯。')}</p>
      ) : (
        <Scroller label={t('Ladder', '天梯')}>
          <NumberTable
            headings={[t('Player', '棋手'), t('Games', '局数'), t('Rating', '等级分')]}
            rows={rungs.map(({ name, rating, games }, index) =>
              games < SETTLING_GAMES ? [name, games, t('New', '未定分')] : [`${index + 1}. ${name}`, games, rating],
            )}
          />
        </Scroller>
      )}
    </>
  );
}
