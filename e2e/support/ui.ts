import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';

export function button(scope: Page | Locator, name: string): Locator {
  return scope.getByRole('button', { name, exact: true });
}

export function select(page: Page, label: string): Locator {
  return page.getByRole('combobox', { name: label, exact: true });
}

/** An option's name starts with its label, and may go on with a hint. */
export async function choose(page: Page, label: string, option: string): Promise<void> {
  await select(page, label).click();
  const name = new RegExp(`^${option.replace(/[.()]/g, '\\$&')}( |$)`);
  await page.getByRole('listbox', { name: label }).getByRole('option', { name }).first().click();
}

export function composer(page: Page): Locator {
  return page.getByRole('textbox', { name: 'Mensaje' });
}

export function transcript(page: Page): Locator {
  return page.getByRole('log', { name: 'Conversación' });
}

export async function send(page: Page, text: string): Promise<void> {
  await composer(page).fill(text);
  await composer(page).press('Enter');
}

/** Runs one of the palette's actions. */
export async function runAction(page: Page, action: string): Promise<void> {
  await composer(page).press('ControlOrMeta+k');
  await page.getByRole('option', { name: action }).click();
}

export async function importFile(page: Page, name: string, text: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Importar…').click()]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

/** The text of the file that pressing this button saves. */
export async function downloaded(page: Page, name: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFile(await download.path(), 'utf8');
}
