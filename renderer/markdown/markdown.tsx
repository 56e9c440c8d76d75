import { memo, useState, type ReactNode } from 'react';
import { CodeBlock } from './code-block.tsx';
import { countLines, Deferred } from './deferred.tsx';
import { LongTable } from './long-table.tsx';
import './markdown.css';
import { createOutliner, dedent, sourceOf, type Block } from './outline.ts';
import { parse } from './parse.ts';
import { renderTokens } from './tokens.tsx';

/** A text of up to this many sections is rendered whole, so that its height is exact from the start. */
const EAGER_SECTIONS = 3;

/** GitHub-flavoured Markdown from any source. When `text` grows, only its last block is parsed and rendered again. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  const [outline] = useState(createOutliner);
  const { sections, definitions } = outline(text);
  return (
    <div className="markdown">
      {sections.map((blocks, index) => (
        <Section
          key={index}
          blocks={blocks}
          definitions={definitions}
          eager={sections.length <= EAGER_SECTIONS || index === sections.length - 1}
        />
      ))}
    </div>
  );
});

interface SectionProps {
  blocks: readonly Block[];
  definitions: string;
  eager: boolean;
}

const Section = memo(function Section({ blocks, definitions, eager }: SectionProps): ReactNode {
  const text = eager ? '' : blocks.map(sourceOf).join('');
  return (
    <Deferred
      stateless
      eager={eager}
      text={text}
      height={countLines(text) * 20 + Math.round(text.length / 12)}
      className="section"
    >
      {blocks.map((block, index) =>
        block.kind === 'prose' ? (
          <Prose key={index} {...block} definitions={/\](?!\()/.test(block.source) ? definitions : ''} />
        ) : (
          <InParts key={index} block={block} definitions={definitions} />
        ),
      )}
    </Deferred>
  );
});

const Prose = memo(function Prose(props: Block & { kind: 'prose'; definitions: string }): ReactNode {
  const { source, continued, start, definitions } = props;
  const tokens = parse(continued ? dedent(source, source.search(/[^ ]|$/)) : source, definitions);
  const list = tokens.find((token) => token.type === 'list');
  if (list && start !== undefined) list.start = start;
  return continued ? <div className="continued">{renderTokens(tokens)}</div> : renderTokens(tokens);
});

const InParts = memo(function InParts(props: {
  block: Block & { kind: 'code' | 'table' };
  definitions: string;
}): ReactNode {
  const { block, definitions } = props;
  if (block.kind === 'code') return <CodeBlock info={block.language} parts={block.parts} />;
  return <LongTable head={block.head} parts={block.parts} definitions={definitions} />;
});
