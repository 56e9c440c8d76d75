import { randomUUID } from 'node:crypto';
import { AUTO } from '#shared/agents.ts';
import { contextWindow } from '#shared/context-window.ts';
import type { Notice } from '#shared/notices/notice.ts';
import type { AgentEnvironment, SessionOptions, TurnHost, TurnRequest } from '../agent.ts';
import type { Connection } from './connection.ts';
import { failureOf } from './failure.ts';
import { loadHistory, saveHistory, type History, type UserEntry } from './history.ts';
import type { Reader } from './messages.ts';
import { modelInfo, valueOf } from './models.ts';
import { readProjectNotes, systemPrompt, userText } from './prompt.ts';
import type { ProviderLink } from './provider-link.ts';
import { findSkills, type InstalledSkill } from './skills.ts';
import { Turn, type TurnSetup } from './turn.ts';

const GO_ON = 'Your turn was interrupted. Go on with my last request from where you left off.';

/** One conversation with a provider: its history, and what it has learnt and said that outlasts a turn. */
export class Conversation {
  private readonly environment: AgentEnvironment;
  private readonly link: ProviderLink;
  private readonly options: SessionOptions;
  private readonly token: string;
  private history: History | undefined;
  private readonly modelsWithoutTools = new Set<string>();
  private readonly warnings = new Set<string>();

  constructor(environment: AgentEnvironment, link: ProviderLink, options: SessionOptions) {
    this.environment = environment;
    this.link = link;
    this.options = options;
    this.token = options.resume ?? randomUUID();
  }

  async runTurn(turn: TurnRequest, host: TurnHost): Promise<void> {
    const { home, env } = this.environment;
    const { cwd, resume, ephemeral } = this.options;
    const history = (this.history ??= resume ? await loadHistory(home, resume) : { entries: [] });
    const connection = this.link.connect(turn.signal);
    const [skills, notes, model] = await Promise.all([
      findSkills(this.options, env),
      readProjectNotes(cwd),
      this.activate(turn, host, connection),
    ]);
    const { key } = connection;
    const save = async (): Promise<void> => (ephemeral ? undefined : saveHistory(home, this.token, history, key));
    const { instructions } = turn;
    const message = this.addMessage(history, turn, skills, host);
    try {
      await save();
      if (!ephemeral) host.emit({ type: 'resume', token: this.token });
      await new Turn({
        ...model,
        connection,
        history,
        save,
        // A character for every two tokens is about a seventh of the window.
        system: (hasTools) =>
          systemPrompt({ cwd, hasTools, notes, skills, instructions, characters: model.window.tokens / 2 }),
        context: {
          cwd,
          readableFolders: [...skills.map(({ folder }) => folder), turn.attachmentsFolder ?? cwd],
          env: this.link.commandEnv(key),
          key,
          turn,
          host,
        },
        onNoTools: () => {
          this.modelsWithoutTools.add(turn.model.id);
          this.warnOnce({ code: 'modelHasNoTools', model: turn.model.id }, host);
        },
      }).run();
      history.unfinished = undefined;
    } catch (error) {
      const { kind } = failureOf(error);
      // A message that the server cannot take would spoil every later turn. llama.cpp refuses a bad image with a 500.
      const unfit = kind === 'context-overflow' || kind === 'other' || message.images.length > 0;
      if (turn.signal.aborted) {
        history.unfinished = undefined;
      } else if (unfit && history.entries.at(-1) === message) {
        history.entries.pop();
        if (message.text.includes(turn.text)) history.unfinished = undefined;
      }
      throw error;
    } finally {
      await save();
    }
  }

  /** A message that is sent again after a failure or a kill takes the place of its first copy, or resumes its work. */
  private addMessage(history: History, turn: TurnRequest, skills: InstalledSkill[], host: TurnHost): UserEntry {
    const skill = skills.find(({ name }) => name === turn.skill);
    if (turn.skill && !skill) host.emit({ type: 'notice', notice: { code: 'localSkillMissing', skill: turn.skill } });
    let message: UserEntry = { role: 'user', text: userText(turn, skill), images: turn.images };
    const earlier = history.entries.findLast((entry) => entry.role === 'user');
    if (earlier && history.unfinished === turn.text) {
      const unanswered = history.entries.at(-1) === earlier;
      // A packet that came with the first copy is not lost when the second comes without it.
      const addsNothing = earlier.text === GO_ON || earlier.text.includes(message.text);
      if (unanswered) history.entries.pop();
      if (addsNothing) message = unanswered ? { ...message, text: earlier.text } : { ...message, text: GO_ON };
    }
    history.entries.push(message);
    history.unfinished = turn.text;
    return message;
  }

  /** Learns what holds for the model now: its server may have been restarted, or not have loaded it yet. */
  private async activate(
    turn: TurnRequest,
    host: TurnHost,
    connection: Connection,
  ): Promise<Pick<TurnSetup, 'reader' | 'window' | 'fields'>> {
    const { provider, contextLimit } = this.link;
    const model = turn.model.id;
    const server = await this.link.server(connection);
    let loading = false;
    const announced = await server.activate?.(model, connection, () => {
      loading = true;
      host.emit({ type: 'activity', activity: { kind: 'loading-model' } });
    });
    if (loading) host.emit({ type: 'activity', activity: undefined });
    const { capabilities } = announced ? modelInfo(announced, provider, server) : turn.model;

    const reader: Reader = {
      model,
      // Most servers do not say. Tools are then offered until they are refused.
      hasTools: valueOf(capabilities.tools) !== false && !this.modelsWithoutTools.has(model),
      hasVision: valueOf(capabilities.vision) === true,
    };
    if (!reader.hasTools) this.warnOnce({ code: 'modelHasNoTools', model }, host);
    this.warnOnce(server.warn?.(model, valueOf(capabilities.window)), host);
    if (turn.images.length > 0 && !reader.hasVision) {
      const unknown = capabilities.vision.source === 'unknown';
      const notice: Notice = unknown
        ? { code: 'modelVisionUnknown', provider: provider.name, model }
        : { code: 'modelHasNoVision', model };
      host.emit({ type: 'notice', notice });
    }
    const effort = turn.effort === AUTO ? undefined : turn.effort;
    return {
      reader,
      window: contextWindow({ announced: valueOf(capabilities.window), limit: contextLimit }),
      fields: server.fields?.({ effort, thinking: provider.thinking }) ?? { reasoning_effort: effort },
    };
  }

  private warnOnce(notice: Notice | undefined, host: TurnHost): void {
    if (!notice || this.warnings.has(JSON.stringify(notice))) return;
    this.warnings.add(JSON.stringify(notice));
    host.emit({ type: 'notice', notice });
  }
}
