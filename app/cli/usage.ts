import { helpMessages } from '#shared/messages/cli.ts';
import { language } from './language.ts';

const t = helpMessages[language];

/** The command was called wrongly. Its message is already in the user's language. */
export class UsageError extends Error {}

export function oneOf<Value extends string>(known: readonly Value[]): (text: string) => Value {
  return (text) => {
    const value = known.find((candidate) => candidate === text.toLowerCase());
    if (!value) throw new UsageError(t.notOneOf(text, known));
    return value;
  };
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new UsageError(t.notInRange(text, least, most));
  };
}

/** Commander words its errors in English only, with the names between single quotes. */
export function usageErrorOf({ code, message }: { code: string; message: string }, command: string): UsageError {
  const [first = '', second = ''] = [...message.matchAll(/'([^']*)'/g)].map(([, name]) => name);
  const suggestion = /\(Did you mean (?:one of )?(.*)\?\)/.exec(message)?.[1];
  const worded = {
    'commander.unknownCommand': t.unknownCommand(first),
    'commander.unknownOption': t.unknownOption(first),
    'commander.missingArgument': t.missing(`<${first}>`),
    'commander.missingMandatoryOptionValue': t.missing(first),
    'commander.optionMissingArgument': t.missingValue(first),
    'commander.conflictingOption': t.conflict(first, second),
    'commander.excessArguments': t.tooMany,
  }[code];
  return new UsageError(`${worded ?? message} ${suggestion ? t.didYouMean(suggestion) : t.seeHelp(command)}`);
}
