import { expect, test } from 'vitest';
import { remedyFor } from './remedies.ts';

test.each([
  ['/usr/local/bin/codex', 'codex login'],
  ['/src/relevo/node_modules/.bin/codex', '/src/relevo/node_modules/.bin/codex login'],
  ["/mi código/l'app/node_modules/.bin/codex", String.raw`'/mi código/l'\''app/node_modules/.bin/codex' login`],
])('the command that signs in the copy at %s', (location, command) => {
  const status = { id: 'codex', state: 'signed-out', location, models: [], notices: [] };
  expect(remedyFor(status)).toEqual({ kind: 'signIn', command });
});
