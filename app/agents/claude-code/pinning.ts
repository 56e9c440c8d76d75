import type { Options, SDKControlInitializeResponse, Settings } from '@anthropic-ai/claude-agent-sdk/core';
import type { Billing } from '#shared/agents.ts';
import type { ModelSelection, Workspace } from '../agent.ts';
import { billingOf } from './account.ts';
import { startProcess, type ClaudeProcess, type Control, type Installation } from './process.ts';

/** Claude Code's aliases, strongest first. Which model each stands for is the agent's to say. */
export const FAMILIES = ['fable', 'opus', 'sonnet', 'haiku'];

/** Variables that beat an explicit model. Settings files set them too, so cleaning the environment is not enough. */
const OVERRIDING = [
  'ANTHROPIC_MODEL',
  'ANTHROPIC_DEFAULT_MODEL',
  'CLAUDE_CODE_SUBAGENT_MODEL',
  'CLAUDE_CODE_EXTRA_BODY',
];

/** Variables that remap an alias. On a third party they are how a model is reached at all. */
const MAPPINGS = [
  'ANTHROPIC_SMALL_FAST_MODEL',
  ...FAMILIES.map((family) => `ANTHROPIC_DEFAULT_${family.toUpperCase()}_MODEL`).flatMap((name) => [
    name,
    `${name}_SUPPORTED_CAPABILITIES`,
  ]),
];

export interface Pin {
  /** What anything in the session, a skill's front matter included, may switch to. */
  models: string[] | undefined;
  effort: string;
}

/** The alias alone is not enough: a version in the user's own `availableModels` narrows its family to that version. */
export function pinOf({ model, effort }: ModelSelection): Pin {
  return { models: [model.id, model.resolvedId ?? model.id], effort };
}

/** Flag settings, which outrank the user's and the project's. Applying them again replaces the whole `env`. */
export function pinSettings({ models, effort }: Pin, keepMappings: boolean): Settings {
  const blanked = keepMappings ? OVERRIDING : [...OVERRIDING, ...MAPPINGS];
  return {
    env: {
      ...Object.fromEntries(blanked.map((name) => [name, ''])),
      // It beats the `effort` option, skills and every setting but a cap. `auto` sends no level.
      CLAUDE_CODE_EFFORT_LEVEL: effort,
      // Even with no fallback configured, a 404 otherwise moves the turn to an older model.
      CLAUDE_CODE_NO_MODEL_FALLBACK: '1',
      CLAUDE_CODE_SUBAGENT_MODEL_FORCE: '1',
      // A background task would start a turn of its own when it ends.
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
      CLAUDE_CODE_DISABLE_CRON: '1',
      // The history is otherwise saved with a delay, and a kill in that time would lose the session.
      CLAUDE_CODE_EAGER_FLUSH: '1',
      // About 8 s in all. The default of ten takes three minutes.
      CLAUDE_CODE_MAX_RETRIES: '4',
    },
    availableModels: models,
    fallbackModel: [],
    switchModelsOnFlag: false,
    agent: '',
    modelPicker: { options: [] },
  };
}

/** `modelOverrides` cannot be cleared from above, only outranked by mapping each id to itself. */
export function identityMap(ids: string[]): Record<string, string> {
  return Object.fromEntries(ids.map((id) => [id, id]));
}

/** Undoes the `modelOverrides` now in the user's files, and returns the settings in force. One round trip if none. */
export async function undoOverrides(control: Control): ReturnType<Control['getSettings']> {
  const settings = await control.getSettings();
  const overrides = settings.effective.modelOverrides ?? {};
  if (Object.entries(overrides).every(([id, target]) => id === target)) return settings;
  await control.applyFlagSettings({ modelOverrides: identityMap(Object.keys(overrides)) });
  return control.getSettings();
}

export interface PinnedProcess extends ClaudeProcess {
  initialization: SDKControlInitializeResponse;
  billing: Billing | undefined;
  keepsMappings: boolean;
}

export interface Launch {
  installation: Installation;
  workspace: Workspace;
  /** Whether the account is thought to be on a third party. Only the running process can tell. */
  keepMappings: boolean;
  options: (keepMappings: boolean) => Options;
  /** Called at spawn, so that the caller can end a process that never answers. */
  onSpawn: (process: ClaudeProcess) => void;
}

/** Starts a process and waits until it is ready. A wrong guess about the provider costs one more start. */
export async function launchPinned(launch: Launch, corrected = false): Promise<PinnedProcess> {
  const { installation, keepMappings } = launch;
  const process = await startProcess(installation, launch.workspace, launch.options(keepMappings));
  launch.onSpawn(process);
  const initialization = await process.control.initializationResult();
  const { effective } = await process.control.getSettings();
  const baseUrl = effective.env?.ANTHROPIC_BASE_URL ?? installation.env.ANTHROPIC_BASE_URL;
  const billing = billingOf(initialization.account, baseUrl);
  if (corrected || keepMappings === (billing?.kind === 'third-party')) {
    return { ...process, initialization, billing, keepsMappings: keepMappings };
  }
  await process.end();
  return launchPinned({ ...launch, keepMappings: !keepMappings }, true);
}

/** Whether two ids name one model, whatever a provider or a date adds. An opaque id, such as an ARN, matches any. */
export function sameModel(requested: string, answered: string): boolean {
  const core = (id: string): string | undefined =>
    /claude(?:-[a-z]+|-\d{1,2}(?!\d))+?(?:-\d{1,2}(?!\d))+/.exec(id)?.[0];
  return core(requested) === undefined || core(requested) === core(answered);
}
