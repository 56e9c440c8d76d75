import type { Skill } from '#shared/agents.ts';
import type { Connection } from './connection.ts';

export async function listSkills(connection: Connection, cwd: string): Promise<(Skill & { path: string })[]> {
  const { data } = await connection.call('skills/list', { cwds: [cwd], forceReload: true });
  return data.flatMap(({ skills }) => skills).filter(({ enabled }) => enabled);
}
