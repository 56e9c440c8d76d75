import { languageOf, type Catalog, type Language } from '#shared/messages/catalog.ts';
import { noticeText, type Notice } from '#shared/notices/notice.ts';
import { appStore } from './app-store.ts';

/** For code outside React. */
export function currentLanguage(): Language {
  return appStore.getState().app?.preferences.language ?? languageOf(navigator.language);
}

export function useLanguage(): Language {
  return appStore(currentLanguage);
}

export function useMessages<Messages>(catalog: Catalog<Messages>): Messages {
  return catalog[useLanguage()];
}

export function useNoticeText(): (notice: Notice) => string {
  const language = useLanguage();
  return (notice) => noticeText(notice, language);
}
