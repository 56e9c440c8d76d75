import { weigh } from './budget.ts';
import { overflowed } from './failure.ts';
import type { Entry, History } from './history.ts';
import { narrate, type Message } from './messages.ts';
import { clip } from '../run-program.ts';

const INSTRUCTIONS =
  'Summarise this conversation between a user and a software agent, so that the agent can go on from the summary ' +
  "alone. Keep the user's goals and constraints, the decisions, the files read or changed, the results and what " +
  'remains to do. Keep names, paths and figures exact. Write only the summary';

const SMALLEST_PIECE = 1000;

/** What stays word for word: the latest message from the user and, if it is small enough, the latest step after it. */
export function splitForCompaction({ entries }: History, conversationBytes: number): { old: Entry[]; kept: Entry[] } {
  const request = entries.findLast((entry) => entry.role === 'user');
  const kept = entries.filter(
    (entry) => entry === request || (entry === entries.at(-1) && weigh(entry) < conversationBytes / 2),
  );
  return { old: entries.filter((entry) => !kept.includes(entry)), kept };
}

/**
 * Folds entries into the summary a piece at a time, since they can be several times the window, as after a switch to
 * a smaller model.
 */
export async function summarise(
  previous: string | undefined,
  entries: Entry[],
  conversationBytes: number,
  ask: (messages: Message[]) => Promise<string>,
): Promise<string> {
  let summary = previous ?? '';
  let rest = Buffer.from(
    entries.map((entry) => (entry.role === 'user' ? `User: ${entry.text}` : `Agent: ${narrate(entry)}`)).join('\n\n'),
  );
  let room = Math.max(SMALLEST_PIECE, conversationBytes);
  while (rest.length > 0) {
    const summaryCharacters = Math.floor(room / 4);
    const earlier = summary && `Summary of what came before:\n${clip(summary, summaryCharacters)}\n\n`;
    const size = Math.max(SMALLEST_PIECE, room - Buffer.byteLength(earlier));
    const words = Math.min(1500, Math.floor(summaryCharacters / 8));
    try {
      const answer = await ask([
        { role: 'system', content: `${INSTRUCTIONS}, in at most ${words} words.` },
        { role: 'user', content: [{ type: 'text', text: earlier + rest.subarray(0, size).toString() }] },
      ]);
      summary = clip(answer, summaryCharacters);
      rest = rest.subarray(size);
    } catch (error) {
      // The window is smaller than we were told, or the text is denser than we thought.
      if (!overflowed(error) || size <= SMALLEST_PIECE) throw error;
      room = Math.max(SMALLEST_PIECE, Math.floor(Math.min(room, rest.length) / 2));
    }
  }
  return summary;
}
