/** The languages that are highlighted, each with the other names and file extensions that mean it. */
const ALIASES = {
  c: 'h',
  cpp: 'c++ cc cxx hpp',
  csharp: 'c# cs',
  css: '',
  dart: '',
  diff: 'patch',
  docker: 'dockerfile',
  go: 'golang',
  html: 'htm vue svelte',
  ini: 'cfg conf env properties',
  java: '',
  json: 'jsonc json5 jsonl',
  kotlin: 'kt kts',
  lua: '',
  make: 'makefile mk',
  markdown: 'md mdx',
  php: '',
  powershell: 'ps1 pwsh',
  python: 'py',
  ruby: 'rb',
  rust: 'rs',
  scss: '',
  shellscript: 'sh bash zsh shell console',
  sql: '',
  swift: '',
  toml: '',
  tsx: 'jsx js javascript mjs cjs',
  typescript: 'ts mts cts',
  xml: 'svg',
  yaml: 'yml',
};

export type CodeLanguage = keyof typeof ALIASES;

const BY_NAME = new Map(
  Object.entries(ALIASES).flatMap(([language, aliases]) =>
    [language, ...aliases.split(' ')].map((name) => [name, language as CodeLanguage] as const),
  ),
);

/** For a name such as `ts`, or for a file’s path. */
export function codeLanguage(nameOrPath: string): CodeLanguage | undefined {
  const name = nameOrPath.split(/[./\\]/).at(-1);
  return name ? BY_NAME.get(name.toLowerCase()) : undefined;
}
