import { Command, Option } from 'commander';
import { LIMITS } from '#shared/limits.ts';
import { helpMessages } from '#shared/messages/cli.ts';
import { PERMISSION_MODES } from '#shared/turns.ts';
import { VERSION } from '../installation.ts';
import type { InitOptions } from './init.ts';
import { language } from './language.ts';
import type { ProviderOptions } from './providers.ts';
import type { RowOptions } from './roles.ts';
import type { RunOptions } from './run/options.ts';
import { oneOf, usageErrorOf, wholeNumber } from './usage.ts';

const t = helpMessages[language];
const word = (english: string): string => t.words[english] ?? english;
const tokens = wholeNumber(1, LIMITS.contextWindowTokens);

/** Each action imports its own code, so that `relevo --help` loads none of the core. */
export function createProgram(): Command {
  const program = new Command('relevo')
    .description(t.relevo)
    .option('-C <dir>', t.folder)
    .version(VERSION, '-V, --version', t.version)
    .helpOption('-h, --help', t.help)
    .configureHelp({
      showGlobalOptions: true,
      styleTitle: word,
      styleOptionText: word,
      styleSubcommandText: word,
      styleArgumentText: word,
    })
    .configureOutput({ outputError: () => {} });
  const folder = (): string => program.opts<{ C?: string }>().C ?? '.';

  addProjectCommands(program, folder);
  addRun(program, folder);
  addProfiles(program.command('profiles').description(t.profiles), folder);
  addProviders(program.command('providers').description(t.providers));
  program
    .command('serve')
    .description(t.serve)
    .option('--port <n>', t.port, wholeNumber(0, 65_535))
    .action(async ({ port }: { port?: number }) => (await import('./serve.ts')).serve({ port }));
  program
    .command('doctor')
    .description(t.doctor)
    .action(async () => (await import('./doctor.ts')).doctor(folder()));
  program.helpCommand('help [command]', t.helpCommand).action(async () => (await import('./open.ts')).open(language));
  wordErrors(program, 'relevo');
  return program;
}

function addProjectCommands(program: Command, folder: () => string): void {
  program
    .command('init')
    .description(t.init)
    .option('--team <id>', t.team)
    .option('--agent <agent>', t.projectAgent)
    .option('--trust', t.trust)
    .action(async (options: InitOptions) => (await import('./init.ts')).init(folder(), options));
  const roles = program
    .command('roles')
    .description(t.roles)
    .option('--json', t.rolesJson)
    .action(async (options: { json?: boolean }) => (await import('./roles.ts')).showRoles(folder(), options));
  roles
    .command('set <role>')
    .description(t.rolesSet)
    .option('--agent <agent>', t.roleAgent)
    .option('--model <model>', t.roleModel)
    .option('--effort <effort>', t.roleEffort)
    .action(async (role: string, options: RowOptions) =>
      (await import('./roles.ts')).setRole(folder(), role, { ...roles.opts(), ...options }),
    );
}

function addRun(program: Command, folder: () => string): void {
  program
    .command('run')
    .description(t.run)
    .argument('[message...]', t.message)
    .addOption(new Option('--continue', t.continue).conflicts('chat'))
    .option('--chat <id>', t.chat)
    .option('--role <role>', t.role)
    .option('--yes', t.yes)
    .option('--permissions <mode>', t.permissions, oneOf(PERMISSION_MODES))
    .option('--json', t.runJson)
    .option('--name <title>', t.name)
    .option('--provider <agent>', t.provider)
    .option('--model <model>', t.model)
    .option('--effort <effort>', t.effort)
    .addOption(new Option('--base-url <url>', t.baseUrl).conflicts('provider'))
    .option('--providers-config <file>', t.providersConfig)
    .option('--context-window <tokens>', t.contextWindow, tokens)
    .option('--thinking <on|off>', t.thinking, oneOf(['on', 'off']))
    .action(async (words: string[], options: RunOptions) =>
      (await import('./run/run.ts')).run(folder(), words, options),
    );
}

function addProfiles(profiles: Command, folder: () => string): void {
  const load = (): Promise<typeof import('./profiles.ts')> => import('./profiles.ts');
  const command = (usage: string, description: string): Command => profiles.command(usage).description(description);
  command('list', t.profilesList).action(async () => (await load()).listProfiles(folder()));
  command('use <name>', t.profilesUse).action(async (name: string) => (await load()).useProfile(folder(), name));
  command('off', t.profilesOff).action(async () => (await load()).useProfile(folder(), null));
  command('pin <name>', t.profilesPin).action(async (name: string) => (await load()).pinProfile(folder(), name));
  command('unpin', t.profilesUnpin).action(async () => (await load()).pinProfile(folder(), null));
  command('import <file>', t.profilesImport)
    .option('--name <name>', t.profileName)
    .action(async (file: string, { name }: { name?: string }) => (await load()).importProfiles(file, name));
  command('export <name>', t.profilesExport).action(async (name: string) => (await load()).exportProfile(name));
  profiles.helpCommand(false);
}

function addProviders(providers: Command): void {
  const load = (): Promise<typeof import('./providers.ts')> => import('./providers.ts');
  const command = (usage: string, description: string): Command => providers.command(usage).description(description);
  command('list', t.providersList).action(async () => (await load()).listProviders());
  command('add <name>', t.providersAdd)
    .requiredOption('--base-url <url>', t.providerUrl)
    .option('--model <model>', t.providerModel)
    .option('--key-env <variable>', t.keyEnv)
    .option('--context-window <tokens>', t.contextWindow, tokens)
    .option('--thinking <on|off>', t.thinking, oneOf(['on', 'off']))
    .action(async (name: string, options: ProviderOptions) => (await load()).addProvider(name, options));
  command('remove <name>', t.providersRemove).action(async (name: string) => (await load()).removeProvider(name));
  command('codex <own|default>', t.providersCodex).action(async (choice: string) =>
    (await load()).chooseCodexProvider(oneOf(['own', 'default'])(choice)),
  );
  providers.helpCommand(false);
}

function wordErrors(command: Command, path: string): void {
  command.exitOverride((error) => {
    if (error.exitCode === 0 || error.code === 'commander.help') throw error;
    // A command with both an action and subcommands takes a mistyped subcommand for an argument.
    const isMistyped = error.code === 'commander.excessArguments' && command.commands.length > 0;
    const mistyped = { code: 'commander.unknownCommand', message: `'${command.args[0]}'` };
    throw usageErrorOf(isMistyped ? mistyped : error, path);
  });
  for (const subcommand of command.commands) wordErrors(subcommand, `${path} ${subcommand.name()}`);
}
