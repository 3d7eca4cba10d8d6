import { useLayoutEffect, useState } from 'preact/hooks';
import type { AnalysisMessage } from '../../shared/features/analysis';
import { lineKey } from '../../shared/games/gomoku/engine/assessment';
import type { Line } from '../../shared/games/gomoku/position';
import { ask, bridge } from '../app/bridge';
import { toast } from '../ui/Toasts';

export interface LiveAnalysis {
  isOn: boolean;
  /** The path of the added engine that is asked, or '' for the built-in one. */
  engine: string;
  /** Always about the position that the hook was given. */
  found: AnalysisMessage | null;
  setOn(isOn: boolean): void;
  setEngine(path: string): void;
}

let hear: (message: AnalysisMessage) => void = () => {};
bridge.onAnalysis((message) => hear(message));

/** Analyses the end of `line` while it is turned on. With null it waits. */
export function useAnalysis(line: Line | null): LiveAnalysis {
  const [isOn, setOn] = useState(false);
  const [engine, setEngine] = useState('');
  const [latest, setLatest] = useState<AnalysisMessage | null>(null);
  const position = isOn && line && lineKey(line);
  /** The choice of engine shows only while analysis is on, so one that has failed must not stay chosen. */
  function giveUp(): void {
    setOn(false);
    setEngine('');
  }
  hear = (message) => {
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
