const READERS =
  /^(?:cat|cd|cut|du|echo|find|grep|head|ls|pwd|rg|stat|tail|wc|git (?:blame|diff|grep|log|ls-files|show|status))(?: |$)/;

/** Options with which one of those writes a file or runs a program. Git accepts any unambiguous prefix of its own. */
const WRITING_OPTION = /^(?:-(?:delete|exec|ok|fls|fprint)|--(?:ou|op|pre(?:=|$)|hostname-bin|ext)|-[^-]*O)/;

/** Plain text, quotes with nothing to expand in them, separators, and the usual silencing of errors. */
const TOKEN =
  /2>\/dev\/null(?=[ ;|]|$)|2>&1(?=[ ;|]|$)|&&|\|\|?|;|(?:[\p{L}\p{N}_./:=,@%+~^*-]|'[^'\n]*'|"(?:[^"$`\\\n]|\\[|.()bsw])*")+| +/guy;

/**
 * Whether a shell command plainly only reads. Claude Code searches through its shell, so a role that may not write
 * would otherwise ask for every `grep`. This allows nothing: Claude Code's own rules still judge what passes.
 */
export function onlyReads(command: string): boolean {
  const tokens = command.match(TOKEN) ?? [];
  if (tokens.join('') !== command) return false;
  const commands: string[][] = [[]];
  for (const token of tokens) {
    if (/^[&|;]/.test(token)) commands.push([]);
    else if (token.trim()) commands.at(-1)?.push(token.replaceAll(/['"]/g, ''));
  }
  return commands.every((words) => READERS.test(words.join(' ')) && !words.some((word) => WRITING_OPTION.test(word)));
}
