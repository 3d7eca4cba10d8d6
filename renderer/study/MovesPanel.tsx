import type { StudyView } from '../../shared/app/gomoku/study/view';
import { PASS } from '../../shared/games/gomoku/board';
import { say, t } from '../base/language';
import { Button } from '../ui/controls';
import { edit, step } from './actions';
import { CommentBox } from './CommentBox';
import { Graph } from './Graph';
import { MissedWins } from './MissedWins';
import { MoveTree } from './MoveTree';

export function MovesPanel({ view, onMark }: { view: StudyView; onMark(): void }) {
  const { key, node, root, rows, graph, opening, isMainLine } = view;
  return (
    <>
      {graph && <Graph points={graph} shown={node} />}
      <MissedWins view={view} />
      {opening && (
        <p class="note opening">
          {t(`${say(opening.name)} opening (${opening.code})`, `${say(opening.name)}开局（${opening.code}）`)}
        </p>
      )}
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
