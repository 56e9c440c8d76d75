import type { Options } from 'conf';
import { dialog, safeStorage, type BrowserWindow } from 'electron';
import Store from 'electron-store';
import type { Host } from '#app/host.ts';
import { installation } from '#app/installation.ts';

export function desktopHost(window: BrowserWindow): Host {
  return {
    ...installation(),
    loadSettingsStore: async () => openStore,
    desktop: {
      async pickFolder() {
        const { filePaths } = await dialog.showOpenDialog(window, { properties: ['openDirectory', 'createDirectory'] });
        return filePaths[0];
      },
      keychain() {
        if (!hasKeychain()) return undefined;
        return {
          encrypt: (text) => safeStorage.encryptString(text).toString('base64'),
          decrypt: (sealed) => safeStorage.decryptString(Buffer.from(sealed, 'base64')),
        };
      },
    },
  };
}

/** electron-store calls `name` what conf calls `configName`. */
function openStore({ configName = 'config', ...options }: Options<Record<string, unknown>>): Store {
  return new Store({ ...options, name: configName });
}

function hasKeychain(): boolean {
  // The other systems always have one, and on macOS merely asking makes it prompt the user.
  if (process.platform !== 'linux') return true;
  // Without a keyring, Chromium encrypts with a password that is written in its source.
  return safeStorage.isEncryptionAvailable() && safeStorage.getSelectedStorageBackend() !== 'basic_text';
}
