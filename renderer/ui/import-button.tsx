import { Upload } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { TextFile } from '#shared/contract/procedure.ts';
import { LIMITS } from '#shared/limits.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from './button.tsx';

/** Asks for a settings file. */
export function ImportButton({ accept, onFile }: { accept: string; onFile: (file: TextFile) => void }): ReactNode {
  const t = useMessages(commonMessages);
  const input = useRef<HTMLInputElement>(null);
  const read = async (file: File): Promise<void> => {
    // Enough of an oversized file for the core to refuse it by its size, without carrying all of it there.
    onFile({ name: file.name, text: await file.slice(0, 2 * LIMITS.settingsBytes).text() });
  };
  return (
    <>
      <Button variant="ghost" small className="justify-start" onClick={() => input.current?.click()}>
        <Upload />
        {t.import}
      </Button>
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) attempt(read(file));
          target.value = '';
        }}
      />
    </>
  );
}
