import { randomUUID } from 'node:crypto';
import { begin, currentStep } from '#shared/flow.ts';
import type { Decision, TurnHost, TurnOutcome } from '../agents/agent.ts';
import { Checkpoint } from '../review/checkpoint.ts';
import { changesEntry } from '../review/turn-changes.ts';
import type { Services } from '../services.ts';
import { endTurnRecord, startTurnRecord } from '../usage/turn-records.ts';
import { attachmentsFolder, presentAttachments } from './attachments.ts';
import { authorize, ruleInChat } from './authorize.ts';
import { briefingFor, routeWarnings, type Briefing } from './briefing.ts';
import { stepRole } from './chat-routes.ts';
import type { Chat } from './chat.ts';
import { receiveHandoff } from './handoff.ts';
import { instructionsFor } from './instructions.ts';
import { mayWrite, type Limits } from './rules.ts';
import { claimSprintFolder, settleSprintFolder } from './sprint-folder.ts';
import type { TurnPlan } from './turn-plan.ts';
import { TurnRecorder } from './turn-recorder.ts';

const ENDED = 'The turn has ended.';

/** Sends one turn to its agent, and is the host that the agent calls back. */
export class Turn {
  handedOff = false;
  /** The agent has put the message in its history, where it stays unless the turn fails or the agent is killed. */
  wasHeard = false;
  /** The model has produced something, so its conversation holds this turn. */
  reachedModel = false;
  readonly #id = randomUUID();
  readonly #services: Services;
  readonly #chat: Chat;
  readonly #plan: TurnPlan;
  /** Fires on Stop, when the turn can no longer be recorded, and when it has ended. */
  readonly #over = new AbortController();
  readonly #signal: AbortSignal;
  readonly #folder: string | undefined;
  readonly #document: string | undefined;
  readonly #hasTheStep: boolean;
  readonly #sprint: number;
  readonly #briefing: Briefing;
  readonly #opening: number[] = [];
  #recordingFailure: unknown;

  constructor(services: Services, chat: Chat, plan: TurnPlan, stop: AbortSignal) {
    this.#services = services;
    this.#chat = chat;
    this.#plan = plan;
    this.#signal = AbortSignal.any([stop, this.#over.signal]);
    const { team } = chat.project.config;
    this.#sprint = chat.flow.sprint;
    this.#hasTheStep = !chat.isAside && stepRole(chat).id === plan.role.id;
    this.#folder = chat.isAside ? undefined : claimSprintFolder(services, chat);
    const step = this.#hasTheStep ? currentStep(chat.flow, team) : team.steps.find(({ role }) => role === plan.role.id);
    this.#document = this.#folder && step?.document && `${this.#folder}/${step.document}`;
    this.#briefing = briefingFor(services, chat, plan, this.#folder);
  }

