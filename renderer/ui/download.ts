import type { TextFile } from '#shared/contract/procedure.ts';

/** In the desktop window this opens the native save dialog. */
export function download({ name, text }: TextFile): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
