import { catalog } from '../messages/catalog.ts';

export const codexNotices = catalog({ en: {}, es: {} });
