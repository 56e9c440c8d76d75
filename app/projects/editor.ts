import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { NoticeError } from '#shared/notices/notice.ts';
import type { Services } from '../services.ts';
import { confined } from './paths.ts';

const USUAL_EDITORS = ['code', 'cursor', 'zed', 'codium', 'subl', 'idea', 'kate', 'gnome-text-editor', 'gedit'];

/** Never through the system's default program, which for a script in a repository could be to run it. */
export async function openInEditor({ env, preferences }: Services, cwd: string, path: string): Promise<void> {
  const file = confined(cwd, path);
  if (!existsSync(file)) throw new NoticeError({ code: 'fileMissing', file: path });
  const { execa } = await import('execa');
  const chosen = preferences.value.editor?.trim();
  for (const editor of chosen ? [chosen] : USUAL_EDITORS) {
    const options = { env, extendEnv: false, cwd: dirname(process.execPath), detached: true, cleanup: false } as const;
    const child = execa(editor, [file], { ...options, stdio: 'ignore', reject: false }).nodeChildProcess;
    child.unref();
    if (await once(child, 'spawn').catch(() => undefined)) return;
  }
  throw new NoticeError({ code: 'editorNotFound', tried: chosen ? [chosen] : USUAL_EDITORS });
}
