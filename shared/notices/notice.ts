import type { Language } from '../messages/catalog.ts';
import { agentNotices } from './agents.ts';
import { chatNotices } from './chat.ts';
import { claudeCodeNotices } from './claude-code.ts';
import { codexNotices } from './codex.ts';
import { commandNotices } from './commands.ts';
import { fileNotices } from './files.ts';
import { gitNotices } from './git.ts';
import { platformNotices } from './platform.ts';
import { profileNotices } from './profiles.ts';
import { projectNotices } from './projects.ts';
import { providerNotices } from './providers.ts';
import { routingNotices } from './routing.ts';

// oxlint-disable-next-line typescript/explicit-function-return-type -- `Notice` is derived from what this returns.
const inLanguage = (language: Language) => ({
  ...agentNotices[language],
  ...chatNotices[language],
  ...claudeCodeNotices[language],
  ...codexNotices[language],
  ...commandNotices[language],
  ...fileNotices[language],
  ...gitNotices[language],
  ...platformNotices[language],
  ...profileNotices[language],
  ...projectNotices[language],
  ...providerNotices[language],
  ...routingNotices[language],
  unexpected: (p: { detail: string }) => p.detail,
});
const notices = { en: inLanguage('en'), es: inLanguage('es') };
type Notices = typeof notices.en;

/**
 * Something that the core tells the user, as a code and its values. Each client words it in its own language.
 * Transcripts store notices, so a released code keeps its name and values.
 */
export type Notice = {
  [Code in keyof Notices]: { code: Code } & (Parameters<Notices[Code]> extends [infer Values] ? Values : unknown);
}[keyof Notices];

export function noticeText(notice: Notice, language: Language): string {
  // The union of all signatures cannot be called, but `code` ties each notice to its own.
  const word = notices[language][notice.code] as (values: Notice) => string;
  return word(notice);
}

/** A failure that the user can understand and act on. */
export class NoticeError extends Error {
  readonly notice: Notice;

  constructor(notice: Notice, options?: ErrorOptions) {
    super(noticeText(notice, 'en'), options);
    this.notice = notice;
  }
}

export function noticeOf(error: unknown): Notice {
  if (error instanceof NoticeError) return error.notice;
  return { code: 'unexpected', detail: error instanceof Error ? error.message : String(error) };
}
