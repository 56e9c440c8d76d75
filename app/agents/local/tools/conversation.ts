import { z } from 'zod';
import { HANDOFF_TOOL } from '../../agent.ts';
import { defineTool, jsonSchemaOf, type Tool } from './tool.ts';

const question = z.object({
  header: z.string().optional(),
  text: z.string(),
  options: z.array(z.object({ label: z.string(), description: z.string().optional() })).default([]),
  multiple: z.boolean().optional(),
});

export const askTool = defineTool({
  name: 'ask',
  description: 'Asks the user to decide something that you cannot find out yourself, and waits for the answer.',
  input: z.object({ questions: z.array(question).min(1) }),
  plan: ({ questions }, { host, turn }) => ({
    async run() {
      const answers = await host.ask(questions, turn.signal);
      if (!answers) return { output: 'Nobody answered. Use your own judgement, and say what you assumed.' };
      return {
        output: questions.map(({ text }, index) => `${text}\n${answers[index]?.join(', ') ?? ''}`).join('\n\n'),
      };
    },
  }),
});

/** The host validates the input. */
export const handoffTool: Tool = {
  name: HANDOFF_TOOL.name,
  description: HANDOFF_TOOL.description,
  inputSchema: jsonSchemaOf(HANDOFF_TOOL.input),
  plan: async (input, { host }) => ({
    async run() {
      const { accepted, message } = await host.handoff(input);
      return { output: message, endsTurn: accepted };
    },
  }),
};
