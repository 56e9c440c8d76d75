/** The server's WebSocket. A plain request to it tells whether the token is good, which a failed WebSocket does not. */
export const SOCKET_PATH = '/rpc';

/** The desktop window's page is served under this scheme. */
export const DESKTOP_SCHEME = 'relevo';

/** All that the desktop page can ask of its window: posted to the preload, which passes it to the main process. */
export const DESKTOP_MESSAGES = { connect: 'relevo:connect', focus: 'relevo:focus' } as const;
