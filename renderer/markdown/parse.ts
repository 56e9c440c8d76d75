import { Lexer, type MarkedToken, type Token, type TokensList } from 'marked';

const DEEPEST = 40;

/** Short rows are padded with cells, so a few kilobytes under a header this wide could become millions. */
const TOO_MANY_COLUMNS = /^(?:[ \t:>-]*\|){64}/m;

/** A model that is stuck may repeat `>` or `*` for pages. What nests too deep stays text, and overflows no stack. */
class BoundedLexer extends Lexer {
  #depth = 0;

  override blockTokens(source: string, tokens?: Token[], clipped?: boolean): Token[];
  override blockTokens(source: string, tokens?: TokensList, clipped?: boolean): TokensList;
  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean): Token[] {
    return this.#descend(source, tokens, () => super.blockTokens(source, tokens, clipped));
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    return this.#descend(source, tokens, () => super.inlineTokens(source, tokens));
  }

  #descend(source: string, tokens: Token[], lex: () => Token[]): Token[] {
    if (this.#depth >= DEEPEST || (this.#depth === 0 && TOO_MANY_COLUMNS.test(source))) {
      tokens.push({ type: 'text', raw: source, text: source });
      return tokens;
    }
    this.#depth++;
    try {
      return lex();
    } finally {
      this.#depth--;
    }
  }
}

/** @param definitions The `[label]: address` lines from elsewhere in the text. */
export function parse(source: string, definitions = ''): MarkedToken[] {
  return new BoundedLexer({ gfm: true }).lex(`${definitions}\n${source}`) as MarkedToken[];
}
