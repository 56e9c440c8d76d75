import { catalog } from '../messages/catalog.ts';

export const platformNotices = catalog({ en: {}, es: {} });
