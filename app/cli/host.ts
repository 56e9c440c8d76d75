import type { Host } from '../host.ts';
import { installation } from '../installation.ts';

export function commandHost(): Host {
  return { ...installation(), loadSettingsStore };
}

export const loadSettingsStore: Host['loadSettingsStore'] = async () => {
  const { default: Conf } = await import('conf');
  return (options) => new Conf(options);
};
