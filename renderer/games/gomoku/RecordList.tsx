import { useState } from 'preact/hooks';
import type { GameRecord } from '../../../shared/games/gomoku/records/record';
import { plural, t } from '../../base/language';
import { Button } from '../../ui/controls';

const BATCH = 200;

/** The games of a file that holds several. */
export function RecordList({
  records,
  chosen,
  onChoose,
}: {
  records: GameRecord[];
  chosen: number;
  onChoose(index: number): void;
}) {
  const [listed, setListed] = useState(BATCH);
  return (
    <div class="scroll">
      {records.slice(0, listed).map(({ players, moves, date }, index) => (
        <button
          key={index}
          type="button"
          class="list-button"
          aria-pressed={index === chosen}
          onClick={() => onChoose(index)}
        >
          <b>
            {index + 1}. {players.black || t('Black', '黑方')} – {players.white || t('White', '白方')}
          </b>
          <span>{[date, t(plural(moves.length, 'move'), `${moves.length} 手`)].filter(Boolean).join(' · ')}</span>
        </button>
      ))}
      {listed < records.length && (
        <Button look="link" onClick={() => setListed(listed * 2)}>
          {t('Show more', '显示更多')}
        </Button>
      )}
    </div>
  );
}
