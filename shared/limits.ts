/** Sizes past which input is refused or cut. docs/reference.md states them for users. */
export const LIMITS = {
  messageCharacters: 500_000,
  attachmentBytes: 20 * 1024 * 1024,
  attachmentsPerMessage: 20,
  /** Of a tool's output or diff, the transcript keeps this much: its start and its end. */
  toolOutputCharacters: 64_000,
  documentBytes: 5 * 1024 * 1024,
  /** Any file that Relevo reads as settings: a role, a team, a profile, a providers file. */
  settingsBytes: 1024 * 1024,
  contextWindowTokens: 2_000_000,
  reworkRounds: 3,
} as const;
