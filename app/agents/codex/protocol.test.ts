import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CHECKOUT } from '#e2e/support/sandbox.ts';
import { codexBench } from './test-bench.ts';

const RESULTS = {
  initialize: 'InitializeResponse',
  getAuthStatus: 'GetAuthStatusResponse',
  'config/read': 'v2.ConfigReadResponse',
  'account/read': 'v2.GetAccountResponse',
  'account/rateLimits/read': 'v2.GetAccountRateLimitsResponse',
  'model/list': 'v2.ModelListResponse',
  'skills/list': 'v2.SkillsListResponse',
  'thread/start': 'v2.ThreadStartResponse',
  'thread/resume': 'v2.ThreadResumeResponse',
  'turn/start': 'v2.TurnStartResponse',
};

/** `Strays` gives the path of each field or value of ours that Codex's type does not have. */
const CHECK = `
import type * as Codex from './generated/index.ts';
import type { Calls, Notifications, Requests } from '${join(import.meta.dirname, 'protocol.ts')}';

type Variant<Theirs, Ours> = Ours extends { type: infer Type }
  ? Theirs extends { type: infer Other } ? ([Type & Other] extends [never] ? never : Theirs) : never
  : Theirs;
type Strays<Ours, Theirs, Path extends string> =
  unknown extends Ours ? never
  : [Theirs] extends [never] ? Path
  : Ours extends null | undefined ? never
  : Ours extends (infer Element)[] ? Strays<Element, Extract<Theirs, unknown[]>[number], Path>
  : Ours extends object ? (string extends keyof Ours ? never : Fields<Ours, Variant<Extract<Theirs, object>, Ours>, Path>)
  : [Ours & Theirs] extends [never] ? Path : never;
type Field<Theirs, Key> = Theirs extends unknown ? (Key extends keyof Theirs ? Theirs[Key] : never) : never;
type Fields<Ours, Theirs, Path extends string> = {
  [Key in keyof Ours & string]: [Field<Theirs, Key>] extends [never] ? \`\${Path}.\${Key}\`
    : Key extends 'inputSchema' | 'items' ? never
    : Strays<Ours[Key], Field<Theirs, Key>, \`\${Path}.\${Key}\`>;
}[keyof Ours & string];
type Messages<Ours, Theirs> = {
  [Method in keyof Ours & string]: Strays<Ours[Method], Field<Extract<Theirs, { method: Method }>, 'params'>, Method>;
}[keyof Ours & string];
declare function none<Found extends never>(): void;

none<Messages<{ [Method in keyof Calls]: Calls[Method][0] }, Codex.ClientRequest>>();
none<Messages<Notifications, Codex.ServerNotification>>();
none<Messages<Requests, Codex.ServerRequest>>();
${Object.entries(RESULTS)
  .map(([method, type]) => `none<Strays<Calls['${method}'][1], Codex.${type}, '${method}'>>();`)
  .join('\n')}

// @ts-expect-error The check must notice a field that Codex does not have.
none<Messages<{ 'turn/start': { input: { type: 'text'; txet: string }[] } }, Codex.ClientRequest>>();
// @ts-expect-error And a value.
none<Messages<{ 'thread/start': { sandbox: 'readOnly' } }, Codex.ClientRequest>>();
`;

test('every method, field and value of our protocol is in the types that Codex generates', async () => {
  const { root, bin, env, write } = (await codexBench()).sandbox;
  const run = execa({ cwd: root, env, extendEnv: false });
  await run(join(bin, 'codex'), ['app-server', 'generate-ts', '--experimental', '--out', 'generated']);
  write(join(root, 'check.ts'), CHECK);
  write(join(root, 'tsconfig.json'), { extends: join(CHECKOUT, 'tsconfig.base.json'), files: ['check.ts'] });
  const { stdout, exitCode } = await run(join(CHECKOUT, 'node_modules/.bin/tsc'), ['-p', '.'], { reject: false });
  expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 0 });
});
