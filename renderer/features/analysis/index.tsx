import { useLayoutEffect, useState } from 'preact/hooks';
import type { AnalysisMessage } from '../../../shared/features/analysis';
import type { Color } from '../../../shared/games/gomoku/board';
import { type Assessment, chanceFor, lineKey, winsIn } from '../../../shared/games/gomoku/engine/assessment';
import type { Line } from '../../../shared/games/gomoku/position';
import { ask, bridge } from '../../app';
import { t } from '../../base/language';
import { moveName, sideName } from '../../games/gomoku/scene';
import type { Overlay } from '../../games/gomoku/tree';
import { Button, toast } from '../../ui';

export interface LiveAnalysis {
  isOn: boolean;
  /** The path of the added engine that is asked, or '' for the built-in one. */
  engine: string;
  /** The latest result for the current position. */
  found: AnalysisMessage | null;
  setOn(isOn: boolean): void;
  setEngine(path: string): void;
}

let onMessage: (message: AnalysisMessage) => void = () => {};
bridge.onAnalysis((message) => onMessage(message));

/** Analyses the end of `line` while it is turned on. It pauses while `line` is null. */
export function useAnalysis(line: Line | null): LiveAnalysis {
  const [isOn, setOn] = useState(false);
  const [engine, setEngine] = useState('');
  const [latest, setLatest] = useState<AnalysisMessage | null>(null);
  const position = isOn && line && lineKey(line);
  /** The engine is reset too: its selector is hidden while analysis is off, so a failed one could not be deselected. */
  function giveUp(): void {
    setOn(false);
    setEngine('');
  }
  onMessage = (message) => {
    if (message.position !== position) return;
    setLatest(message);
    if (message.kind !== 'stopped') return;
    giveUp();
    toast(message.problem);
  };
  useLayoutEffect(() => {
    setLatest(null);
    if (!position) return;
    void ask('analyse', { line, engine: engine || undefined }).then(({ ok }) => ok || giveUp());
    return () => void ask('analyse', null);
  }, [position, engine]);
  return { isOn, engine, found: latest?.position === position ? latest : null, setOn, setEngine };
}

/** Only a proved result is certain, so an estimate is kept from 1 to 99. */
const percent = (chance: number): number => Math.min(99, Math.max(1, Math.round(100 * chance)));

/** The proved result, or else the winning chance of the side to move. */
export function verdictOf(assessment: Assessment, mover: Color): string {
  const { forced } = assessment;
  if (forced) {
    const [side, moves] = [sideName(forced.winner), winsIn(forced)];
    return moves === 0 ? t(`${side} has won`, `${side}已获胜`) : t(`${side} wins in ${moves}`, `${side} ${moves} 步胜`);
  }
  return `${sideName(mover)} ${percent(chanceFor(mover, assessment))}%`;
}

/** For the side to move: its chance, or the length of a proved win or loss. */
function figureOf(candidate: Assessment, mover: Color, unit = ''): string {
  const { forced } = candidate;
  if (!forced) return `${percent(chanceFor(mover, candidate))}${unit}`;
  return `${forced.winner === mover ? t('W', '胜') : t('L', '负')}${winsIn(forced)}`;
}

export function candidatesOf(found: AnalysisMessage | null, mover: Color): Overlay['candidates'] {
  if (found?.kind === 'move') return [{ move: found.move, figure: '★' }];
  const candidates = found?.kind === 'figures' ? found.figures.candidates : [];
  return candidates.map((candidate) => ({ move: candidate.best[0], figure: figureOf(candidate, mover) }));
}

interface FiguresProps {
  found: AnalysisMessage | null;
  mover: Color;
  onLine(title: string, moves: string[]): void;
}

/** The bar of Black's chance, and the best lines. It keeps its height while it waits, so that nothing jumps. */
export function Figures({ found, mover, onLine }: FiguresProps) {
  const figures = found?.kind === 'figures' ? found.figures : null;
  return (
    <>
      <div class="chance-bar" aria-hidden="true">
        {figures && <span style={{ width: `${100 * figures.chance}%` }} />}
      </div>
      <div class="best-lines">
        {figures?.candidates.map((candidate, rank) => (
          <Button
            key={rank}
            look="clipped"
            title={t('Step through this line', '逐手查看这个变化')}
            onClick={() => onLine(verdictOf(candidate, mover), candidate.best)}
          >
            <b>{figureOf(candidate, mover, '%')}</b> {candidate.best.map(moveName).join(' ')}
          </Button>
        ))}
      </div>
    </>
  );
}
