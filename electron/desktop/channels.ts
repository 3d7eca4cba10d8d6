/** The desktop shell prints this once it has a window, which tells `wuzi` that Electron did start. */
export const WINDOW_OPEN = 'wuzi: window open';

export const CHANNELS = {
  call: 'wuzi:call',
  ready: 'wuzi:ready',
  state: 'wuzi:state',
  command: 'wuzi:command',
  analysis: 'wuzi:analysis',
};
