import { release } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import type { Api } from '#shared/contract/contract.ts';
import { dataFolder, homeFolder } from '../data-folder.ts';
import { VERSION } from '../installation.ts';
import { agentReport } from './agent-report.ts';
import { withCore } from './client.ts';
import { columns, indented, say, t, worded } from './output.ts';
import { findProject } from './project.ts';
import { redacted } from './redact.ts';

/** It reports what it can even when the core does not start, which is when it is most needed. */
export async function doctor(folder: string): Promise<void> {
  const { env, platform, arch, versions, execPath } = process;
  const report = (text: string): void => say(redacted(text, env));
  const git = await execa('git', ['--version'], { cwd: homeFolder(env), reject: false });
  const facts = [
    ['Relevo', `${VERSION} (${platform} ${release()} ${arch})`],
    ['Node', `${versions.node} (${execPath})`],
    ['Git', git.failed ? t.notFound : git.stdout.replace('git version ', '')],
    [t.dataFolder, dataFolder(env)],
    [t.log, join(dataFolder(env), 'relevo.log')],
  ];
  report(columns(facts).join('\n'));
  await withCore(async (api) => report(await findings(api, folder)), { quiet: true }).catch((error: unknown) => {
    throw new Error(redacted(worded(noticeOfCall(error)), env));
  });
}

async function findings(api: Api, folder: string): Promise<string> {
  const { agents, problems } = await api.app.get({ inspect: 'always' });
  const project = await findProject(api, folder).catch((error: unknown) => void problems.push(noticeOfCall(error)));
  const unreadable = [...problems, ...(project?.problems ?? [])].map((problem) => `\n${indented(worded(problem))}`);
  return [
    '',
    ...agents.map((agent) => `${agentReport(agent)}\n`),
    `${t.project}: ${project ? `${project.folder} (${project.team.id}, ${t.trusted(project.trusted)})` : t.none}`,
    `${t.unreadable}:${unreadable.join('') || ` ${t.none}`}`,
  ].join('\n');
}
