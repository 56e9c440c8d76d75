import { openPanel, useNavigation } from '../state/navigation-store.ts';

const roomForBoth = matchMedia('(width >= 1180px)');
const roomForOne = matchMedia('(width >= 1000px)');

/** The chat comes first: as the window narrows the sidebar goes, then the panel, and either can be called back alone. */
export function followWindowWidth(): void {
  const fitSidebar = (): void => useNavigation.setState({ sidebarOpen: roomForBoth.matches });
  const fitPanel = (): void => useNavigation.setState({ panel: roomForOne.matches ? 'flow' : undefined });
  fitSidebar();
  fitPanel();
  roomForBoth.addEventListener('change', fitSidebar);
  roomForOne.addEventListener('change', fitPanel);

  useNavigation.subscribe(({ sidebarOpen, panel, asideOpen }, previous) => {
    if (roomForBoth.matches || !sidebarOpen || !(panel ?? asideOpen)) return;
    useNavigation.setState(previous.sidebarOpen ? { sidebarOpen: false } : { panel: undefined, asideOpen: false });
  });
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
