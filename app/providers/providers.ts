import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { CLAUDE, CODEX } from '#shared/agents.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { ROUTE_PREFIXES } from '#shared/profiles.ts';
import { providerSchema, type Provider, type ProviderView } from '#shared/providers.ts';
import { own } from '#shared/routing/route.ts';
import { normalizeBaseUrl } from '../agents/local/base-url.ts';
import type { Host } from '../host.ts';
import { SettingsFile } from '../storage/settings-file.ts';

/** A name is a route's prefix and a value of `--agent`, so it cannot be one that means something else there. */
const RESERVED = new Set([CLAUDE, 'claude code', CODEX, ...ROUTE_PREFIXES.values(), 'openai', 'project']);
const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,39}$/u;

const isFreeName = (name: string): boolean => NAME.test(name) && !RESERVED.has(name.toLowerCase());
const sameName = (a: string, b: string): boolean => a.localeCompare(b, 'en', { sensitivity: 'accent' }) === 0;

const fileSchema = z.object({
  providers: z
    .array(
      z.strictObject({ ...providerSchema.shape, name: z.string().trim().refine(isFreeName, 'Reserved or not a name') }),
    )
    .default([]),
});
/** A key is bound to the URL that it was given for, so that editing the providers file cannot send it elsewhere. */
const keysSchema = z.object({
  keys: z.record(z.string(), z.object({ baseUrl: z.string(), sealed: z.string() })).default({}),
});

export class Providers {
  readonly file: SettingsFile<z.infer<typeof fileSchema>>;
  readonly keys: SettingsFile<z.infer<typeof keysSchema>>;
  readonly #host: Host;

  constructor(home: string, host: Host) {
    const chosenFile = host.overrides?.providersFile;
    if (chosenFile && !existsSync(chosenFile)) throw new NoticeError({ code: 'fileMissing', file: chosenFile });
    this.file = new SettingsFile(chosenFile ?? join(home, 'providers.json'), fileSchema);
    this.keys = new SettingsFile(join(home, 'keys.json'), keysSchema);
    this.#host = host;
  }

  list(): Provider[] {
    const { provider: extra, thinking } = this.#host.overrides ?? {};
    const saved = this.file.value.providers.filter(({ name }) => name !== extra?.name);
    const all = extra ? [...saved, extra] : saved;
    return thinking === undefined ? all : all.map((provider) => ({ ...provider, thinking }));
  }

  views(): ProviderView[] {
    return this.list().map((provider) => ({ ...provider, hasStoredKey: this.#sealedKey(provider) !== undefined }));
  }

  storedKey(provider: Provider): string | undefined {
    const sealed = this.#sealedKey(provider);
    return sealed && this.#host.desktop?.keychain()?.decrypt(sealed);
  }

  /** @param key `null` drops the stored key, and undefined keeps it unless the server has changed. */
  save(given: Provider, key: string | null | undefined, replaces: string | undefined): void {
    const provider = { ...given, name: given.name.trim(), baseUrl: normalizeBaseUrl(given.baseUrl) };
    if (!isFreeName(provider.name)) throw new NoticeError({ code: 'providerNameInvalid', name: provider.name });
    const previous = replaces === undefined ? undefined : this.#find(replaces);
    const sameServer = previous && URL.parse(previous.baseUrl)?.origin === new URL(provider.baseUrl).origin;
    const sealed = key ? this.#seal(key) : key === undefined && sameServer ? this.#sealedKey(previous) : undefined;
    this.file.update(({ providers }) => {
      const index = providers.findIndex(({ name }) => name === previous?.name);
      if (providers.some(({ name }, at) => at !== index && sameName(name, provider.name))) {
        throw new NoticeError({ code: 'nameTaken', name: provider.name });
      }
      return { providers: index === -1 ? [...providers, provider] : providers.with(index, provider) };
    });
    if (previous) this.#forgetKey(previous.name);
    if (!sealed) return;
    this.keys.update(({ keys }) => ({ keys: { ...keys, [provider.name]: { baseUrl: provider.baseUrl, sealed } } }));
  }

  remove(name: string): void {
    const found = this.#find(name).name;
    this.file.update(({ providers }) => ({ providers: providers.filter((provider) => provider.name !== found) }));
    this.#forgetKey(found);
  }

  #find(name: string): Provider {
    if (this.file.problem) throw new NoticeError(this.file.problem);
    const { providers } = this.file.value;
    const provider = providers.find((candidate) => sameName(candidate.name, name));
    if (!provider) throw new NoticeError({ code: 'unknownName', name, known: providers.map((known) => known.name) });
    return provider;
  }

  #sealedKey({ name, baseUrl }: Provider): string | undefined {
    const stored = own(this.keys.value.keys, name);
    return stored?.baseUrl === baseUrl ? stored.sealed : undefined;
  }

  #seal(key: string): string {
    const keychain = this.#host.desktop?.keychain();
    if (!keychain) throw new NoticeError({ code: 'noKeychain' });
    return keychain.encrypt(key.trim());
  }

  #forgetKey(name: string): void {
    if (!own(this.keys.value.keys, name)) return;
    this.keys.update(({ keys: { [name]: _forgotten, ...keys } }) => ({ keys }));
  }
}
