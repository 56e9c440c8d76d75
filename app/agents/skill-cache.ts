import type { AgentId, Skill } from '#shared/agents.ts';
import type { AgentRegistry } from './agent-registry.ts';
import type { Workspace } from './agent.ts';

/** Listing skills starts a process, so a turn takes the list that is already here. */
export class SkillCache {
  readonly #agents: AgentRegistry;
  readonly #lists = new Map<string, Promise<Skill[]>>();

  constructor(agents: AgentRegistry) {
    this.#agents = agents;
  }

  /** @param wanted If the list at hand lacks one of these, it is read again: the user may just have installed it. */
  async list(id: AgentId, workspace: Workspace, wanted: readonly string[] = []): Promise<Skill[]> {
    const key = JSON.stringify([id, workspace.cwd, workspace.trusted]);
    const known = await this.#lists.get(key)?.catch(() => undefined);
    if (known && wanted.every((name) => findSkill(known, name))) return known;
    if (this.#agents.status(id).state === 'missing') return [];
    const list = this.#agents.agent(id).then((agent) => agent.skills(workspace));
    this.#lists.set(key, list);
    return list;
  }

  forget(): void {
    this.#lists.clear();
  }
}

export function findSkill(skills: readonly Skill[], name: string): Skill | undefined {
  return skills.find((skill) => skill.name.toLowerCase() === name.toLowerCase());
}
