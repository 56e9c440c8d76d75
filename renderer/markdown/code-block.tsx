import { memo, type ReactNode } from 'react';
import { chatMessages } from '#shared/messages/chat.ts';
import { useMessages } from '../state/language.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { countLines, Deferred } from './deferred.tsx';
import { ColouredLine, useHighlight, type Highlighted } from './highlight.tsx';
import { codeLanguage } from './languages.ts';

/** In pixels, as in markdown.css. */
export const CODE_LINE_HEIGHT = 20;

/** @param info What follows the opening fence, such as `ts title="a"`. */
export function CodeBlock({ info, parts }: { info: string; parts: readonly string[] }): ReactNode {
  const t = useMessages(chatMessages);
  const [name = ''] = info.split(/[\s,{]/, 1);
  const highlighted = useHighlight(parts, codeLanguage(name));
  const code = parts.join('').replace(/\n$/, '');
  return (
    <div className="rounded-lg border bg-sunken">
      <div className="flex items-center justify-between pt-0.5 pr-0.5 pl-3 text-xs text-muted select-none">
        <span className="truncate">{name}</span>
        <CopyButton label={t.copyCode} text={code} />
      </div>
      <pre tabIndex={0} className="code overflow-x-auto rounded-b-lg px-3 pb-2.5 -outline-offset-2">
        <code className="block w-max min-w-full">
          {parts.map((text, index) => (
            <Part key={index} text={text} highlighted={highlighted[index]} last={index === parts.length - 1} />
          ))}
        </code>
      </pre>
    </div>
  );
}

interface PartProps {
  text: string;
  highlighted: Highlighted | undefined;
  last: boolean;
}

const Part = memo(function Part({ text, highlighted, last }: PartProps): ReactNode {
  return (
    <Deferred stateless eager={last} text={text} height={countLines(text) * CODE_LINE_HEIGHT}>
      {highlighted?.lines.map((line, index) => (
        <ColouredLine key={index} line={line} end={'\n'} />
      ))}
      {text.slice(highlighted?.text.length)}
    </Deferred>
  );
});
