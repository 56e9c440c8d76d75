import { readFile, stat } from 'node:fs/promises';
import { LIMITS } from '#shared/limits.ts';
import { isMissing } from './paths.ts';

/** A text file's bytes, or undefined when it does not exist. */
export async function readTextBytes(path: string): Promise<Buffer | undefined> {
  const info = await stat(path).catch((error: unknown) => {
    if (!isMissing(error)) throw error;
  });
  if (!info) return undefined;
  // Reading a named pipe would never end.
  if (!info.isFile()) throw new Error(`${path} is not a regular file.`);
  if (info.size > LIMITS.attachmentBytes) throw new Error(`${path} is too large (${info.size} bytes). Use search.`);
  const bytes = await readFile(path);
  if (bytes.includes(0)) throw new Error(`${path} is not UTF-8 text.`);
  return bytes;
}

/** As the model sees text: no BOM, and line feeds alone. */
export function plainText(bytes: Uint8Array | undefined): string {
  return new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
}
