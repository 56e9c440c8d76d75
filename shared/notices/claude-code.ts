import { catalog } from '../messages/catalog.ts';

export const claudeCodeNotices = catalog({ en: {}, es: {} });
