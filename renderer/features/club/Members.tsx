import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { MemberRow, OrganiserView } from '../../../shared/features/organiser';
import { foldName } from '../../../shared/protocol/hall';
import { pointsWords } from '../../../shared/protocol/tournament-words';
import { bridge, go, useAnswer } from '../../app';
import { byName, plural, t } from '../../base/language';
import { signed, spreadOf, Trend, unsettledWords } from '../../games/career';
import { Button, Field, Note, pickFile, Scroller } from '../../ui';
import { AddNames } from './AddNames';
import { Guests } from './Arrivals';
import { BackUpDialog, backedUpWords, RestoreDialog } from './Backups';
import { MemberPage } from './MemberPage';
import { useOrganiserPage } from './navigation';
import { TableSelects, useTableChoice } from './terms';

/** The rows that are drawn at first, and the number that each "Show more" adds. */
const FIRST_ROWS = 100;

const FIGURES = {
  rating: ({ isNew, rating }: MemberRow) => (isNew ? -Infinity : rating),
  change: ({ isNew, change }: MemberRow) => (isNew ? -Infinity : change),
  games: ({ games }: MemberRow) => games,
  points: ({ points }: MemberRow) => points,
  puzzles: ({ puzzles }: MemberRow) => puzzles,
};

interface Order {
  by: keyof typeof FIGURES | 'name';
  isReversed: boolean;
}

/** Figures run from the highest, and names from A. Those who have retired come last. */
function sorted(rows: MemberRow[], { by, isReversed }: Order): MemberRow[] {
  const compare = (a: MemberRow, b: MemberRow): number =>
    (by !== 'name' && FIGURES[by](b) - FIGURES[by](a)) || byName(a.name, b.name);
  return [...rows].sort(
    (a, b) => Number(a.isRetired) - Number(b.isRetired) || (isReversed ? compare(b, a) : compare(a, b)),
  );
}

interface RowProps {
  row: MemberRow;
  place: number | null;
  isHere: boolean;
  spread: number;
}

function Row({ row, place, isHere, spread }: RowProps) {
  const page = useOrganiserPage();
  const { id, name, isNew, isRetired, rating, trend, change, games, events, points, puzzles } = row;
  return (
    <tr class={isRetired ? 'retired' : ''}>
      <td class="place">{place}</td>
      <th scope="row">
        <Button look="row-opener row tight" onClick={() => go({ ...page, member: id })}>
          <span class="clipped">{name}</span>
          {isHere && <i class="here-dot" role="img" aria-label={t('here now', '在线')} />}
          {isRetired && <span class="badge">{t('Retired', '已退社')}</span>}
        </Button>
      </th>
      <td class={isNew ? 'note' : 'strong'}>{isNew ? t('New', '未定分') : rating}</td>
      <td class="trend-cell">
        {isNew ? (
          <span class="note">{unsettledWords()}</span>
        ) : (
          <span class="row">
            <Trend trend={trend} spread={spread} />
            {trend.length > 0 && <span class={change > 0 ? 'note gain' : 'note'}>{signed(change)}</span>}
          </span>
        )}
      </td>
      <td>{games}</td>
      <td>{events > 0 ? pointsWords(points) : '–'}</td>
      <td>{puzzles}</td>
    </tr>
  );
}

