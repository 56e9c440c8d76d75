import { join } from 'node:path';
import type { Language } from '#shared/messages/catalog.ts';
import type { ModelRequest, Move, Responder, Stream } from '../scripted/script.ts';
import { SOURCE, TESTS, story } from './story.ts';

/** Plays the story on whichever agent asks. It learns the role and its document from the request, as a model would. */
export function sprintScript(project: string, language: Language, pace?: Stream['pace']): Responder {
  const { goal, owner, lead, developer, qa, offScript } = story[language];
  const ending = ({ reply, summary }: { reply: string; summary: string }, more = {}): Move[] => [
    { say: reply },
    { handoff: { summary, ...more } },
  ];
  const parts = (write: string): Record<string, Move[][]> => ({
    'Product Owner': [
      [{ think: owner.think }, { say: owner.intro }, { write, content: owner.document }],
      ending(owner, { goal }),
    ],
    'Tech Lead': [[{ say: lead.intro }, { write, content: lead.document }], ending(lead)],
    'Full Stack Developer': [
      [{ say: developer.intro }, { write: join(project, 'split-bill.mjs'), content: SOURCE }],
      [{ write: join(project, 'split-bill.test.mjs'), content: TESTS }],
      [{ write, content: developer.document }],
      ending(developer),
      // Codex asks the model once more after a handoff.
      [{ say: developer.closing }],
    ],
    QA: [[{ say: qa.intro }, { run: 'node --test' }], [{ write, content: qa.document }], ending(qa)],
  });

  const repliesGiven = new Map<string, number>();
  return (request) => {
    const document = lastMatch(request, /Your document is (\S+), relative/g);
    const given = repliesGiven.get(document) ?? 0;
    const moves = request.kind === 'turn' ? parts(join(project, document))[roleOf(request)]?.[given] : undefined;
    if (moves) repliesGiven.set(document, given + 1);
    return { moves: moves ?? [{ say: offScript }], pace };
  };
}

/** The role whose instructions came last in the request. */
export function roleOf(request: ModelRequest): string {
  return lastMatch(request, /You are the (.+?) on the software project/g);
}

function lastMatch({ text }: ModelRequest, pattern: RegExp): string {
  return [...text.matchAll(pattern)].at(-1)?.[1] ?? '';
}
