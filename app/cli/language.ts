import { languageOf } from '#shared/messages/catalog.ts';

export const language = languageOf(process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG);
