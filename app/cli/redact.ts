import { homeFolder } from '../data-folder.ts';
import { withoutKeys } from '../storage/log.ts';

const E_MAIL = /[\w.+-]+@[a-z][\w-]*(\.[\w-]+)+/gi;

/** Fit for a public bug report. An agent's own words, which notices quote, may hold anything. */
export function redacted(text: string, env: NodeJS.ProcessEnv): string {
  const home = new RegExp(`${RegExp.escape(homeFolder(env).replace(/(?<=.)[\\/]+$/, ''))}(?![\\w-])`, 'g');
  return withoutKeys(text, env).replace(E_MAIL, '[e-mail]').replace(home, '~');
}
