import type { MarkedToken, Token } from 'marked';
import { parse } from './parse.ts';

const BLOCKS = new Set<MarkedToken['type']>(['heading', 'paragraph', 'code']);

/** The words of a Markdown text without its marks, which a screen reader would spell out. */
export function plainText(markdown: string): string {
  return wordsOf(parse(markdown)).replaceAll(/\s+/g, ' ').trim();
}

function wordsOf(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(wordsOfToken).join('');
}

function wordsOfToken(token: MarkedToken): string {
  if (token.type === 'list') return token.items.map((item) => ` ${wordsOf(item.tokens)} `).join('');
  if (token.type === 'table') {
    return [token.header, ...token.rows]
      .map((row) => `${row.map((cell) => wordsOf(cell.tokens)).join(', ')} `)
      .join('');
  }
  const inner = 'tokens' in token && token.tokens ? wordsOf(token.tokens) : 'text' in token ? token.text : ' ';
  return BLOCKS.has(token.type) ? ` ${inner} ` : inner;
}
