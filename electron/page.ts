import { join } from 'node:path';
import { protocol, session } from 'electron';
import { BUILD_FOLDER } from '#app/installation.ts';
import { pageFiles } from '#app/web/page-files.ts';
import { DESKTOP_SCHEME } from '#shared/transport.ts';

/** A scheme of its own gives the page an origin and response headers. A `file:` page has neither, and can read the disk. */
export const PAGE_URL = `${DESKTOP_SCHEME}://app/`;

const PERMISSIONS = new Set(['notifications', 'clipboard-sanitized-write']);

/** Electron takes this only before it is ready. */
export function registerPageScheme(): void {
  const privileges = { standard: true, secure: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: DESKTOP_SCHEME, privileges }]);
}

export function servePage(): void {
  const findFile = pageFiles(join(BUILD_FOLDER, 'renderer'));
  protocol.handle(DESKTOP_SCHEME, async ({ url }) => {
    const file = await findFile(new URL(url).pathname);
    return file ? new Response(file.body, { headers: file.headers }) : new Response(null, { status: 404 });
  });
  session.defaultSession.setPermissionCheckHandler((_page, permission) => PERMISSIONS.has(permission));
  session.defaultSession.setPermissionRequestHandler((_page, permission, answer) =>
    answer(PERMISSIONS.has(permission)),
  );
  // On Linux and Windows it would download dictionaries from Google.
  session.defaultSession.setSpellCheckerEnabled(process.platform === 'darwin');
}
