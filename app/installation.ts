import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import type { Host } from './host.ts';

/** The folder that scripts/build.ts wrote. Every module runs from its `main/`. */
export const BUILD_FOLDER = join(import.meta.dirname, '..');

export const VERSION = manifest.version;

/** What every host says about this copy of Relevo. In a checkout, the launcher sets `RELEVO_CHECKOUT`. */
export function installation(): Pick<Host, 'env' | 'version' | 'checkout'> {
  return { env: process.env, version: VERSION, checkout: process.env.RELEVO_CHECKOUT };
}
