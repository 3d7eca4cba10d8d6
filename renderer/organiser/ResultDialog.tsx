import { useState } from 'preact/hooks';
import type { BoardResult } from '../../shared/protocol/tournament';
import type { RoundView } from '../../shared/server/hall/director';
import { ask } from '../app/bridge';
import { sentences, t } from '../base/language';
import { boardName, winWords } from '../hall/words';
import { Button } from '../ui/controls';
import { FormDialog } from './FormDialog';
import { useGameOpener } from './HallGames';
import { OptionList } from './OptionList';

interface ResultDialogProps {
  round: number;
  board: RoundView['boards'][number];
  onClose(): void;
}

export function ResultDialog({ round, board, onClose }: ResultDialogProps) {
  const { room, names, wooden, gameId } = board;
  const [chosen, choose] = useState<BoardResult | null>(null);
  const open = useGameOpener();
  const result = chosen ?? board.result;
  const isInPlay = !wooden && !board.result;
  return (
    <FormDialog
      title={`${t(`Round ${round}`, `第 ${round} 轮`)} · ${boardName(room)}`}
      action={t('Enter the result', '录入结果')}
      disabled={result === board.result}
      aside={
        gameId && (
          <Button look="link" onClick={() => open(gameId)}>
            {t('Open the game', '查看棋谱')}
          </Button>
        )
      }
      submit={() => ask('enterResult', { round, room, result: result ?? 'none' })}
      onClose={onClose}
    >
      <OptionList
        label={t('Result', '结果')}
        options={[
          ['first', winWords(names[0])],
          ['second', winWords(names[1])],
          ['draw', winWords(null)],
          ['none', t('Neither came, or both lose', '双方缺席或双负')],
        ]}
        value={result}
        onChange={choose}
      />
      <p class="note">
        {sentences(
          isInPlay && t('This ends their game.', '录入结果会结束这盘棋。'),
          board.result
            ? t('The standings follow. Pairings that are made stay.', '排名会随之更新，已有的配对不变。')
            : t('If one of them has not come, give the win to the other.', '如有一方未到，请判另一方胜。'),
        )}
      </p>
    </FormDialog>
  );
}
