/** The paths are the core's, which may run on another system than this page, so each tells its own separator. */
export function pathInside(folder: string, name: string): string {
  const separator = folder.includes('\\') && !folder.startsWith('/') ? '\\' : '/';
  return folder.endsWith(separator) ? folder + name : folder + separator + name;
}

export function lastSegment(folder: string): string {
  return folder.split(/[\\/]/).findLast(Boolean) ?? folder;
}
