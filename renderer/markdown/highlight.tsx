import { memo, useEffect, useRef, useState, type ReactNode } from 'react';
import type { HighlightRequest, HighlightResponse, Line } from './highlight-worker.ts';
import type { CodeLanguage } from './languages.ts';

/** The whole lines at the start of a part that have their colours. */
export interface Highlighted {
  text: string;
  lines: readonly Line[];
}

const NOTHING: Highlighted = { text: '', lines: [] };

const waiting = new Map<number, (lines: Line[]) => void>();
let worker: Worker | undefined;
let lastBlock = 0;

function post(request: HighlightRequest): void {
  if (!worker) {
    worker = new Worker(new URL('./highlight-worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', ({ data }: MessageEvent<HighlightResponse>) => {
      waiting.get(data.block)?.(data.lines);
    });
  }
  worker.postMessage(request);
}

/** Colours one block, a request at a time, and sends each line once for as long as the block only grows. */
function followBlock(
  language: CodeLanguage,
  onProgress: (done: readonly Highlighted[]) => void,
): { update: (parts: readonly string[]) => void; stop: () => void } {
  const block = ++lastBlock;
  let parts: readonly string[] = [];
  let done: readonly Highlighted[] = [];

  const advance = (): void => {
    if (waiting.has(block)) return;
    if (done.some(({ text }, index) => text !== parts[index] && !parts[index]?.startsWith(text))) done = [];
    const index = parts.findIndex((part, at) => part.lastIndexOf('\n') + 1 > (done[at]?.text.length ?? 0));
    const part = parts[index];
    if (part === undefined) return;
    const before = done[index] ?? NOTHING;
    const text = part.slice(0, part.lastIndexOf('\n') + 1);
    waiting.set(block, (lines) => {
      waiting.delete(block);
      const grown = { text, lines: [...before.lines, ...lines] };
      done = Array.from({ length: index + 1 }, (_, at) => (at === index ? grown : (done[at] ?? NOTHING)));
      onProgress(done);
      advance();
    });
    post({ block, lines: { language, text: text.slice(before.text.length), first: done.length === 0 } });
  };

  return {
    update(next) {
      parts = next;
      advance();
    },
    stop() {
      waiting.delete(block);
      post({ block });
    },
  };
}

/** By part, the colours that are ready. The text never waits for them. */
export function useHighlight(
  parts: readonly string[],
  language: CodeLanguage | undefined,
): (Highlighted | undefined)[] {
  const [done, setDone] = useState<readonly Highlighted[]>([]);
  const follower = useRef<ReturnType<typeof followBlock>>(undefined);
  useEffect(() => {
    follower.current = language && followBlock(language, setDone);
    return follower.current?.stop;
  }, [language]);
  useEffect(() => follower.current?.update(parts), [parts, language]);
  return done.map((each, index) =>
    each.text === parts[index] || parts[index]?.startsWith(each.text) ? each : undefined,
  );
}

export const ColouredLine = memo(function ColouredLine({ line, end }: { line: Line; end?: string }): ReactNode {
  return (
    <>
      {line.map(({ text, kind }, index) =>
        kind ? (
          <span key={index} className={kind}>
            {text}
          </span>
        ) : (
          text
        ),
      )}
      {end}
    </>
  );
});
