import { useState } from 'preact/hooks';
import { localDay, MAX_NAME } from '../../../shared/base';
import type { OrganiserView } from '../../../shared/features/organiser';
import { DEFAULT_SETTINGS } from '../../../shared/games/registry';
import type { TableChoice } from '../../../shared/protocol/club';
import { RATED_GAMES, type Term, termAt } from '../../../shared/protocol/club';
import { ask, go } from '../../app';
import { t } from '../../base/language';
import { GameSelect } from '../../games/career';
import { Button, CallDialog, Field, Labelled, Note, Select } from '../../ui';
import { useOrganiserPage } from './navigation';

const ALL_TIME = -1;

/** The term and the game that the club's tables show. */
export function useTableChoice({ club: { terms }, config, tournament }: OrganiserView): TableChoice {
  const { term, game } = useOrganiserPage();
  const played = (tournament?.settings ?? config.roomSettings ?? DEFAULT_SETTINGS).game;
  return {
    term: term === null || (term !== undefined && term in terms) ? term : termAt(terms, Date.now()),
    game: game ?? (RATED_GAMES.includes(played) ? played : DEFAULT_SETTINGS.game),
  };
}

export const termName = (terms: Term[], term: number | null): string =>
  term === null ? t('All time', '全部时间') : terms[term].name;

export function TableSelects({ hall }: { hall: OrganiserView }) {
  const page = useOrganiserPage();
  const { term, game } = useTableChoice(hall);
  const { terms } = hall.club;
  const options = [...[...terms.keys()].reverse(), null].map(
    (each) => [each ?? ALL_TIME, termName(terms, each)] as const,
  );
  return (
    <>
      {terms.length > 0 && (
        <Select
          look="term"
          label={t('Term', '学期')}
          options={options}
          value={term ?? ALL_TIME}
          onChange={(chosen) => go({ ...page, term: chosen === ALL_TIME ? null : chosen })}
        />
      )}
      <GameSelect value={game} onChange={(chosen) => go({ ...page, game: chosen })} />
    </>
  );
}

/** Starts a term, or changes the one at `index`. */
export function TermDialog({ terms, index, onClose }: { terms: Term[]; index?: number; onClose(): void }) {
  const page = useOrganiserPage();
  const existing = index === undefined ? undefined : terms[index];
  const [name, setName] = useState(existing?.name ?? '');
  const [day, setDay] = useState(localDay(existing?.from ?? Date.now()));
  const from = new Date(`${day}T00:00`).getTime();
  async function save(term: Term | null) {
    const saved = await ask('saveTerm', { term, index });
    if (saved.ok) go({ ...page, term: undefined });
    return saved;
  }
  return (
    <CallDialog
      title={existing ? existing.name : t('Start a term', '开始新学期')}
      action={existing ? undefined : t('Start the term', '开始')}
      disabled={!name.trim() || !(from >= 0)}
      aside={
        existing && (
          <Button look="link" label={t('Delete the term', '删除学期')} onClick={() => save(null).then(onClose)} />
        )
      }
      submit={() => save({ name, from })}
      onClose={onClose}
    >
      <Field
        autofocus
        label={t('Its name', '名称')}
        placeholder={t('Autumn term', '秋季学期')}
        maxLength={MAX_NAME}
        value={name}
        onInput={setName}
      />
      <Labelled label={t('Its first day', '第一天')}>
        <input type="date" value={day} onInput={({ currentTarget }) => setDay(currentTarget.value)} />
      </Labelled>
      <Note
        en="A term has the games and events from that day until the next term. Ratings carry on, and deleting a term deletes none of them."
        zh="学期包含从这一天起到下个学期之前的对局和赛事。等级分会延续，删除学期不会删除任何成绩。"
      />
    </CallDialog>
  );
}
