import { useLayoutEffect, useState } from 'preact/hooks';
import type { AnalysisMessage } from '../../../shared/features/analysis';
import { type AnalysisGoal, analysisKey, lineKey, type Question } from '../../../shared/games/gomoku/engine/assessment';
import { MOVES_BEFORE_OFFERS, type Opening } from '../../../shared/games/gomoku/opening/steps';
import { hasSetup, type Line } from '../../../shared/games/gomoku/position';
import { ask, bridge, useApp } from '../../app';
import { toast } from '../../ui';

export { BestLines, candidatesOf, verdictOf } from './figures';

export interface LiveAnalysis {
  isOn: boolean;
  /** The path of the added engine that is asked, or '' for the built-in one. */
  engine: string;
  question: Question;
  /** The goals that make sense in this position. */
  goals: AnalysisGoal[];
  /** The latest result for the current position. */
  found: AnalysisMessage | null;
  setOn(isOn: boolean): void;
  setEngine(path: string): void;
  setGoal(goal: AnalysisGoal): void;
  /** They last while this position is on show. */
  setBarred(points: string[]): void;
}

let onMessage: (message: AnalysisMessage) => void = () => {};
bridge.onAnalysis((message) => onMessage(message));

function goalsAt(line: Line): AnalysisGoal[] {
  const isFifthMove = line.rule === 'renju' && line.moves.length === MOVES_BEFORE_OFFERS && !hasSetup(line);
  return ['best', 'every', 'even', 'even-pair', ...(isFifthMove ? ['fifths' as const] : [])];
}

/**
 * Analyses the end of `line` while it is turned on. `study` names the one that keeps the findings, and null pauses it.
 */
export function useAnalysis(line: Line, opening: Opening, study: string | null): LiveAnalysis {
  const limits = useApp().preferences.analysis;
  const [isOn, setOn] = useState(false);
  const [engine, setEngine] = useState('');
  const [goal, setGoal] = useState<AnalysisGoal>('best');
  const [bars, setBars] = useState({ place: '', points: [] as string[] });
  const [latest, setLatest] = useState<AnalysisMessage | null>(null);
  const goals = goalsAt(line);
  const place = `${isOn} ${study} ${lineKey(line)}`;
  if (bars.place !== place) setBars({ place, points: [] });
  const barred = bars.place === place ? bars.points : [];
  const question = { goal: goals.includes(goal) ? goal : 'best', ...limits, barred, opening };
  const position = isOn && study !== null && analysisKey(line, question);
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
    void ask('analyse', { line, question, engine: engine || undefined }).then(({ ok }) => ok || giveUp());
    return () => void ask('analyse', null);
  }, [position, engine, study]);
  const found = latest?.position === position ? latest : null;
  const setBarred = (points: string[]): void => setBars({ place, points });
  return { isOn, engine, question, goals, found, setOn, setEngine, setGoal, setBarred };
}
