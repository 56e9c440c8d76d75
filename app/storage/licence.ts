import { join } from 'node:path';
import { z } from 'zod';
import type { AgentId } from '#shared/agents.ts';
import { SettingsFile } from './settings-file.ts';

const names = z.array(z.string().trim().toLowerCase()).optional();
const schema = z.object({ features: names, agents: names });

/** `license.json` lists what is allowed. A list that is absent, like the file itself, allows everything. */
export class Licence extends SettingsFile<z.infer<typeof schema>> {
  constructor(home: string) {
    super(join(home, 'license.json'), schema);
  }

  get roleModels(): boolean {
    return this.value.features?.includes('role-models') ?? true;
  }

  allows(agent: AgentId): boolean {
    return this.value.agents?.includes(agent.toLowerCase()) ?? true;
  }
}
