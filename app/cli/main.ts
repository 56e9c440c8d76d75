import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { languageOf } from '#shared/messages/catalog.ts';
import { VERSION } from '../installation.ts';

// Each command imports its own code, so that `relevo --help` loads none of the core.
const language = languageOf(process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG);
const program = new Command('relevo').version(VERSION).exitOverride();

program.description('Open the app.').action(async () => (await import('./open.ts')).open(language));

program
  .command('serve')
  .description('Serve the app on 127.0.0.1, and print its address.')
  .option('--port <number>', 'the port to listen on (default: a free one)', parsePort)
  .action(async ({ port }: { port?: number }) => (await import('./serve.ts')).serve({ port }));

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}

program.parseAsync().catch(async (error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  const { noticeOf, noticeText } = await import('#shared/notices/notice.ts');
  console.error(noticeText(noticeOf(error), language));
  process.exitCode = 1;
});
