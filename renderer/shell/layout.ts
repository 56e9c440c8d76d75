import { openPanel, useNavigation } from '../state/navigation-store.ts';

const roomForBoth = matchMedia('(width >= 1180px)');
const roomForOne = matchMedia('(width >= 1000px)');

/** The chat comes first: as the window narrows the sidebar goes, then the panel, and either can be called back alone. */
export function followWindowWidth(): void {
  const fitSidebar = (): void => useNavigation.setState({ sidebarOpen: roomForBoth.matches });
  const fitPanel = (): void => useNavigation.setState({ panel: roomForOne.matches ? 'flow' : undefined });
  fitSidebar();
  fitPanel();
  roomForBoth.addEventListener('change', () => afterDialog(fitSidebar));
  roomForOne.addEventListener('change', () => afterDialog(fitPanel));

  useNavigation.subscribe(({ sidebarOpen, panel, asideOpen }, previous) => {
    if (roomForBoth.matches || !sidebarOpen || !(panel ?? asideOpen)) return;
    useNavigation.setState(previous.sidebarOpen ? { sidebarOpen: false } : { panel: undefined, asideOpen: false });
  });
}

/** A dialog lives inside the part that opened it, and would go with it, along with whatever was typed there. */
function afterDialog(fit: () => void): void {
  const isOpen = (): boolean => document.querySelector('[role=dialog], [role=alertdialog]') !== null;
  if (!isOpen()) return fit();
  const observer = new MutationObserver(() => {
    if (isOpen()) return;
    observer.disconnect();
    fit();
  });
  observer.observe(document.body, { childList: true, subtree: true });
}

export function toggleSidebar(): void {
  useNavigation.setState(({ sidebarOpen }) => ({ sidebarOpen: !sidebarOpen }));
}

export function togglePanel(): void {
  const { panel, asideOpen } = useNavigation.getState();
  if (panel && !asideOpen) useNavigation.setState({ panel: undefined });
  else openPanel(panel ?? 'flow');
}

export function toggleAside(): void {
  useNavigation.setState(({ asideOpen }) => ({ asideOpen: !asideOpen }));
}
