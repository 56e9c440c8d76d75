import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { scriptReply } from '../conversation.ts';
import { now, type Lab } from '../lab.ts';
import { startProgram } from '../products/product.ts';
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

/** From starting a command that sends one message, until the model's request and until the command's end. */
async function timeRuns(lab: Lab, agent: 'claude' | 'codex', file: string, args: string[]): Promise<void> {
  for (let run = 0; run <= lab.runs; run++) {
    const reply = scriptReply(lab, agent, { body: lab.writer.words(5) });
    const startedAt = now();
    const { child } = startProgram(lab, file, [...args, lab.writer.words(5)]);
    child.stdin.end();
    child.stdout.resume();
    assert.equal((await child).exitCode, 0);
    if (run === 0) continue;
    lab.record(`cli-${agent}-end`, now() - startedAt);
    lab.record(`cli-${agent}`, (await reply.request).at - startedAt);
  }
}

function oneMessage(agent: 'claude' | 'codex', name: string, bareArgument: string): Scenario {
  return {
    browserOnly: true,
    rows: [
      { id: `cli-${agent}`, work: `\`relevo run\` on ${name}, to the request` },
      { id: `cli-${agent}-end`, work: 'To its exit' },
    ],
    measures: {
      bare: (lab) => timeRuns(lab, agent, join(lab.sandbox.bin, agent), [bareArgument]),
      async relevo(lab) {
        await setUpRelevo(lab, { agent });
        await timeRuns(lab, agent, process.execPath, [relevoCommand(lab), 'run']);
      },
    },
  };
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
  oneMessage('claude', 'Claude Code', '-p'),
  oneMessage('codex', 'Codex', 'exec'),
];
