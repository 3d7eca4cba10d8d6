import { useMemo } from 'preact/hooks';
import { type GomokuState, gomoku } from '../../../shared/games/gomoku/gomoku';
import { MODE_RULES } from '../../../shared/table/header';
import { useApp } from '../../app';
import { t } from '../../base/language';
import { BoardLayout, MoveList, Stepper } from '../../layout/BoardLayout';
import { Tabs } from '../../ui';
import { ReplayBar, type ReplayProps, usePly } from '../replay';
import { resultWords, useReplay } from '../table';
import { Board } from './Board';
import { moveName, sceneOf, sideName, Token } from './scene';

/** Steps through a finished game, in a shell that has no Study. */
export function GomokuReplay({ table, actions }: ReplayProps) {
  const { moveNumbers } = useApp().preferences;
  const { state: final, moves, after } = useReplay<GomokuState>(table);
  const [ply, setPly] = usePly(moves.length);
  const scene = useMemo(() => sceneOf(after(ply).position, moveNumbers), [after, ply, moveNumbers]);
  const { players, mode } = table.header;
  const colors = players.map((_, seat) => (gomoku.sideOf(final, seat) === 'black' ? 'black' : 'white'));
  const [headline, reason] = resultWords(table, (seat) => gomoku.sides[colors[seat]]);
  const list = <MoveList moves={moves.map(moveName)} shown={ply} onShow={setPly} />;
  return (
    <>
      <ReplayBar table={table} actions={actions} />
      <BoardLayout board={<Board scene={scene} colorToPlay={null} onPick={() => {}} />} aspectRatio={1}>
        <Stepper ply={ply} plies={moves.length} onPly={setPly} />
        <section class="card stack tight">
          <div class="row">
            {(['black', 'white'] as const).map((color) => (
              <div key={color} class="row tight grow">
                <Token side={color} />
                <b class="clipped">
                  {MODE_RULES[mode].oneScreen ? sideName(color) : players[colors.indexOf(color)].name}
                </b>
              </div>
            ))}
          </div>
          <p class="note">
            <b>{headline}</b> · {reason}
          </p>
        </section>
        <Tabs label={t('About this game', '棋谱信息')} tabs={[{ label: t('Moves', '着法'), content: list }]} />
      </BoardLayout>
    </>
  );
}
