import { closeDialog, useNavigation } from '../state/navigation-store.ts';
import { ACTIONS, type Shortcut } from './actions.ts';

const onMac = navigator.userAgent.includes('Mac');

export function shortcutText({ key, shift }: Shortcut): string {
  return onMac ? `${shift ? '⇧' : ''}⌘${key}` : `Ctrl ${shift ? '⇧ ' : ''}${key}`;
}

export function listenForShortcuts(): void {
  window.addEventListener('keydown', (event) => {
    // Windows reports AltGr, with which Spanish keyboards type @ and #, as Ctrl+Alt.
    if (!(onMac ? event.metaKey : event.ctrlKey) || event.altKey) return;
    const action = Object.values(ACTIONS).find(
      ({ shortcut }) => shortcut?.key === event.key.toUpperCase() && !!shortcut.shift === event.shiftKey,
    );
    if (!action) return;
    event.preventDefault();
    const { dialog } = useNavigation.getState();
    // Any other dialog may hold something typed.
    if (dialog && dialog !== 'palette') return;
    closeDialog();
    if (!dialog || action !== ACTIONS.palette) action.run();
  });
}