  async run(): Promise<TurnOutcome> {
    const services = this.#services;
    const chat = this.#chat;
    const { task, role, selection, session, skills, invoked } = this.#plan;
    const attached = attachmentsFolder(services.home, chat.id);
    const { images, files } = presentAttachments(attached, task.attachments);
    const instructions = instructionsFor(chat, {
      role,
      skills,
      hasTheStep: this.#hasTheStep,
      document: this.#document,
    });
    const recorder = this.#open();
    const limits = this.#limits();
    const owner = {
      chatId: chat.id,
      turnId: this.#id,
      workspace: chat.workspace,
      mayWrite: (path: string) => mayWrite(limits, path),
    };
    const checkpoint = chat.isAside ? undefined : new Checkpoint(services, owner);
    const request = {
      ...selection,
      instructions,
      briefing: [this.#briefing.text, ...files].filter(Boolean).join('\n\n') || undefined,
      text: invoked?.argument ?? task.text,
      skill: invoked?.skill,
      images,
      attachmentsFolder: attached,
      mode: limits.mode,
      restricted: limits.writes !== 'all',
      checkpoint: checkpoint?.taken ?? Promise.resolve(),
      signal: this.#signal,
    };
    try {
      const outcome = await services.sessions.use(session, (agent) =>
        agent.run(request, this.#host(recorder, checkpoint)),
      );
      if (this.#recordingFailure) throw this.#recordingFailure;
      if (outcome.status === 'done' || this.reachedModel) this.#noteReached(recorder);
      return outcome;
    } finally {
      this.#over.abort();
      await this.#close(checkpoint);
    }
  }

  /** Takes back the divider and the header of a turn that was never sent. */
  withdraw(): void {
    for (const seq of this.#opening) this.#chat.transcript.remove(seq);
    this.#services.database.run('DELETE FROM turns WHERE id = ?', this.#id);
  }

  /** The mode is read each time, so that a user who is tired of being asked can change it mid-turn. */
  #limits(): Limits {
    const { isAside, workspace, state } = this.#chat;
    if (isAside) return { workspace, mode: 'ask', writes: 'none', commands: false, sealed: true };
    const { writes, commands } = this.#plan.role;
    return {
      workspace,
      mode: this.#services.host.overrides?.mode ?? state.mode,
      writes,
      commands,
      document: this.#document,
    };
  }

  #open(): TurnRecorder {
    const services = this.#services;
    const chat = this.#chat;
    const { transcript } = chat;
    const {
      role: { id, name },
      route,
      selection,
      session,
      skillWarning,
    } = this.#plan;
    const { note, text: packet } = this.#briefing;
    const role = { id, name };
    const warnings = skillWarning ? [skillWarning] : [];
    return services.database.transaction(() => {
      for (const warning of [
        ...routeWarnings(services, chat, this.#plan),
        ...(note || chat.state.last ? [] : warnings),
      ]) {
        this.#opening.push(transcript.append({ kind: 'notice', notice: warning, tone: 'warning' }).seq);
      }
      if (note) this.#opening.push(transcript.append({ kind: 'relay', role, note, warnings, packet }).seq);
      const { agent, effort } = route;
      const header = transcript.append({
        kind: 'turn',
        turnId: this.#id,
        role,
        agent,
        model: selection.model.name,
        effort,
      });
      this.#opening.push(header.seq);
      const { chatId, sprint } = chat.row.parentId
        ? { chatId: chat.row.parentId, sprint: undefined }
        : { chatId: chat.id, sprint: chat.flow.sprint };
      startTurnRecord(services, { id: this.#id, projectId: chat.project.id, chatId, sprint, role, agent, selection });
      chat.showInRun({ route });
      return new TurnRecorder(services, chat, session.key, header);
    });
  }

  #host(recorder: TurnRecorder, checkpoint: Checkpoint | undefined): TurnHost {
    const chat = this.#chat;
    const until = (signal: AbortSignal | undefined): AbortSignal =>
      AbortSignal.any([this.#signal, ...(signal ? [signal] : [])]);
    const beforeCard = (): void => {
      if (!this.reachedModel) this.#noteReached(recorder);
      recorder.closeTexts();
    };
    // An agent must not go on working where nothing that it does can be kept.
    const giveUp = (error: unknown): undefined => {
      this.#recordingFailure ??= error;
      this.#over.abort();
    };
    const orGiveUp = <Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> =>
      Promise.try(work).catch(giveUp);
    return {
      emit: (event) => {
        if (this.#over.signal.aborted) return;
        try {
          const isOutput = event.type === 'text' || event.type === 'thinking' || event.type === 'tool-start';
          recorder.record(event);
          if (isOutput && !this.reachedModel) this.#noteReached(recorder);
          if (event.type === 'resume') this.wasHeard = true;
          if (event.type === 'tool-start') checkpoint?.toolStarted(event.id, event.action);
          if (event.type === 'tool-end') checkpoint?.toolEnded(event.id, event.failed);
        } catch (error) {
          giveUp(error);
        }
      },
      rule: (action) => ruleInChat(chat, this.#limits(), action),
      authorize: (action, signal) => {
        const decide = async (): Promise<Decision> =>
          (await orGiveUp(() => authorize(chat, this.#limits(), action, until(signal)))) ?? {
            allowed: false,
            reason: ENDED,
          };
        return checkpoint ? checkpoint.authorize(action, decide) : decide();
      },
      beforeTool: async (id, action) => checkpoint?.beforeTool(id, action),
      toolsWillNotWait: () => checkpoint?.keepLooking(),
      ask: (questions, signal) =>
        orGiveUp(() => {
          beforeCard();
          return chat.cards.askQuestions(questions, until(signal));
        }),
      handoff: async (input) =>
        (await orGiveUp(() => {
          if (this.#signal.aborted) return undefined;
          beforeCard();
          return chat.atomically(() => this.#handOff(recorder, input));
        })) ?? { accepted: false, message: ENDED },
    };
  }

  #handOff(recorder: TurnRecorder, input: unknown): { accepted: boolean; message: string } {
    const chat = this.#chat;
    if (this.handedOff) return { accepted: false, message: 'You have already handed off. End your turn.' };
    // The user can edit the team during a turn, and the step is then another.
    const isSameStep = chat.flow.sprint === this.#sprint && stepRole(chat).id === this.#plan.role.id;
    if (!this.#hasTheStep || !isSameStep) {
      return { accepted: false, message: 'Not handed off. The flow is not at your step: just answer the user.' };
    }
    const result = receiveHandoff(chat, this.#folder, input);
    this.handedOff = result.accepted;
    if (!result.accepted) return result;
    recorder.keepMessage();
    this.#noteReached(recorder);
    return result;
  }

  #noteReached(recorder: TurnRecorder): void {
    const chat = this.#chat;
    const { role, route, session } = this.#plan;
    const { key: conversation } = session;
    const { last, notes } = chat.state;
    const message = recorder.message || (last?.role === role.id ? last.message : '');
    const { flow } = chat;
    const reported = flow.handoffs.map((handoff, index, { length }) =>
      index === length - 1 ? { ...handoff, report: message } : handoff,
    );
    chat.update({
      ...(this.handedOff && { flow: { ...flow, handoffs: reported } }),
      last: { role: role.id, roleName: role.name, agent: route.agent, conversation, message },
      ...(!this.reachedModel && {
        failed: { role: role.id },
        flow: this.#hasTheStep ? begin(flow) : flow,
        notes: notes.map(({ text, told }) => ({ text, told: [...new Set([...told, conversation])] })),
      }),
    });
    if (!this.reachedModel && chat.isAside) recorder.remember({ seenUpTo: this.#briefing.seenUpTo });
    this.reachedModel = true;
  }

  async #close(checkpoint: Checkpoint | undefined): Promise<void> {
    const chat = this.#chat;
    const settling = Promise.try(() => {
      chat.showInRun({ activity: undefined });
      chat.transcript.settleAll();
      endTurnRecord(this.#services.database, this.#id);
      settleSprintFolder(this.#services, chat, this.#folder);
    });
    const [, changes] = await Promise.all([settling, checkpoint?.finish()]);
    if (changes) chat.transcript.append(changesEntry(this.#id, changes));
  }
}
