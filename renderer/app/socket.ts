import type { Command } from '../../shared/app/bridge';
import type { Result } from '../../shared/base';
import type { FullState, ToPage, WindowBridge } from '../../shared/features/all';
import type { AnalysisMessage } from '../../shared/features/analysis';

declare global {
  interface Window {
    wuzi: WindowBridge;
  }
}

/** The bridge of a browser tab. Its access token is the URL fragment, which HTTP requests do not carry. */
function socketBridge(): WindowBridge {
  const socket = new WebSocket(`ws://${location.host}/${location.hash.slice(1)}`);
  const answers = new Map<number, (answer: Result<never>) => void>();
  const stateListeners: ((state: FullState) => void)[] = [];
  const listeners = {
    command: (_command: Command): void => {},
    analysis: (_message: AnalysisMessage): void => {},
  };
  let state: FullState | undefined;
  let calls = 0;
  socket.onmessage = ({ data }) => {
    const message: ToPage = JSON.parse(data);
    if ('state' in message) {
      state = message.state;
      for (const listener of stateListeners) listener(state);
    } else if ('command' in message) listeners.command(message.command);
    else if ('analysis' in message) listeners.analysis(message.analysis);
    else {
      answers.get(message.id)?.(message.answer as Result<never>);
      answers.delete(message.id);
    }
  };
  socket.onclose = () => listeners.command({ kind: 'stopped' });
  return {
    shell: 'browser',
    call: (name, ...[argument]) =>
      new Promise((resolve) => {
        // The page's clean-up still makes calls when Wuzi has stopped.
        if (socket.readyState !== WebSocket.OPEN) return;
        calls += 1;
        answers.set(calls, resolve);
        socket.send(JSON.stringify({ id: calls, name, argument }));
      }),
    onState(listener) {
      stateListeners.push(listener);
      if (state) listener(state);
    },
    onCommand: (listener) => Object.assign(listeners, { command: listener }),
    onAnalysis: (listener) => Object.assign(listeners, { analysis: listener }),
  };
}

// In the desktop shell, the preload script has set it.
window.wuzi ??= socketBridge();
