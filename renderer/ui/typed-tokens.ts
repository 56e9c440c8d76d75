/**
 * Reads `32768`, and the same with either language's thousands separator. Anything else that is not blank is `NaN`:
 * `1.5` must not become 15.
 */
export function tokensOf(typed: string): number | undefined {
  const text = typed.trim();
  if (!text) return undefined;
  return /^[1-9](\d{0,14}|\d{0,2}([.,\s]\d{3}){1,4})$/.test(text) ? Number(text.replaceAll(/\D/g, '')) : NaN;
}
