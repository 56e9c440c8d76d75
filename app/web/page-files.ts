import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data: blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

interface PageFile {
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer>;
}

/**
 * The built page, as the server and the desktop window both serve it. A URL's path is only ever looked up in the
 * folder's listing, so no spelling of it can name another file.
 */
export function pageFiles(folder: string): (urlPath: string) => Promise<PageFile | undefined> {
  const assets = readdirSync(join(folder, 'assets')).map((name) => `/assets/${name}`);
  const listing = new Map(assets.map((path) => [path, path])).set('/', 'index.html');

  return async (urlPath) => {
    const name = listing.get(urlPath);
    const mediaType = name && MEDIA_TYPES[extname(name)];
    if (!name || !mediaType) return undefined;
    const headers = {
      'content-type': mediaType,
      'content-security-policy': CONTENT_SECURITY_POLICY,
      // An asset's name carries a hash of its content.
      'cache-control': urlPath.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-store',
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-resource-policy': 'same-origin',
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
    };
    return { headers, body: await readFile(join(folder, name)) };
  };
}
