import { watch } from 'node:fs';

/**
 * Returns how to stop. A watch only makes others' changes show sooner, so the app goes on without one: editors often use
 * up all that the system allows.
 */
export function watchPath(
  path: string,
  log: (line: string) => void,
  onChange: (name: string | null) => void,
): () => void {
  const report = (error: unknown): void => log(`Watching ${path}: ${String(error)}`);
  try {
    const watcher = watch(path, { persistent: false }, (_event, name) => {
      try {
        onChange(name);
      } catch (error) {
        report(error);
      }
    }).on('error', report);
    return () => watcher.close();
  } catch (error) {
    report(error);
    return () => {};
  }
}
