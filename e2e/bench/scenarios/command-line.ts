import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import type { Lab } from '../lab.ts';
import { relevoCommand, setUpRelevo } from '../products/relevo.ts';
import type { Scenario } from '../scenario.ts';

function timeNode({ sandbox }: Lab, args: string[], expected: RegExp): number {
  const startedAt = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: sandbox.project, env: sandbox.env });
  const milliseconds = performance.now() - startedAt;
  assert.equal(status, 0, String(stderr));
  assert.match(String(stdout), expected);
  return milliseconds;
}

export const commandLine: Scenario[] = [
  {
    browserOnly: true,
    rows: [
      { id: 'node', work: '`node -e 0`' },
      { id: 'cli-help', work: '`relevo --help`', target: { times: 2, subject: 'relevo', row: 'node' } },
      { id: 'cli-roles', work: '`relevo roles`', target: { times: 4, subject: 'relevo', row: 'node' } },
    ],
    measures: {
      async relevo(lab) {
        await setUpRelevo(lab);
        const commands: [row: string, args: string[], expected: RegExp][] = [
          ['node', ['-e', '0'], /^$/],
          ['cli-help', [relevoCommand(lab), '--help'], /serve/],
          ['cli-roles', [relevoCommand(lab), 'roles'], /sonnet/i],
        ];
        // The first round fills Node's compile cache, and does not count.
        for (let run = 0; run <= lab.runs; run++) {
          for (const [row, args, expected] of commands) {
            const milliseconds = timeNode(lab, args, expected);
            if (run > 0) lab.record(row, milliseconds);
          }
        }
      },
    },
  },
];
