/** Programs that only read, each with the options that would make it write or run something else. */
const READERS = new Map<string, RegExp | undefined>([
  ...['cat', 'cd', 'cut', 'diff', 'du', 'echo', 'grep', 'head', 'ls', 'nl', 'pwd', 'stat', 'tail', 'wc', 'which'].map(
    (program) => [program, undefined] as const,
  ),
  ['find', /^-(exec|ok|delete|fprint|fls)/],
  ['rg', /^(--pre|--hostname-bin|--search-zip|-[a-zA-Z]*z)/],
  ['sort', /^(--o|--co|-[a-zA-Z]*o)/],
  ['tree', /^-[a-zA-Z]*[oR]/],
]);
const GIT_READERS = new Set(['blame', 'diff', 'grep', 'log', 'ls-files', 'rev-parse', 'show', 'status']);
/** Git accepts any unambiguous prefix of an option. */
const GIT_WRITERS = /^(--(ou|op|ext|textc)|-[^-]*O)/;

/** Plain or quoted, with nothing that a shell would expand into a command. */
const WORD = /(?:[\p{L}\p{M}\p{N}_@%+=:,./~^*-]|'[^']*'|"(?:[^"$`\\]|\\[|.()bsw])*")+/uy;
const SEPARATOR = /&&|\|\||[|;]/y;
const HARMLESS_REDIRECTION = /2>(?:&1|\/dev\/null)(?=[\s|;]|&&|$)/y;
const SPACE = /[ \t]+/y;

/** True only when a command surely changes nothing. Whatever this cannot read counts as a write. */
export function isReadOnlyCommand(command: string): boolean {
  return splitCommands(command.trim())?.every(onlyReads) ?? false;
}

function onlyReads([program = '', ...args]: string[]): boolean {
  if (/^(\/usr)?(\/bin\/)?(ba|z)?sh$/.test(program)) {
    return args.length === 2 && /^-l?c$/.test(args[0] ?? '') && isReadOnlyCommand(args[1] ?? '');
  }
  if (program === 'git') return GIT_READERS.has(args[0] ?? '') && !args.some((arg) => GIT_WRITERS.test(arg));
  if (program === 'sed') {
    return args[0] === '-n' && /^\d+(,\d+)?p$/.test(args[1] ?? '') && !args.slice(2).some((arg) => arg.startsWith('-'));
  }
  return READERS.has(program) && !args.some((arg) => READERS.get(program)?.test(arg));
}

function splitCommands(text: string): string[][] | undefined {
  const commands: string[][] = [[]];
  let at = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  while (at < text.length) {
    if (take(SPACE) ?? take(HARMLESS_REDIRECTION)) continue;
    if (take(SEPARATOR)) {
      commands.push([]);
      continue;
    }
    const word = take(WORD);
    if (word === undefined) return undefined;
    const quotes = /'([^']*)'|"([^"]*)"/g;
    // A pattern that can match a file called `-delete` hands the program that option.
    const mayBecomeOption = /^[-*]/.test(word.replace(quotes, '$1$2')) && word.replace(quotes, '').includes('*');
    const [program] = commands.at(-1) ?? [];
    if (mayBecomeOption && !(program && READERS.has(program) && !READERS.get(program))) return undefined;
    commands.at(-1)?.push(word.replace(quotes, '$1$2'));
  }
  return commands;
}
