import * as fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, it, vi } from 'vitest';
import { Markdown } from './markdown.tsx';
import { createOutliner, sourceOf } from './outline.ts';
import { parse } from './parse.ts';
import { renderTokens } from './tokens.tsx';

// Both need a window when they load.
vi.mock('../connection/api.ts', () => ({}));
vi.mock('../connection/watch.ts', () => ({}));

const outline = (text) => createOutliner()(text);
const html = (text) => renderToStaticMarkup(createElement(Markdown, { text }));
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

const BLOCKS = [
  '# Título',
  'Setext\n---',
  'A **bold** line with `code`,\na [link](https://example.com) and [a reference][ref].',
  '- one\n- two\n  - nested',
  '1. first\n\n2. second\n\n   more of it',
  '1. run:\n   ```sh\n   npm test\n\n   # not a heading\n   ```\n2. done',
  '* ```\n  inline fence\n  ```',
  '- [x] done\n- [ ] not yet',
  '```ts\nconst a = 1;\n\n# still code\n```',
  '````md\n```\ninner\n```\n````',
  '~~~\ntildes\n~~~',
  '| a | b |\n|---|--:|\n| 1 | 😀 |',
  '> quoted\n>\n> ```\n> code\n> ```',
  '---',
  '[ref]: https://example.com/ref',
];
const LONG = {
  code: `\`\`\`ts\n${lines(900, (n) => `const value${n} = ${n};`)}\n\`\`\``,
  'code in a list item': `1. run:\n   \`\`\`sh\n${lines(900, (n) => `   echo value${n}`)}\n   \`\`\``,
  table: `| a | b |\n|---|---|\n${lines(900, (n) => `| value${n} | ${n} |`)}`,
  list: lines(900, (n) => `1. value${n} item`),
  'nested list': `- top\n${lines(900, (n) => `  - value${n} item`)}`,
  quote: lines(900, (n) => `> value${n} quoted`),
  line: lines(900, (n) => `value${n} and more words`).replaceAll('\n', ' '),
};

describe('streaming', () => {
  it('gives the same outline in any pieces as for the whole text, and never revisits a finished section', async () => {
    const piece = fc.oneof(
      { weight: 12, arbitrary: fc.constantFrom(...BLOCKS) },
      { weight: 1, arbitrary: fc.constantFrom(...Object.values(LONG)) },
      { weight: 4, arbitrary: fc.string({ unit: fc.constantFrom(...'`~|-*>#1. \n\ra'.split('')) }) },
    );
    const document = fc
      .array(fc.tuple(piece, fc.constantFrom('\n', '\n\n', '\r\n\r\n', '')))
      .map((pieces) => pieces.flat().join(''));
    const sizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 900 })), {
      minLength: 1,
    });
    await fc.assert(
      fc.property(document, sizes, (text, steps) => {
        const streamed = createOutliner();
        let settled = [];
        for (let end = 0, step = 0; end < text.length; end += steps[step++ % steps.length]) {
          const { sections } = streamed(text.slice(0, end));
          if (settled.some((section, index) => sections[index] !== section)) return false;
          settled = sections.slice(0, -2);
        }
        expect(streamed(text)).toEqual(outline(text));
        return true;
      }),
      { seed: 7, numRuns: 150 },
    );
  });

  it('renders block by block what one parse of the whole text renders', async () => {
    const withoutFrames = (markup) => markup.replace(/<\/?div[^>]*>/g, '');
    await fc.assert(
      fc.property(fc.array(fc.constantFrom(...BLOCKS), { maxLength: 25 }), (blocks) => {
        const text = blocks.join('\n\n');
        expect(withoutFrames(html(text))).toBe(withoutFrames(renderToStaticMarkup(renderTokens(parse(text, '')))));
      }),
      { seed: 7, numRuns: 200 },
    );
  });

  it('starts again when the text is replaced', () => {
    const streamed = createOutliner();
    streamed('```\nfirst attempt\n');
    expect(streamed('Second\n\nattempt')).toEqual(outline('Second\n\nattempt'));
  });
});

describe('a very long block', () => {
  it.each(Object.entries(LONG))('is cut into small parts that lose nothing: %s', (_name, text) => {
    const blocks = outline(text).sections.flat();
    const parts = blocks.flatMap((block) => block.parts ?? block.source);
    expect(Math.max(...parts.map((part) => part.length))).toBeLessThanOrEqual(12_000);
    expect(parts.length).toBeGreaterThan(1);
    expect(
      blocks
        .map(sourceOf)
        .join('')
        .match(/value\d+/g),
    ).toEqual(text.match(/value\d+/g));
  });

  it('keeps a list’s numbering across its parts', () => {
    const text = lines(300, (n) => `1. item ${n + 1} of many`);
    const [, start, item] = /<ol start="(\d{2,})"[^>]*><li>item (\d+)/.exec(html(text));
    expect(start).toBe(item);
  });
});

describe('text from a model', () => {
  it('stays text where it is HTML', () => {
    expect(html('<script>alert(1)</script>\n\nHi <img src=x onerror=alert(1)>')).not.toMatch(/<(script|img)/);
  });

  it('links only to the web and to mail, and loads no image', () => {
    const markup = html(
      '[a](javascript:alert(1)) [b](file:///etc/passwd) [c](//example.com) [d](mailto:a@example.com) ![e](https://example.com/e.png)',
    );
    expect([...markup.matchAll(/(?:href|src)="([^"]*)"/g)].map((match) => match[0])).toEqual([
      'href="mailto:a@example.com"',
      'href="https://example.com/e.png"',
    ]);
  });

  it.each([
    ['quotes', '>'.repeat(5000)],
    ['lists', '- '.repeat(2500)],
    ['emphasis', '*'.repeat(2500)],
    ['columns', `${'|a'.repeat(700)}\n${'|-'.repeat(700)}\n${'|\n'.repeat(1000)}`],
  ])('stays small and readable with runaway %s', (_name, runaway) => {
    const markup = html(`${runaway}word${'*'.repeat(2500)}`);
    expect(markup).toContain('word');
    expect(markup.match(/</g).length).toBeLessThan(500);
  });

  it('reads the same with a BOM and CRLF', () => {
    const text = BLOCKS.join('\n\n');
    expect(html(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toBe(html(text));
  });
});
