import { createCssVariablesTheme, createHighlighterCoreSync, type GrammarState, type LanguageInput } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import type { CodeLanguage } from './languages.ts';

/** `kind` is a class in markdown.css, such as `token-keyword`. */
export type Line = { text: string; kind?: string }[];

/** More whole lines of a block, which follow its earlier ones unless `first`. Without `lines`, the block is gone. */
export interface HighlightRequest {
  block: number;
  lines?: { language: CodeLanguage; text: string; first: boolean };
}

export interface HighlightResponse {
  block: number;
  lines: Line[];
}

const GRAMMARS: Record<CodeLanguage, LanguageInput> = {
  c: () => import('shiki/langs/c.mjs'),
  cpp: () => import('shiki/langs/cpp.mjs'),
  csharp: () => import('shiki/langs/csharp.mjs'),
  css: () => import('shiki/langs/css.mjs'),
  dart: () => import('shiki/langs/dart.mjs'),
  diff: () => import('shiki/langs/diff.mjs'),
  docker: () => import('shiki/langs/docker.mjs'),
  go: () => import('shiki/langs/go.mjs'),
  html: () => import('shiki/langs/html.mjs'),
  ini: () => import('shiki/langs/ini.mjs'),
  java: () => import('shiki/langs/java.mjs'),
  json: () => import('shiki/langs/json.mjs'),
  kotlin: () => import('shiki/langs/kotlin.mjs'),
  lua: () => import('shiki/langs/lua.mjs'),
  make: () => import('shiki/langs/make.mjs'),
  markdown: () => import('shiki/langs/markdown.mjs'),
  php: () => import('shiki/langs/php.mjs'),
  powershell: () => import('shiki/langs/powershell.mjs'),
  python: () => import('shiki/langs/python.mjs'),
  ruby: () => import('shiki/langs/ruby.mjs'),
  rust: () => import('shiki/langs/rust.mjs'),
  scss: () => import('shiki/langs/scss.mjs'),
  shellscript: () => import('shiki/langs/shellscript.mjs'),
  sql: () => import('shiki/langs/sql.mjs'),
  swift: () => import('shiki/langs/swift.mjs'),
  toml: () => import('shiki/langs/toml.mjs'),
  tsx: () => import('shiki/langs/tsx.mjs'),
  typescript: () => import('shiki/langs/typescript.mjs'),
  xml: () => import('shiki/langs/xml.mjs'),
  yaml: () => import('shiki/langs/yaml.mjs'),
};

/** Its colours are only names, which markdown.css ties to the theme: one pass serves light and dark. */
const theme = createCssVariablesTheme({ name: 'relevo' });
const engine = createJavaScriptRegexEngine({ forgiving: true });
const highlighter = createHighlighterCoreSync({ themes: [theme], langs: [], engine });
const blocks = new Map<number, { state?: GrammarState }>();

async function highlight({ block, lines }: HighlightRequest): Promise<void> {
  if (!lines) {
    blocks.delete(block);
    return;
  }
  const progress = (lines.first ? undefined : blocks.get(block)) ?? {};
  blocks.set(block, progress);
  if (!highlighter.getLoadedLanguages().includes(lines.language)) {
    await highlighter.loadLanguage(GRAMMARS[lines.language]);
  }
  if (blocks.get(block) !== progress) return;
  const { tokens, grammarState } = highlighter.codeToTokens(lines.text.slice(0, -1), {
    lang: lines.language,
    theme: 'relevo',
    grammarState: progress.state,
    tokenizeMaxLineLength: 1000,
    // The first lines also pay for compiling the grammar, and a limit would leave them half coloured.
    tokenizeTimeLimit: 0,
  });
  progress.state = grammarState;
  const response: HighlightResponse = {
    block,
    lines: tokens.map((line) =>
      line.map(({ content, color }) => ({ text: content, kind: /token-[a-z-]+/.exec(color ?? '')?.[0] })),
    ),
  };
  postMessage(response);
}

addEventListener('message', (event: MessageEvent<HighlightRequest>) => void highlight(event.data));
