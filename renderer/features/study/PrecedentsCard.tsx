import { useState } from 'preact/hooks';
import type { PrecedentsFound } from '../../../shared/features/study/precedents';
import type { StudyView } from '../../../shared/features/study/view';
import { lineKey } from '../../../shared/games/gomoku/engine/assessment';
import { ask } from '../../app';
import { dotted, locale, t } from '../../base/language';
import { Button, DoneButton, useTimeout } from '../../ui';
import { NextMoves, SEARCH_DELAY_MS } from './GamesPanel';
import { studyTitle } from './StudyList';
import { pairing, resultOf, step } from './view';

type Precedent = PrecedentsFound['listed'][number];

function summaryOf({ found, tally: { won, lost, drawn } }: PrecedentsFound): string {
  if (found === 0)
    return t('None of your other games or studies has this position.', '你的其他对局和研究里没有这个局面。');
  const count = found.toLocaleString(locale());
  return dotted(
    found === 1 ? t('Found once', '找到 1 处') : t(`Found ${count} times`, `找到 ${count} 处`),
    won + lost + drawn > 0 && t(`you won ${won}, lost ${lost}, drew ${drawn}`, `你 ${won} 胜 ${lost} 负 ${drawn} 和`),
  );
}

const nameOf = (precedent: Precedent): string =>
  precedent.title === null || precedent.players.black || precedent.players.white
    ? pairing(precedent)
    : studyTitle(precedent.title);

/** The study that holds it, unless its name says that already. */
function placeOf(precedent: Precedent): string {
  if (precedent.title === null) return '';
  return studyTitle(precedent.title) === nameOf(precedent) ? t('Study', '研究') : studyTitle(precedent.title);
}

function outcomeOf(precedent: Precedent): string {
  if (precedent.isVariation) return t('In a variation', '在变化中');
  if (precedent.result === 'won') return t('You won', '你赢了');
  return precedent.result === 'lost' ? t('You lost', '你输了') : resultOf(precedent);
}

/** The player's games and studies that have had the position on show, and how they went on. */
export function PrecedentsCard({ view, onClose }: { view: StudyView; onClose(): void }) {
  const [answer, setAnswer] = useState<{ search: string; found: PrecedentsFound } | null>(null);
  const search = view.key + lineKey(view.line);
  async function runSearch(): Promise<void> {
    const found = await ask('findPrecedents');
    if (!found.ok) onClose();
    else if (found.value) setAnswer({ search, found: found.value });
  }
  useTimeout(SEARCH_DELAY_MS, runSearch, [search]);

  async function open({ source, game }: Precedent): Promise<void> {
    const opened = await ask('openStudy', source);
    if (!opened.ok || !opened.value) return;
    await step({ game, position: view.line, orientation: view.orientation });
    onClose();
  }
  const found = answer?.search === search ? answer.found : null;
  const title = t('Seen before', '同形局面');
  return (
    <section class="card stack precedents" aria-label={title}>
      <div class="row">
        <h2 class="grow">{title}</h2>
        <DoneButton look="small" onClick={onClose} />
      </div>
      <output class="note">{found ? summaryOf(found) : t('Looking through your games…', '正在查找你的对局…')}</output>
      <div class="scroll">
        {found && <NextMoves next={found.next} />}
        {found?.listed.map((each, index) => (
          <Button key={index} look="entry list-button" onClick={() => open(each)}>
            <b>{nameOf(each)}</b>
            <span class="note">{dotted(outcomeOf(each), each.date, placeOf(each))}</span>
          </Button>
        ))}
      </div>
    </section>
  );
}
