import { NoticeError } from '#shared/notices/notice.ts';

/**
 * The URL that `/models` and `/chat/completions` hang from. A root gets `/v1`; any other path is kept, since Gemini's
 * ends in `/v1beta/openai`. The errors never quote the text, which may hold a key.
 */
export function normalizeBaseUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') throw new NoticeError({ code: 'baseUrlInvalid' });
  if (url.username || url.password || url.search) throw new NoticeError({ code: 'baseUrlHasCredentials' });
  const path = url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|models)$/i, '');
  return url.origin + (path.replace(/\/v1$/i, '/v1') || '/v1');
}
