import { type AppState, learn, useApp } from '../../app';
import { say, t } from '../../base/language';
import { Button, RowHeading } from '../../ui';

function SetRow({ id, title, solved, total, next }: AppState['setWork'][number]) {
  const open = (): void => learn({ kind: 'puzzle', place: { set: id, index: Math.max(0, next) } });
  const going = solved > 0 ? t('Go on', '继续') : t('Solve', '做题');
  return (
    <li>
      <RowHeading title={say(title)} detail={t(`${solved} of ${total} solved`, `已解出 ${solved} / ${total} 题`)} />
      <Button look={next < 0 ? '' : 'soft'} label={next < 0 ? t('Look again', '再看看') : going} onClick={open} />
    </li>
  );
}

/** The puzzles that a hall has set to this player. Those that are finished are left out, unless it `showsAll`. */
export function SetWorkCard({ showsAll = false }: { showsAll?: boolean }) {
  const sets = useApp().setWork.filter(({ next }) => showsAll || next >= 0);
  if (sets.length === 0) return null;
  const title = t('Set to the class', '布置的题目');
  return (
    <section class="card set-work" aria-label={title}>
      <h2 class="clipped">
        {title}
        <span class="note regular">{` · ${sets[0].pupil}`}</span>
      </h2>
      <ul class="list flush">
        {sets.map((set) => (
          <SetRow key={set.id} {...set} />
        ))}
      </ul>
    </section>
  );
}
