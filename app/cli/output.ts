import { styleText } from 'node:util';
import { cliMessages } from '#shared/messages/cli.ts';
import { noticeText, type Notice } from '#shared/notices/notice.ts';
import { language } from './language.ts';

export const t = cliMessages[language];

export type Style = 'bold' | 'dim' | 'yellow';

/** Controls other than tab and newline, and the marks that reorder a line. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u202A-\u202E\u2066-\u2069]/gu;

/**
 * Text from a model or a repository, unable to drive the terminal. A control is shown and not dropped with its
 * sequence, since the user may be about to allow the command that holds it.
 */
export function printable(text: string, style?: Style, stream: NodeJS.WriteStream = process.stdout): string {
  const safe = text.replaceAll('\r', '').replace(UNSAFE, '\uFFFD');
  return style ? styleText(style, safe, { stream }) : safe;
}

export function worded(message: string | Notice): string {
  return typeof message === 'string' ? message : noticeText(message, language);
}

export function say(message: string | Notice = '', style?: Style): void {
  process.stdout.write(`${printable(worded(message), style)}\n`);
}

/** JSON escapes only the first 32 controls by itself. */
export function sayJson(value: unknown, indentation?: number): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(`${JSON.stringify(value, undefined, indentation).replace(UNSAFE, escape)}\n`);
}

const warned = new Set<string>();

/** Says each thing once: a file that cannot be read is a warning first, and may then be why the command fails. */
export function warn(message: string | Notice): void {
  const text = worded(message);
  if (!warned.has(text)) process.stderr.write(`${printable(text, 'yellow', process.stderr)}\n`);
  warned.add(text);
}

/** Lines with their cells in columns. */
export function columns(rows: string[][]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join('  ')
      .trimEnd(),
  );
}

export function indented(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

/** A value within a command that the user may paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** A heading, and below it the details that there are. */
export function lines(heading: string, ...details: (string | false | undefined)[]): string {
  return [heading, ...details.flatMap((detail) => (detail ? indented(detail) : []))].join('\n');
}
