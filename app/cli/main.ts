import { CommanderError } from 'commander';
import { createProgram } from './program.ts';

createProgram()
  .parseAsync()
  .catch(async (error: unknown) => {
    // Commander has printed the help or the version.
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else (await import('./failure.ts')).reportFailure(error);
  });
