import { relative, sep } from 'node:path';
import { Signal } from '../signal.ts';

/**
 * Says when something changes under some paths of a folder, which need not exist yet. Nothing else in the folder is
 * watched or walked. It also fires once when the watch is in place, to cover what changed before that.
 */
export function watchWithin(folder: string, paths: string[], until: AbortSignal, log: (line: string) => void): Signal {
  const changed = new Signal();
  const ignored = (path: string): boolean => {
    const from = relative(folder, path).replaceAll(sep, '/');
    return from !== '' && !paths.some((wanted) => `${wanted}/`.startsWith(`${from}/`) || from.startsWith(`${wanted}/`));
  };
  void import('chokidar').then(({ watch }) => {
    if (until.aborted) return;
    let settling: NodeJS.Timeout | undefined;
    // chokidar drops a change that follows another within 50 ms, so the reader looks once more after that.
    const announce = (): void => {
      changed.emit();
      clearTimeout(settling);
      settling = setTimeout(() => changed.emit(), 80);
    };
    const watcher = watch(folder, { ignored, ignoreInitial: true, followSymlinks: false, depth: 3 })
      .on('all', announce)
      .on('ready', announce)
      .on('error', (error) => log(String(error)));
    until.addEventListener('abort', () => {
      clearTimeout(settling);
      void watcher.close();
    });
  });
  return changed;
}
