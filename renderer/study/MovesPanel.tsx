import type { StudyView } from '../../shared/features/study/view';
import { PASS } from '../../shared/games/gomoku/board';
import { OPENING_WORDS } from '../../shared/games/gomoku/opening/words';
import { say, t } from '../base/language';
import { Button } from '../ui/controls';
import { edit, step } from './actions';
import { CommentBox } from './CommentBox';
import { Graph } from './Graph';
import { MissedWins } from './MissedWins';
import { MoveTree } from './MoveTree';

function openingWords({ opening: pattern, openingRule: { opening, offers } }: StudyView): string {
  const offered = offers?.join(' ').toUpperCase();
  const parts = [
    opening && say(OPENING_WORDS[opening].value),
    pattern && t(`${say(pattern.name)} opening (${pattern.code})`, `${say(pattern.name)}开局（${pattern.code}）`),
    offered && t(`offered ${offered}`, `打点 ${offered}`),
  ];
  return parts.filter(Boolean).join(' · ');
}

export function MovesPanel({ view, onMark }: { view: StudyView; onMark(): void }) {
  const { key, node, root, rows, graph, isMainLine } = view;
  const opening = openingWords(view);
  return (
    <>
      {graph && <Graph points={graph} shown={node} />}
      <MissedWins view={view} />
      {opening && <p class="note opening">{opening}</p>}
      <MoveTree rows={rows} root={root} shown={node} onShow={(chosen) => step({ node: chosen })} />
      <CommentBox key={`${key} ${node}`} view={view} />
      <div class="node-actions">
        <Button look="link" onClick={onMark}>
          {t('Marks', '标记')}
        </Button>
        <Button look="link" onClick={() => edit({ kind: 'play', moves: [PASS] })}>
          {t('Pass', '停一手')}
        </Button>
        <Button look="link" disabled={isMainLine} onClick={() => edit({ kind: 'promote' })}>
          {t('Make main line', '设为主线')}
        </Button>
        <Button look="link" disabled={node === root} onClick={() => edit({ kind: 'remove' })}>
          {t('Delete', '删除')}
        </Button>
      </div>
    </>
  );
}
