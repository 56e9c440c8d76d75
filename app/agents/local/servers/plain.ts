import { z } from 'zod';
import { entriesOf, type Announced, type Server } from './server.ts';

export function parsePlain(list: unknown): Announced[] {
  return entriesOf(list, 'data', z.object({ id: z.string() }));
}

/** Any other server: its list gives ids and nothing else. */
export const plain: Server = { name: 'local', describe: parsePlain };
