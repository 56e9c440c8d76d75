import { ensureNode24 } from '../bin/node-24.js';

await ensureNode24();
await import('./tasks.ts');