function MemberTable({ hall, rows, search }: { hall: OrganiserView; rows: MemberRow[]; search: string }) {
  const { term } = useTableChoice(hall);
  const [order, setOrder] = useState<Order>({ by: 'rating', isReversed: false });
  const [most, setMost] = useState(FIRST_ROWS);
  const here = new Set(hall.users.flatMap(({ name, address }) => (address ? name : [])));
  const settled = sorted(rows, { by: 'rating', isReversed: false }).filter(
    ({ isNew, isRetired }) => !isNew && !isRetired,
  );
  const spread = Math.max(0, ...settled.map(({ trend }) => spreadOf(trend)));
  const found = sorted(rows, order).filter(({ name }) => foldName(name).includes(foldName(search)));

  function heading(by: Order['by'], label: string, look = ''): ComponentChildren {
    const isChosen = order.by === by;
    const isAscending = (by === 'name') !== order.isReversed;
    return (
      <th class={look} aria-sort={isChosen ? (isAscending ? 'ascending' : 'descending') : undefined}>
        <Button
          look="quiet"
          label={label}
          onClick={() => setOrder({ by, isReversed: isChosen && !order.isReversed })}
        />
      </th>
    );
  }
  return (
    <Scroller label={t('Members', '成员')}>
      <table class="club-table members">
        <thead>
          <tr>
            <td class="place" />
            {heading('name', t('Name', '姓名'), 'name')}
            {heading('rating', t('Rating', '等级分'))}
            {heading('change', term === null ? t('Trend', '走势') : t('This term', '本学期'), 'trend-cell')}
            {heading('games', t('Games', '局数'))}
            {heading('points', t('Tournament points', '比赛得分'))}
            {heading('puzzles', t('Puzzles solved', '解出题数'))}
          </tr>
        </thead>
        <tbody>
          {found.slice(0, most).map((row) => (
            <Row
              key={row.id}
              row={row}
              place={settled.indexOf(row) + 1 || null}
              isHere={here.has(row.name)}
              spread={spread}
            />
          ))}
        </tbody>
      </table>
      {found.length === 0 && <p class="empty note">{t('No member has that name.', '没有找到这个名字。')}</p>}
      {found.length > most && (
        <Button look="link" label={t('Show more', '显示更多')} onClick={() => setMost(most + FIRST_ROWS)} />
      )}
    </Scroller>
  );
}

export function Members({ hall }: { hall: OrganiserView }) {
  const { club } = hall;
  const { member } = useOrganiserPage();
  const choice = useTableChoice(hall);
  const [search, setSearch] = useState('');
  const [dialog, setDialog] = useState<'add' | 'backup' | File | null>(null);
  const rows = useAnswer(() => bridge.call('clubTable', choice), [club.version, choice.term, choice.game]) ?? [];
  const opened = rows.find(({ id }) => id === member);
  if (opened) return <MemberPage key={opened.id} hall={hall} member={opened} all={rows} />;
  const close = (): void => setDialog(null);
  const restore = (): void => pickFile(setDialog);
  const active = rows.filter(({ isRetired }) => !isRetired).length;
  const addNames = <Button look="primary" label={t('Add names', '添加名单')} onClick={() => setDialog('add')} />;
  const backUp = <Button label={t('Back up', '备份')} onClick={() => setDialog('backup')} />;
  return (
    <section class="card stack club-card">
      {club.members > 0 && (
        <div class="row wrap club-tools">
          <TableSelects hall={hall} />
          <Field
            hideLabel
            type="search"
            label={t('Find a name', '查找姓名')}
            placeholder={t('Find a name', '查找姓名')}
            value={search}
            onInput={setSearch}
          />
          <span class="note grow">{t(plural(active, 'member'), `${active} 位成员`)}</span>
          <span class="note wide-only">{backedUpWords(club.backedUpAt)}</span>
          {backUp}
          {addNames}
        </div>
      )}
      <Guests club={club} />
      {club.members > 0 ? (
        rows.length > 0 && <MemberTable hall={hall} rows={rows} search={search} />
      ) : (
        <div class="empty">
          <h2>{t('Keep a club from week to week', '把棋社一周周办下去')}</h2>
          <Note
            en="Members have ratings, and can be given puzzles. They pick their name once, with no password. For one evening you need none."
            zh="成员有等级分，还可以收到布置的题目。选一次名字即可，不用密码。只办一晚的话不需要成员。"
          />
          <div class="row wrap">
            <Button label={t('Restore…', '恢复…')} onClick={restore} />
            {backUp}
            {addNames}
          </div>
        </div>
      )}
      {dialog === 'add' && <AddNames onClose={close} />}
      {dialog === 'backup' && <BackUpDialog onRestore={restore} onClose={close} />}
      {dialog instanceof File && <RestoreDialog file={dialog} onClose={close} />}
    </section>
  );
}
