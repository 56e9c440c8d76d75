import { CSPProvider } from '@base-ui/react/csp-provider';
import { createRoot } from 'react-dom/client';
import { api } from './connection/api.ts';
import { useConnection } from './connection/connection-store.ts';
import { followAttention } from './notifications/follow-attention.ts';
import { listenForShortcuts } from './palette/shortcuts.ts';
import { App } from './shell/app.tsx';
import { followAppearance } from './shell/appearance.ts';
import { ErrorBoundary } from './shell/error-boundary.tsx';
import { followWindowWidth } from './shell/layout.ts';
import { followNavigation } from './shell/open-chat.ts';
import { watchApp } from './state/app-store.ts';
import { attempt } from './state/toast-store.ts';

// These last as long as the page, and start before React so that no request waits for a render.
watchApp();
followNavigation();
followAppearance();
followWindowWidth();
followAttention();
listenForShortcuts();
// The user may have just installed an agent, or signed in, in another window.
window.addEventListener('focus', () => {
  if (useConnection.getState() === 'connected') attempt(api.app.refreshAgents({ ifStale: true }));
});

createRoot(document.querySelector('#root')!).render(
  <ErrorBoundary>
    <CSPProvider disableStyleElements>
      <App />
    </CSPProvider>
  </ErrorBoundary>,
);
