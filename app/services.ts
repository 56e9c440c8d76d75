import type { AgentRegistry } from './agents/agent-registry.ts';
import type { AgentEnvironment } from './agents/agent.ts';
import type { SessionPool } from './agents/session-pool.ts';
import type { SkillCache } from './agents/skill-cache.ts';
import type { Chats } from './chat/chats.ts';
import type { Host } from './host.ts';
import type { Profiles } from './profiles/profiles.ts';
import type { Projects } from './projects/projects.ts';
import type { Providers } from './providers/providers.ts';
import type { Workspaces } from './review/workspaces.ts';
import type { Database } from './storage/database.ts';
import type { Licence } from './storage/licence.ts';
import type { PreferencesFile } from './storage/preferences.ts';

/** Everything in the core that holds state. The logic is in functions that take this. */
export interface Services extends AgentEnvironment {
  host: Host;
  database: Database;
  preferences: PreferencesFile;
  licence: Licence;
  providers: Providers;
  profiles: Profiles;
  agents: AgentRegistry;
  sessions: SessionPool;
  skills: SkillCache;
  workspaces: Workspaces;
  projects: Projects;
  chats: Chats;
  /** Aborted when the core closes. */
  closing: AbortSignal;
  /** Runs work that nobody waits for. Its failure is logged, and the core waits for it before it closes. */
  background: (work: Promise<unknown>) => void;
}
