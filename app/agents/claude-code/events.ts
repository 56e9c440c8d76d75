import type {
  SDKAssistantMessage,
  SDKMessage,
  SDKPartialAssistantMessage,
  SDKResultMessage,
  SDKUserMessage,
} from '@anthropic-ai/claude-agent-sdk/core';
import { agentName, CLAUDE, type ModelInfo } from '#shared/agents.ts';
import type { Activity } from '#shared/turns.ts';
import type { AgentEvent } from '../agent.ts';
import { actionOf, HANDOFF, QUESTION } from './actions.ts';
import { sameModel } from './pinning.ts';
import { spentIn, usageWindowOf } from './usage.ts';

/** These fields are missing from the SDK's types. */
type StreamMessage = SDKPartialAssistantMessage & {
  abandoned_blocks?: { api_message_id: string; from_block_index: number };
};

/** The model of a message that Claude Code wrote itself, such as an error. */
export const SYNTHETIC = '<synthetic>';

/** Returns a function that turns one turn's messages into events. It ignores whatever it does not know. */
export function createTranslator(
  model: ModelInfo,
  cwd: string,
  emit: (event: AgentEvent) => void,
): (message: SDKMessage) => void {
  /** Each streamed message's blocks of text or thinking, by index. */
  const streamed = new Map<string, Set<number>>();
  /** The block that each `assistant` message completed, by its uuid. */
  const completed = new Map<string, string>();
  const openTools = new Set<string>();
  let streaming = '';
  let lastBlock = '';
  let answering: string | undefined;
  let activity: Activity | undefined;
  let contextUsed = 0;

  function setActivity(next: Activity | undefined): void {
    if (activity || next) emit({ type: 'activity', activity: (activity = next) });
  }

  function onReply({ model: id, usage }: SDKAssistantMessage['message']): void {
    setActivity(undefined);
    contextUsed = usage.input_tokens + (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0);
    if (id === answering) return;
    emit({ type: 'model', id: (answering = id) });
    const requested = model.resolvedId ?? model.id;
    if (!sameModel(requested, id)) emit({ type: 'notice', notice: { code: 'modelDiffers', requested, answered: id } });
  }

  function onStream({ event, abandoned_blocks: abandoned }: StreamMessage): void {
    if (event.type === 'message_start') {
      streaming = event.message.id;
      streamed.set(streaming, new Set());
      onReply(event.message);
    } else if (event.type === 'content_block_delta') {
      const { delta, index } = event;
      const text = delta.type === 'text_delta' ? delta.text : delta.type === 'thinking_delta' ? delta.thinking : '';
      if (!text) return;
      streamed.get(streaming)?.add(index);
      lastBlock = `${streaming}:${index}`;
      emit({ type: delta.type === 'text_delta' ? 'text' : 'thinking', id: lastBlock, delta: text });
    } else if (abandoned) {
      for (const index of streamed.get(abandoned.api_message_id) ?? []) {
        if (index >= abandoned.from_block_index) emit({ type: 'retract', id: `${abandoned.api_message_id}:${index}` });
      }
    }
  }

  function onAssistant({ message, uuid, parent_tool_use_id: parent, supersedes = [] }: SDKAssistantMessage): void {
    for (const id of supersedes.flatMap((replaced) => completed.get(replaced) ?? [])) emit({ type: 'retract', id });
    if (message.model === SYNTHETIC) return;
    // The retry of a cut stream can come whole.
    const whole = !streamed.get(message.id)?.size;
    if (!parent && whole) onReply(message);
    for (const block of message.content) {
      if (block.type === 'tool_use' && block.name !== HANDOFF && block.name !== QUESTION) {
        openTools.add(block.id);
        emit({ type: 'tool-start', id: block.id, action: actionOf(block.name, block.input, cwd) });
      } else if (!parent && (block.type === 'text' || block.type === 'thinking')) {
        const delta = block.type === 'text' ? block.text : block.thinking;
        if (delta) completed.set(uuid, whole ? uuid : lastBlock);
        if (delta && whole) emit({ type: block.type, id: uuid, delta });
      }
    }
  }

  function onToolResults({ content }: SDKUserMessage['message']): void {
    for (const block of typeof content === 'string' ? [] : content) {
      if (block.type !== 'tool_result' || !openTools.delete(block.tool_use_id)) continue;
      const output =
        typeof block.content === 'string'
          ? block.content
          : (block.content ?? []).flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
      emit({ type: 'tool-end', id: block.tool_use_id, output, failed: block.is_error === true });
    }
  }

  function onSystem(message: SDKMessage & { type: 'system' }): void {
    if (message.subtype === 'api_retry') {
      const detail = [message.error_status, message.error].filter(Boolean).join(' ');
      setActivity({ kind: 'retrying', attempt: message.attempt, detail });
    } else if (message.subtype === 'status') {
      if (message.status === 'compacting') setActivity({ kind: 'compacting' });
      else if (activity?.kind === 'compacting') setActivity(undefined);
    } else if (message.subtype === 'compact_boundary') {
      emit({ type: 'notice', notice: { code: 'compacted' } });
    } else if (message.subtype === 'informational' && (message.level === 'warning' || message.prevent_continuation)) {
      // When a hook blocks a prompt, the warning quotes all of it, unseen parts included.
      const text = message.content.replace(/\s+Original prompt:[^]*/, '');
      emit({ type: 'notice', notice: { code: 'agentSays', agent: agentName(CLAUDE), text } });
    }
  }

  function onResult(result: SDKResultMessage): void {
    setActivity(undefined);
    const usage = spentIn(result);
    if (usage.input + usage.output + usage.cacheRead + usage.cacheWrite > 0) emit({ type: 'usage', usage });
    // The window at which Claude Code compacts, which can be less than the model's own.
    const { window } = model.capabilities;
    if (contextUsed > 0 && window.source !== 'unknown') {
      emit({
        type: 'context',
        used: contextUsed,
        window: { tokens: window.value, source: 'announced', announced: window.value },
      });
    }
  }

  return (message) => {
    if (message.type === 'stream_event' && !message.parent_tool_use_id) onStream(message);
    else if (message.type === 'assistant') onAssistant(message);
    else if (message.type === 'user') onToolResults(message.message);
    else if (message.type === 'system') onSystem(message);
    else if (message.type === 'result') onResult(message);
    else if (message.type === 'rate_limit_event') {
      const window = usageWindowOf(message.rate_limit_info);
      if (window) emit({ type: 'usage-windows', windows: [window] });
    }
  };
}
