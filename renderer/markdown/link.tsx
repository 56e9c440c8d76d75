import { use, type ReactNode } from 'react';
import { api } from '../connection/api.ts';
import { ChatContext } from '../state/chat-store.ts';
import { attempt } from '../state/toast-store.ts';

/** The web and mail open outside the app, and a path opens in the editor. Any other address is only its text. */
export function Link({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const chatId = use(ChatContext)?.getState().chat?.id;
  if (/^(?:https?:\/\/|mailto:)/i.test(href)) {
    return (
      <a href={href} title={href} target="_blank" rel="noreferrer noopener">
        {children}
      </a>
    );
  }
  const path = pathOf(href);
  if (!path || !chatId) return children;
  return (
    <button
      type="button"
      className="file-link"
      title={path}
      onClick={() => attempt(api.documents.openInEditor({ chatId, path }))}
    >
      {children}
    </button>
  );
}

/** Agents point at lines as `a.ts:12` or `a.ts#L12`. The core refuses a path outside the project. */
function pathOf(href: string): string | undefined {
  const path = href.replace(/(?::\d+){1,2}$|#.*$/, '');
  if (/^(?:[a-z][a-z\d+.-]+:|[/\\]{2})/i.test(path)) return undefined;
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
