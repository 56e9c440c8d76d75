import { appStore } from '../state/app-store.ts';
import { currentLanguage } from '../state/language.ts';

export function followAppearance(): void {
  const apply = (): void => {
    document.documentElement.lang = currentLanguage();
    document.documentElement.dataset.theme = appStore.getState().app?.preferences.theme ?? 'system';
  };
  apply();
  appStore.subscribe(({ app }, previous) => {
    if (app?.preferences !== previous.app?.preferences) apply();
  });
}
