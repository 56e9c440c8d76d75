export const LANGUAGES = ['en', 'es'] as const;
export type Language = (typeof LANGUAGES)[number];

export type Catalog<Messages> = Readonly<Record<Language, Messages>>;

/**
 * One feature's text in both languages. A message with values is a function, so the compiler checks that Spanish has
 * every key and that every caller passes every value.
 */
export function catalog<Messages>(messages: { en: Messages; es: NoInfer<Messages> }): Catalog<Messages> {
  return messages;
}

/** The language for a locale such as `es-MX` or `es_ES.UTF-8`. */
export function languageOf(locale: string | undefined): Language {
  return /^es(?![a-z])/i.test(locale ?? '') ? 'es' : 'en';
}
