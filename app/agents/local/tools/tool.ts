import { z } from 'zod';
import type { Action } from '#shared/turns.ts';
import type { TurnHost, TurnRequest } from '../../agent.ts';

export interface ToolContext {
  cwd: string;
  /** The installed skills and the chat's attachments, which may be read although they lie outside the project. */
  readableFolders: string[];
  /** For the commands that the model runs: it holds no provider's key. */
  env: NodeJS.ProcessEnv;
  key: string | undefined;
  /** How much of a result fits in the model's window. */
  resultCharacters: number;
  turn: TurnRequest;
  host: TurnHost;
}

export interface ToolResult {
  output: string;
  failed?: boolean;
  /** No further call is run, and the model is not asked again. */
  endsTurn?: boolean;
}

/** A call that is worked out, and has changed nothing yet. */
export interface Plan {
  /** What the chat shows and the host judges. Absent for a tool that has its own card. */
  action?: Action;
  run(): Promise<ToolResult>;
}

/** Whatever a tool throws is its result, so its messages are written for the model. */
export interface Tool {
  name: string;
  description: string;
  inputSchema: object;
  plan(input: unknown, context: ToolContext): Promise<Plan>;
}

export function defineTool<Input>(tool: {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  plan: (input: Input, context: ToolContext) => Plan | Promise<Plan>;
}): Tool {
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: jsonSchemaOf(tool.input),
    async plan(input, context) {
      const parsed = tool.input.safeParse(input);
      if (!parsed.success) throw new Error(`Invalid input for ${tool.name}:\n${z.prettifyError(parsed.error)}`);
      return tool.plan(parsed.data, context);
    },
  };
}

export function jsonSchemaOf(input: z.ZodType): object {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return schema;
}
