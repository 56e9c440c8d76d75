/** Relevo's own slash commands. The core runs them, so they work the same in the composer and in `relevo run`. */
export const COMMANDS = ['models', 'model', 'effort', 'provider', 'capabilities', 'context'] as const;
export type CommandName = (typeof COMMANDS)[number];

/** Splits `/name argument`. A path such as `/etc/hosts` is not a command. */
export function parseSlash(text: string): { name: string; argument: string } | undefined {
  const match = /^\/([\p{L}\p{N}_:.-]+)(?:\s+|$)/u.exec(text);
  return match?.[1] ? { name: match[1], argument: text.slice(match[0].length).trim() } : undefined;
}
