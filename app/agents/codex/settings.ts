import { hash, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { AUTO } from '#shared/agents.ts';
import type { ModelSelection, TurnRequest } from '../agent.ts';
import type { HiddenContext, ThreadSettings, TurnPermissions, TurnSettings } from './protocol.ts';

/** Overrides of config.toml for a session's whole process. */
export const SESSION_SETTINGS = [
  // Each of these makes requests of its own, on a model that the user did not choose for the role.
  'agents.enabled=false',
  'features.goals=false',
  'features.memories=false',
  // It would add MCP servers to config.toml at a skill's request.
  'features.skill_mcp_dependency_install=false',
  'features.unbounded_connection_retries=false',
  'features.default_mode_request_user_input=true',
  // Its grants would let a restricted role write without our seeing each patch.
  'features.request_permissions_tool=false',
  'suppress_unstable_features_warning=true',
];

const SEALED_PROFILE = 'relevo-sealed';

/**
 * A read-only sandbox that holds against the user's standing rules, which no setting switches off. Codex lets no
 * command out of a profile that denies reading some path, so this one denies a path that does not exist.
 */
export function sealedProfileSettings(home: string): string[] {
  const denied = JSON.stringify(join(home, 'codex-seal'));
  return [
    'default_permissions=":read-only"',
    `permissions.${SEALED_PROFILE}={filesystem={":root"="read",${denied}="deny"}}`,
  ];
}

const SEALED_ADVICE =
  'If a command fails on a read-only file system even with escalated permissions, run it again escalated and with ' +
  '`env ` in front: the user is then asked.';

const COMMON_INSTRUCTIONS =
  'You work in Relevo, where several roles take turns in one conversation. The latest message in a tag that starts ' +
  'with `role_` says which role you are now, and replaces every earlier one. Tags that start with `briefing_` hold ' +
  'material for that turn. A long text comes in numbered parts: read them as one. The user sees none of them.';

/** Left out, each of these would come from config.toml or from the previous turn. */
const PINNED = { serviceTier: null, approvalPolicy: 'on-request', approvalsReviewer: 'user' } as const;

export function threadSettings(selection: ModelSelection, modelProvider: string, cwd: string): ThreadSettings {
  const model = selection.model.id;
  const effort = effortOf(selection);
  return {
    ...PINNED,
    model,
    modelProvider,
    cwd,
    // Any wider sandbox here makes Codex write the folder into config.toml as trusted. Each turn sets the real one.
    sandbox: 'read-only',
    developerInstructions: COMMON_INSTRUCTIONS,
    config: { review_model: model, ...(effort && { model_reasoning_effort: effort }) },
  };
}

export function turnSettings(turn: TurnRequest, sealed: boolean): TurnSettings {
  const model = turn.model.id;
  const effort = effortOf(turn);
  const instructions = sealed ? `${turn.instructions}\n\n${SEALED_ADVICE}` : turn.instructions;
  // An omitted effort keeps the previous one. Only a collaboration mode can clear it.
  const noEffort = { model, reasoning_effort: null, developer_instructions: null };
  return {
    ...PINNED,
    model,
    ...(effort ? { effort } : { collaborationMode: { mode: 'default', settings: noEffort } }),
    summary: effort ? 'auto' : 'none',
    ...(sealed ? { permissions: SEALED_PROFILE } : { sandboxPolicy: sandboxOf(turn) }),
    // Codex sends an entry only when its key or value is new: the role when it changes, and the briefing always.
    additionalContext: {
      ...inParts(`role_${hash('sha256', instructions).slice(0, 8)}`, instructions),
      ...inParts(`briefing_${randomUUID().slice(0, 8)}`, turn.briefing ?? ''),
    },
  };
}

export function sandboxOf({ mode, restricted }: TurnRequest): NonNullable<TurnPermissions['sandboxPolicy']> {
  if (restricted || mode === 'ask') return { type: 'readOnly' };
  return { type: mode === 'edits' ? 'workspaceWrite' : 'dangerFullAccess' };
}

/** Codex validates no effort, so a level that the model does not announce is never passed on. */
function effortOf({ model, effort }: ModelSelection): string | undefined {
  return effort !== AUTO && model.efforts.includes(effort) ? effort : model.defaultEffort;
}

/** Codex cuts the middle out of a value of more than 40,000 bytes. */
const PART_BYTES = 36_000;

/** Codex sends the entries in the order of their keys. */
function inParts(key: string, text: string): HiddenContext {
  const parts: HiddenContext = {};
  const encoder = new TextEncoder();
  for (let rest = text, index = 1; rest; index++) {
    const { read } = encoder.encodeInto(rest, new Uint8Array(PART_BYTES));
    const length = read === rest.length ? read : rest.lastIndexOf('\n', read - 1) + 1 || read;
    parts[`${key}_${String(index).padStart(3, '0')}`] = { kind: 'application', value: rest.slice(0, length) };
    rest = rest.slice(length);
  }
  return parts;
}
