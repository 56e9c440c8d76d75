import type { Options, SDKMessage } from '@anthropic-ai/claude-agent-sdk/core';
import { AUTO } from '#shared/agents.ts';
import type { Failure } from '#shared/turns.ts';
import type { ModelSelection, SessionOptions, TurnRequest } from '../agent.ts';
import { FailureError } from '../failure-error.ts';
import type { Bookmark } from './bookmark.ts';
import { detailOf } from './failures.ts';
import { identityMap, launchPinned, pinOf, pinSettings, undoOverrides, type PinnedProcess } from './pinning.ts';
import type { ClaudeProcess, Installation } from './process.ts';

interface ConnectionOptions {
  installation: Installation;
  session: SessionOptions;
  options: Options;
  selection: ModelSelection;
  bookmark: Bookmark;
  onSpawn: (process: ClaudeProcess) => void;
  onMessage: (message: SDKMessage) => void;
  /** The process ended after it had been ready. */
  onEnd: (failure: Failure) => void;
}

/** A ready process of a session, and what it is set to. */
export interface Connection {
  process: PinnedProcess;
  /** Sends nothing when the process is there already. False when only a new process can take that model. */
  select(selection: ModelSelection): Promise<boolean>;
  /** The last step before a prompt. Returns the effort that will really be sent. Without `mode`, that stays as it is. */
  arm(request: Pick<TurnRequest, 'restricted'> & Partial<Pick<TurnRequest, 'mode'>>): Promise<string>;
}

const START_TIMEOUT_MS = 90_000;

export async function connect(given: ConnectionOptions): Promise<Connection> {
  const process = await launch(given);
  const { control, keepsMappings } = process;
  const current: { model?: string; effort: string; mode: 'default' | 'acceptEdits'; restricted: boolean } = {
    effort: given.selection.effort,
    mode: 'default',
    restricted: false,
  };

  return {
    process,
    async select({ model, effort }) {
      if (model.id === current.model && effort === current.effort) return true;
      await control.applyFlagSettings(pinSettings(pinOf({ model, effort }), keepsMappings));
      current.effort = effort;
      if (model.id === current.model) return true;
      current.model = undefined;
      try {
        // Also after a launch: there, a model that is not allowed is silently replaced with the default.
        await control.setModel(model.id);
      } catch (error) {
        const code = (error as { errorCode?: string }).errorCode;
        if (code === 'blocked_by_hook') return false;
        if (!code) throw error;
        const notice = { code: 'claudeModelBlocked', model: model.name } as const;
        throw new FailureError({ kind: 'model-refused', detail: detailOf(error), notice });
      }
      current.model = model.id;
      return true;
    },
    async arm({ mode: relevoMode, restricted }) {
      // In `all`, the host allows each call. Claude Code's own bypass would skip it.
      const wanted = relevoMode === 'edits' && !restricted ? 'acceptEdits' : 'default';
      const mode = relevoMode ? wanted : current.mode;
      if (mode !== current.mode) await control.setPermissionMode(mode);
      // The commands written in a skill run with no tool call, so the host would never see them.
      if (restricted !== current.restricted)
        await control.applyFlagSettings({ disableSkillShellExecution: restricted || null });
      Object.assign(current, { mode, restricted });
      // Read on every turn, in about a millisecond, because the user's files can change at any time.
      const { applied } = await (keepsMappings ? control.getSettings() : undoOverrides(control));
      return applied.effort ?? AUTO;
    },
  };
}

async function launch(given: ConnectionOptions): Promise<PinnedProcess> {
  const { installation, session, selection, bookmark } = given;
  const { models, billing } = session.status;
  let spawned: { process: ClaudeProcess; ended: Promise<Failure> } | undefined;
  const giveUp = setTimeout(() => void spawned?.process.end(), START_TIMEOUT_MS);
  try {
    const process = await launchPinned({
      installation,
      workspace: session,
      keepMappings: billing?.kind === 'third-party',
      options: (keepMappings) => ({
        ...given.options,
        model: selection.model.id,
        settings: {
          ...pinSettings(pinOf(selection), keepMappings),
          // Ahead of need, so that not even an edit in the middle of a turn remaps a model.
          ...(!keepMappings && { modelOverrides: identityMap(models.flatMap((model) => model.resolvedId ?? [])) }),
        },
        // A user's `availableModels` adds to ours. Only a policy can take a model away.
        managedSettings: { deniedModels: models.filter((model) => model.unavailable).map((model) => model.id) },
        resume: bookmark.session,
        resumeSessionAt: bookmark.rewind ? bookmark.last : undefined,
        ...(session.ephemeral && { persistSession: false, forkSession: bookmark.session !== undefined }),
      }),
      onSpawn(started) {
        spawned = { process: started, ended: follow(started, given.onMessage) };
        given.onSpawn(started);
      },
    });
    void spawned?.ended.then(given.onEnd);
    return process;
  } catch (error) {
    if (!spawned) throw error;
    const [failure] = await Promise.all([spawned.ended, spawned.process.end()]);
    // A kill can lose the entry to rewind to. A repeated prompt is then better than a lost conversation.
    if (bookmark.rewind && failure.detail.includes(bookmark.last ?? '')) {
      return await launch({ ...given, bookmark: { ...bookmark, rewind: false } });
    }
    throw new FailureError(failure);
  } finally {
    clearTimeout(giveUp);
  }
}

/** Passes on a process's messages until it ends, and resolves with the reason. */
async function follow(process: ClaudeProcess, onMessage: (message: SDKMessage) => void): Promise<Failure> {
  let refusal: Failure | undefined;
  let detail = 'Claude Code ended.';
  try {
    for await (const message of process.control) {
      if (message.type === 'result' && message.subtype !== 'success' && message.startup_failure_reason) {
        const lost = message.startup_failure_reason === 'resume_target_not_found';
        refusal = { kind: lost ? 'session-lost' : 'crashed', detail: message.errors.join('\n') };
      } else onMessage(message);
    }
  } catch (error) {
    detail = detailOf(error);
  }
  return refusal ?? { kind: 'crashed', detail: `${detail}\n${process.lastWords()}`.trim() };
}
