/** Keeps a long text's start and end, which is where a command says what it is doing and how it went. */
export function clip(text: string, characters: number): string {
  if (text.length <= characters) return text;
  const half = characters / 2;
  return `${text.slice(0, half)}\n[… ${text.length - characters} …]\n${text.slice(-half)}`.toWellFormed();
}
