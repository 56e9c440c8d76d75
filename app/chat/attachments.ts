import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '#shared/limits.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Attachment } from '#shared/transcript.ts';
import type { TurnRequest } from '../agents/agent.ts';
import { explain, refuseIfLarger } from '../storage/text-files.ts';

/** The formats that every model API takes. Any other image is attached as a file. */
const IMAGE_TYPES = new Set(['image/png', 'image/jpeg', 'image/gif', 'image/webp']);
/** A longer text is left for the agent to read in parts, since it could fill the window by itself. */
const INLINE_BYTES = 100_000;

export function attachmentsFolder(home: string, chatId: string): string {
  return join(home, 'attachments', chatId);
}

export async function saveAttachment(
  folder: string,
  { name, mediaType, base64 }: { name: string; mediaType: string; base64: string },
): Promise<Attachment> {
  const bytes = Buffer.byteLength(base64, 'base64');
  refuseIfLarger(name, bytes, LIMITS.attachmentBytes);
  const id = randomUUID();
  const fileName =
    name
      .replace(/[^\p{L}\p{N}._-]+/gu, '_')
      .replace(/^\.+/, '')
      .slice(-60) || 'file';
  try {
    await mkdir(join(folder, id), { recursive: true, mode: 0o700 });
    await writeFile(join(folder, id, fileName), base64, { encoding: 'base64', mode: 0o600 });
  } catch (error) {
    throw explain(error, 'fileUnwritable', name);
  }
  return { id, name, mediaType, bytes };
}

export function readAttachment(folder: string, id: string): Promise<string> {
  return readFile(attachmentPath(folder, { id, name: id }), 'base64');
}

export function attachmentPath(folder: string, { id, name }: Pick<Attachment, 'id' | 'name'>): string {
  const [fileName] = existsSync(join(folder, id)) ? readdirSync(join(folder, id)) : [];
  if (!fileName) throw new NoticeError({ code: 'fileMissing', file: name });
  return join(folder, id, fileName);
}

/** Images go to the model as images. Of other files it gets the text, or else where to find them. */
export function presentAttachments(
  folder: string,
  attachments: Attachment[],
): { images: TurnRequest['images']; files: string[] } {
  const images: TurnRequest['images'] = [];
  const files: string[] = [];
  for (const attachment of attachments) {
    const { name, mediaType, bytes } = attachment;
    const path = attachmentPath(folder, attachment);
    if (IMAGE_TYPES.has(mediaType)) {
      images.push({ path, mediaType });
      continue;
    }
    const content = bytes <= INLINE_BYTES ? readFileSync(path) : undefined;
    const isText = content && isUtf8(content) && !content.includes(0);
    files.push(
      `## The user attached ${name}\n${isText ? new TextDecoder().decode(content) : `It is at ${path} (${bytes} bytes).`}`,
    );
  }
  return { images, files };
}
