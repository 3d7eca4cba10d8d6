import type { AppState, Bridge, Command, ToPage } from '../../shared/app/bridge';
import type { AnalysisMessage } from '../../shared/app/gomoku/analysis-stream';
import type { Result } from '../../shared/base/result';

/** The bridge of a browser tab. Its access token is the URL fragment, which HTTP requests do not carry. */
export function socketBridge(): Bridge {
  const socket = new WebSocket(`ws://${location.host}/${location.hash.slice(1)}`);
  const answers = new Map<number, (answer: Result<never>) => void>();
  const listeners = {
    state: (_state: AppState): void => {},
    command: (_command: Command): void => {},
    analysis: (_message: AnalysisMessage): void => {},
  };
  let calls = 0;
  socket.onmessage = ({ data }) => {
    const message: ToPage = JSON.parse(data);
    if ('state' in message) listeners.state(message.state);
    else if ('command' in message) listeners.command(message.command);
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
    onState: (listener) => Object.assign(listeners, { state: listener }),
    onCommand: (listener) => Object.assign(listeners, { command: listener }),
    onAnalysis: (listener) => Object.assign(listeners, { analysis: listener }),
  };
}
