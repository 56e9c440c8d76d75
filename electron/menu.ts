import { Menu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';
import type { Language } from '#shared/messages/catalog.ts';
import { desktopMessages } from '#shared/messages/desktop.ts';

type Item = keyof typeof desktopMessages.en.roles | '-';

const EDIT_MENU = 'edit';

export function setMenu(language: Language): void {
  const text = desktopMessages[language];
  const menu = (label: string, items: Item[]): MenuItemConstructorOptions => ({
    label,
    submenu: items.map((role) => (role === '-' ? { type: 'separator' } : { role, label: text.roles[role] })),
  });
  const template = [
    process.platform === 'darwin'
      ? menu('Relevo', ['about', '-', 'hide', 'hideOthers', '-', 'quit'])
      : menu(text.file, ['quit']),
    { id: EDIT_MENU, ...menu(text.edit, ['undo', 'redo', '-', 'cut', 'copy', 'paste', 'selectAll']) },
    menu(text.view, ['resetZoom', 'zoomIn', 'zoomOut', '-', 'togglefullscreen', '-', 'reload', 'toggleDevTools']),
    menu(text.window, ['minimize']),
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

/** Unlike a browser, Electron shows nothing on a right click, even in a text field. */
export function addContextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (isEditable || selectionText) Menu.getApplicationMenu()?.getMenuItemById(EDIT_MENU)?.submenu?.popup({ window });
  });
}
