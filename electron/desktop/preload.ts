import { contextBridge, ipcRenderer } from 'electron';
import type { WindowBridge } from '../../shared/features/all';
import { CHANNELS } from './channels';

const bridge: WindowBridge = {
  shell: 'desktop',
  call: (name, ...[argument]) => ipcRenderer.invoke(CHANNELS.call, name, argument),
  onState(listener) {
    ipcRenderer.on(CHANNELS.state, (_event, state) => listener(state));
    ipcRenderer.send(CHANNELS.ready);
  },
  onCommand(listener) {
    ipcRenderer.on(CHANNELS.command, (_event, command) => listener(command));
  },
  onAnalysis(listener) {
    ipcRenderer.on(CHANNELS.analysis, (_event, message) => listener(message));
  },
};

contextBridge.exposeInMainWorld('wuzi', bridge);
