import Conf from 'conf';
import type { Host } from '../host.ts';
import { installation } from '../installation.ts';

export function commandHost(): Host {
  return { ...installation(), openSettings: (options) => new Conf(options) };
}
