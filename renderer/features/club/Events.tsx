import { useState } from 'preact/hooks';
import type { MemberRow, OrganiserView } from '../../../shared/features/organiser';
import { GAMES, titleOf } from '../../../shared/games/registry';
import { pointsWords, roundWords } from '../../../shared/protocol/tournament-words';
import { ask, bridge, go, useAnswer } from '../../app';
import { dateAndTime, dayOf, dotted, listed, plural, say, t } from '../../base/language';
import { signed } from '../../games/career';
import { systemName } from '../../games/hall';
import { RecordRow } from '../../games/lists';
import { Paper } from '../../layout/Paper';
import { Button, Note, Scroller, saveFile } from '../../ui';
import { useOrganiserPage } from './navigation';
import { TableSelects, TermDialog, termName, useTableChoice } from './terms';

export interface TermSheetProps {
  title: string;
  rows: MemberRow[];
}

/** The term's table, as it will be printed. */
export const TermSheet = ({
  title,
  rows,
  hallName,
  onClose,
}: TermSheetProps & { hallName: string; onClose(): void }) => (
  <Paper title={title} look="results-sheet" onClose={onClose}>
    <section>
      <header>
        <h2>{hallName}</h2>
        <h3>{title}</h3>
        <p>{dayOf(Date.now())}</p>
      </header>
      <table>
        <thead>
          <tr>
            <th>{t('Rank', '名次')}</th>
            <th class="name">{t('Member', '成员')}</th>
            {[
              t('Points', '得分'),
              t('Events', '场数'),
              t('Games', '局数'),
              t('Rating', '等级分'),
              t('Change', '变化'),
            ].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, rank, name, points, events, games, rating, change, isNew }) => (
            <tr key={id}>
              <td>{rank}</td>
              <th scope="row" class="name">
                <bdi>{name}</bdi>
              </th>
              <td class="total">{pointsWords(points)}</td>
              <td>{events}</td>
              <td>{games}</td>
              <td>{isNew ? '–' : rating}</td>
              <td>{isNew ? '–' : signed(change)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <footer>{t('Points are the sum of a member’s points in each event.', '得分为各场比赛积分之和。')}</footer>
    </section>
  </Paper>
);

interface EventsProps {
  hall: OrganiserView;
  onPrint(sheet: TermSheetProps): void;
}

/** `guests` played in the term's events, and are not members. */
function TermTable({ hall, guests, onPrint }: EventsProps & { guests: string[] }) {
  const choice = useTableChoice(hall);
  const { term, game } = choice;
  const table = useAnswer(() => bridge.call('clubTable', choice), [hall.club.version, term, game]) ?? [];
  const rows = table.filter(({ isListed }) => isListed);
  const title = dotted(termName(hall.club.terms, term), say(GAMES[game].rules.name));
  const save = () => ask('exportTable', choice).then((csv) => csv.ok && saveFile(`${title}.csv`, csv.value));
  return (
    <section class="card stack club-card" aria-label={t('The term’s table', '学期总表')}>
      <div class="row wrap">
        <h2 class="table-title">{term === null ? t('The table', '总表') : t('The term’s table', '学期总表')}</h2>
        <div class="row tight">
          {' '}
          <Button
            look="small"
            label={t('Print…', '打印…')}
            disabled={rows.length === 0}
            onClick={() => onPrint({ title, rows })}
          />
          <Button look="small" label={t('Save as CSV', '保存为 CSV')} disabled={rows.length === 0} onClick={save} />
        </div>
      </div>
      {rows.length === 0 ? (
        <p class="empty note">
          {t(
            'It adds up the members’ points. Add some under Members.',
            '总表会累计成员的比赛得分。请先在“成员”中添加。',
          )}
        </p>
      ) : (
        <Scroller label={title}>
          <table class="club-table">
            <thead>
              <tr>
                <td class="place" />
                <th class="name">{t('Name', '姓名')}</th>
                <th>{t('Events', '场数')}</th>
                <th>{t('Points', '得分')}</th>
              </tr>
            </thead>
            <tbody>
              {rows.map(({ id, rank, name, events, points }) => (
                <tr key={id}>
                  <td class="place">{rank}</td>
                  <th scope="row" class="clipped">
                    {name}
                  </th>
                  <td>{events}</td>
                  <td class="strong">{events > 0 ? pointsWords(points) : '–'}</td>
                </tr>
              ))}
            </tbody>
          </table>
          {guests.length > 0 && (
            <Note
              en={`Left out, as they are not members: ${listed(guests)}. Add a name under Members to count it, and merge it if it is a member’s nickname.`}
              zh={`以下棋手不是成员，未计入：${listed(guests)}。在“成员”中添加即可计入；如果是某位成员的别名，添加后再合并。`}
            />
          )}
        </Scroller>
      )}
    </section>
  );
}

export function Events({ hall, onPrint }: EventsProps) {
  const page = useOrganiserPage();
  const { terms, version } = hall.club;
  const { term } = useTableChoice(hall);
  const [editing, setEditing] = useState<{ index?: number } | null>(null);
  const events = useAnswer(() => bridge.call('clubEvents', term), [version, term]);
  return (
    <div class="club-columns">
      <section class="card stack club-card">
        <div class="row wrap club-tools">
          <TableSelects hall={hall} />
          <span class="grow" />
          {term !== null && (
            <Button
              look="link"
              label={t('Change this term…', '修改本学期…')}
              onClick={() => setEditing({ index: term })}
            />
          )}
          <Button label={t('Start a term…', '开始新学期…')} onClick={() => setEditing({})} />
        </div>
        {events?.length === 0 ? (
          <p class="empty note">
            {t('Every tournament that you run is kept here.', '你举办的每一场比赛都会保存在这里。')}
          </p>
        ) : (
          <Scroller label={t('Events', '赛事')}>
            <ul class="list games">
              {events?.map((event) => (
                <RecordRow
                  key={event.number}
                  title={dotted(dateAndTime(event.date), systemName(event.system))}
                  detail={dotted(
                    say(titleOf(event.settings)),
                    t(plural(event.players, 'player'), `${event.players} 人`),
                    t(plural(event.round, 'round'), `${event.round} 轮`),
                  )}
                  badge={
                    event.stage === 'finished' ? (
                      <span class="badge won clipped">
                        {t(`Won by ${listed(event.leaders)}`, `冠军：${listed(event.leaders)}`)}
                      </span>
                    ) : (
                      <span class="badge">{say(roundWords(event))}</span>
                    )
                  }
                  onOpen={() => go({ ...page, event: event.number })}
                />
              ))}
            </ul>
          </Scroller>
        )}
      </section>
      <TermTable hall={hall} guests={[...new Set(events?.flatMap(({ guests }) => guests))]} onPrint={onPrint} />
      {editing && <TermDialog terms={terms} index={editing.index} onClose={() => setEditing(null)} />}
    </div>
  );
}
