import { type MenuItemConstructorOptions as Item, Menu } from 'electron';
import type { Command } from '../../shared/app/bridge';
import type { Preferences } from '../../shared/app/preferences';
import { text } from '../../shared/base';
import type { FullState } from '../../shared/features/all';
import { MODE_RULES } from '../../shared/table/header';

/** The part of the state that the menu shows. It is built again only when this changes. */
export function menuFacts({ language, preferences: { sound, theme }, session }: FullState) {
  const table = session?.table;
  const playing = !!table && table.seat !== null && !table.over;
  return {
    language,
    sound,
    theme,
    atTable: !!table,
    mayUndo: table?.offerWaits.undo !== undefined,
    mayDraw: table?.offerWaits.draw !== undefined,
    mayResign: playing && !MODE_RULES[table.header.mode].classic,
  };
}

export function buildMenu(
  facts: ReturnType<typeof menuFacts>,
  command: (command: Command) => void,
  prefer: (changes: Partial<Preferences>) => void,
  pickRecord: () => void,
): Menu {
  const t = (en: string, zh: string): string => text(en, zh)[facts.language];
  const item = (kind: Command['kind'], label: string, more: Item = {}): Item => ({
    label,
    click: () => command({ kind }),
    ...more,
  });
  const role = (name: Item['role'], en: string, zh: string): Item => ({ role: name, label: t(en, zh) });
  const theme = (name: Preferences['theme'], label: string): Item => ({
    label,
    type: 'radio',
    checked: facts.theme === name,
    click: () => prefer({ theme: name }),
  });
  const separator: Item = { type: 'separator' };
  const mac = process.platform === 'darwin';
  const settings = item('settings', t('Settings…', '设置…'), { accelerator: 'CmdOrCtrl+,' });
  const quit = role('quit', 'Quit Wuzi', '退出 Wuzi');
  const macMenu: Item = {
    label: 'Wuzi',
    submenu: [
      role('about', 'About Wuzi', '关于 Wuzi'),
      separator,
      settings,
      separator,
      role('hide', 'Hide Wuzi', '隐藏 Wuzi'),
      separator,
      quit,
    ],
  };
  return Menu.buildFromTemplate([
    ...(mac ? [macMenu] : []),
    {
      label: t('&Game', '对局(&G)'),
      submenu: [
        item('play', t('Play', '对弈'), { accelerator: 'CmdOrCtrl+1' }),
        item('history', t('History', '棋谱'), { accelerator: 'CmdOrCtrl+2' }),
        item('study', t('Study', '研究'), { accelerator: 'CmdOrCtrl+3' }),
        { label: t('Open a Record…', '打开棋谱…'), accelerator: 'CmdOrCtrl+O', click: pickRecord },
        separator,
        item('undo', t('Undo a Move', '悔棋'), { accelerator: 'CmdOrCtrl+U', enabled: facts.mayUndo }),
        item('draw', t('Offer a Draw', '求和'), { enabled: facts.mayDraw }),
        item('resign', t('Resign…', '认输…'), { enabled: facts.mayResign }),
        item('leave', t('Leave the Game', '离开对局'), { enabled: facts.atTable }),
        separator,
        ...(mac ? [role('close', 'Close Window', '关闭窗口')] : [settings, separator, quit]),
      ],
    },
    {
      label: t('&Edit', '编辑(&E)'),
      submenu: [
        role('undo', 'Undo Typing', '撤销输入'),
        separator,
        role('cut', 'Cut', '剪切'),
        role('copy', 'Copy', '复制'),
        role('paste', 'Paste', '粘贴'),
        role('selectAll', 'Select All', '全选'),
      ],
    },
    {
      label: t('&View', '视图(&V)'),
      submenu: [
        theme('system', t('System Theme', '跟随系统')),
        theme('light', t('Light', '浅色')),
        theme('dark', t('Dark', '深色')),
        separator,
        {
          label: t('Sound', '声音'),
          type: 'checkbox',
          checked: facts.sound,
          click: () => prefer({ sound: !facts.sound }),
        },
        separator,
        role('zoomIn', 'Zoom In', '放大'),
        // The role's own key is the plus sign, which on most keyboards needs Shift.
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
        role('zoomOut', 'Zoom Out', '缩小'),
        role('resetZoom', 'Actual Size', '实际大小'),
        role('togglefullscreen', 'Full Screen', '全屏'),
        role('minimize', 'Minimise', '最小化'),
        role('reload', 'Reload', '重新载入'),
      ],
    },
    {
      role: 'help',
      label: t('&Help', '帮助(&H)'),
      submenu: [
        item('help', t('Trouble Connecting?', '连不上？')),
        ...(mac ? [] : [role('about', 'About Wuzi', '关于 Wuzi')]),
      ],
    },
  ]);
}
