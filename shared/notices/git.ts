import { catalog } from '../messages/catalog.ts';

export const gitNotices = catalog({ en: {}, es: {} });
