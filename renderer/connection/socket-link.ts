import type { ClientContext, ClientLink } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { NoticeError } from '#shared/notices/notice.ts';
import { SOCKET_PATH } from '#shared/transport.ts';
import { useConnection } from './connection-store.ts';

const RETRY_MS = { first: 100, longest: 3000 };

/** The browser's link to `relevo serve`, over a WebSocket that is opened again whenever it drops. */
export function socketLink(): ClientLink<ClientContext> {
  const address = `${location.host}${SOCKET_PATH}?${new URLSearchParams({ token: takeToken() })}`;
  let retryMs = RETRY_MS.first;
  let link = connect();

  function connect(): ClientLink<ClientContext> {
    const websocket = new WebSocket(`ws://${address}`);
    websocket.addEventListener('open', () => {
      retryMs = RETRY_MS.first;
      useConnection.setState('connected');
    });
    // Added before the link's own listener, so that the calls that it fails already see the new state.
    websocket.addEventListener('close', () => void reconnect());
    return new RPCLink({ websocket });
  }

  async function reconnect(): Promise<void> {
    useConnection.setState('reconnecting');
    const response = await fetch(`http://${address}`).catch(() => undefined);
    if (response?.status === 401 || response?.status === 403) return useConnection.setState('refused');
    setTimeout(() => (link = connect()), retryMs);
    retryMs = Math.min(2 * retryMs, RETRY_MS.longest);
  }

  return {
    async call(path, input, options) {
      const connection = useConnection.getState();
      if (connection === 'refused') throw new NoticeError({ code: 'connectionRefused' });
      if (connection === 'reconnecting') throw new NoticeError({ code: 'disconnected' });
      return link.call(path, input, options).catch((error: unknown) => {
        throw useConnection.getState() === 'connected' ? error : new NoticeError({ code: 'connectionLost' });
      });
    },
  };
}

/** Moves the token out of the address bar, where it would be bookmarked or shown, to where a reload finds it. */
function takeToken(): string {
  const given = new URLSearchParams(location.search).get('token');
  if (given) {
    sessionStorage.setItem('token', given);
    history.replaceState(null, '', location.pathname);
  }
  return sessionStorage.getItem('token') ?? '';
}
