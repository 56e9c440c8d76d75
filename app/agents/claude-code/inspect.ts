import { mkdir } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import type { ModelInfo as ListedModel } from '@anthropic-ai/claude-agent-sdk/core';
import { execa } from 'execa';
import { AUTO, CLAUDE, type AgentStatus, type Capability, type ModelInfo, type Skill } from '#shared/agents.ts';
import type { Notice } from '#shared/notices/notice.ts';
import type { Workspace } from '../agent.ts';
import { environmentFor } from '../locate.ts';
import { outsidePlan } from './account.ts';
import { detailOf } from './failures.ts';
import { FAMILIES, launchPinned, pinSettings, undoOverrides, type PinnedProcess } from './pinning.ts';
import { loadSdk, type ClaudeProcess, type Installation } from './process.ts';
import { skillsAmong } from './skills.ts';
import { readUsageWindows } from './usage.ts';

/** The oldest version on which the pin is known to hold. */
const MINIMUM_VERSION = '2.1.280';
const DEFAULT_FAMILY = 'sonnet';
/** As prefixes, which a version in the user's own `availableModels` does not narrow. */
const EVERY_VERSION = FAMILIES.flatMap((family) => [family, `claude-${family}`]);
const ANSWER_TIMEOUT_MS = 30_000;
/** Usage comes over the network, and the status must not wait for a slow one. */
const USAGE_TIMEOUT_MS = 1000;

export async function inspectInstallation(installation: Installation): Promise<AgentStatus> {
  const found = { id: CLAUDE, location: installation.program, models: [] };
  try {
    await mkdir(installation.home, { recursive: true, mode: 0o700 });
    const [version] = await Promise.all([readVersion(installation), loadSdk()]);
    if (version.localeCompare(MINIMUM_VERSION, 'en', { numeric: true }) < 0) {
      const notice: Notice = { code: 'claudeOutdated', version, minimum: MINIMUM_VERSION };
      return { ...found, version, state: 'outdated', notices: [notice] };
    }
    const noProject = { cwd: installation.home, trusted: false };
    return { ...found, version, ...(await askOnce(installation, noProject, readAccount)) };
  } catch (error) {
    const notice: Notice = { code: 'claudeDidNotStart', detail: detailOf(error) };
    return { ...found, state: 'unreachable', modelsStale: true, notices: [notice] };
  }
}

export function listSkills(installation: Installation, workspace: Workspace): Promise<Skill[]> {
  return askOnce(installation, workspace, async ({ initialization }) => skillsAmong(initialization.commands));
}

async function readVersion({ program, env, home }: Installation): Promise<string> {
  const { stdout } = await execa(program, ['--version'], {
    cwd: home,
    env: await environmentFor(program, env),
    extendEnv: false,
    stdin: 'ignore',
    timeout: ANSWER_TIMEOUT_MS,
  });
  const version = /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  if (!version) throw new Error(`${program} --version: ${stdout}`);
  return version;
}

/** Asks a short-lived process that starts no hook and no server, and leaves nothing in the history. */
async function askOnce<Answer>(
  installation: Installation,
  workspace: Workspace,
  ask: (process: PinnedProcess) => Promise<Answer>,
): Promise<Answer> {
  let spawned: ClaudeProcess | undefined;
  const giveUp = globalThis.setTimeout(() => void spawned?.end(), ANSWER_TIMEOUT_MS);
  try {
    const process = await launchPinned({
      installation,
      workspace,
      keepMappings: false,
      options: (keepMappings) => ({
        model: DEFAULT_FAMILY,
        settings: {
          ...pinSettings({ models: keepMappings ? undefined : EVERY_VERSION, effort: AUTO }, keepMappings),
          disableAllHooks: true,
        },
        strictMcpConfig: true,
        persistSession: false,
      }),
      onSpawn: (started) => (spawned = started),
    });
    return await ask(process);
  } catch (error) {
    throw new Error(spawned?.lastWords() || detailOf(error), { cause: error });
  } finally {
    clearTimeout(giveUp);
    await spawned?.end();
  }
}

async function readAccount(process: PinnedProcess): Promise<Omit<AgentStatus, 'id'>> {
  const { billing, control } = process;
  const excluded = outsidePlan(billing);
  const usage =
    billing?.kind === 'subscription'
      ? Promise.race([readUsageWindows(control), setTimeout(USAGE_TIMEOUT_MS, undefined, { ref: false })])
      : undefined;

  const { effective } = await (process.keepsMappings ? control.getSettings() : undoOverrides(control));
  // The list that came with the start predates the undoing.
  const listed = (effective.modelOverrides ? await control.reinitialize() : process.initialization).models;
  const notices: Notice[] = [];
  const models: ModelInfo[] = [];
  for (const family of FAMILIES) {
    const model = await readModel(process, family, listed);
    if (model.unavailable) notices.push({ code: 'claudeModelBlocked', model: model.name });
    models.push(excluded?.includes(family) ? { ...model, unavailable: true } : model);
  }

  if (!billing) notices.push({ code: 'claudeSignedOut' });
  if (!excluded) notices.push({ code: 'planUnknown' });
  if (billing?.kind === 'api-key' && billing.replacesSubscription) {
    notices.push({ code: 'claudeKeyReplacesPlan', source: billing.source ?? '' });
  }
  return { state: billing ? 'ready' : 'signed-out', billing, models, usageWindows: await usage, notices };
}

/** Selects the alias, which makes no request, and reads what it came to. Managed settings can refuse it. */
async function readModel({ control }: PinnedProcess, family: string, listed: ListedModel[]): Promise<ModelInfo> {
  const allowed = await control.setModel(family).then(
    () => true,
    () => false,
  );
  const [{ applied }, context] = await Promise.all([
    control.getSettings(),
    control.getContextUsage({ detail: 'summary' }),
  ]);
  const row =
    listed.find(({ value }) => value === family) ??
    listed.find(({ resolvedModel }) => allowed && resolvedModel === applied.model);
  const efforts = row && (row.supportedEffortLevels ?? []);
  return {
    id: family,
    name: family.charAt(0).toUpperCase() + family.slice(1),
    efforts: efforts ?? [],
    ...(allowed ? { resolvedId: applied.model } : { unavailable: true }),
    ...(family === DEFAULT_FAMILY && { isDefault: true }),
    capabilities: {
      // Claude Code says nothing of these two.
      tools: { source: 'unknown' },
      vision: { source: 'unknown' },
      thinking: detected(row?.supportsAdaptiveThinking),
      efforts: detected(efforts),
      window: detected(allowed ? context.maxTokens : undefined),
      maximumWindow: { source: 'unknown' },
    },
  };
}

function detected<Value>(value: Value | undefined): Capability<Value> {
  return value === undefined ? { source: 'unknown' } : { source: 'detected', value };
}
