import { catalog } from '../messages/catalog.ts';

export const providerNotices = catalog({ en: {}, es: {} });
