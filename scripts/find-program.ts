import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of these programs that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Without one, the tests use Playwright's own. */
export function chromiumOnPath(): string | undefined {
  return findProgram('chromium', 'chromium-browser', 'google-chrome');
}
